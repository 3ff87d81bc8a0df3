#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gen/cli/gen/commands.hpp"
#include "gen/cli/output.hpp"
#include "gen/cli/watch.hpp"
#include "gen/plan/partition.hpp"
#include "gen/plan/plan.hpp"
#include "gen/report/report.hpp"
#include "lookup/notation/board_writer.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

using Clock = std::chrono::steady_clock;

void refuse_clashes(const MakeOptions& options) {
  if (options.peers && !options.plan) {
    throw InputError(
        "--ranks goes with --plan; to run on N ranks, use mpirun -n N tilebase-gen-mpi");
  }
  if (options.plan) forbid({options.patterns}, "--plan, which is for the whole puzzle");
  if (options.patterns) forbid({options.whole, options.count_only}, "--patterns");
  if (options.count_only) forbid({options.encoding, options.output}, "--count-only");
  if (options.count_only && options.checkpoint_dir) {
    note_unused(options.tables, "--count-only and --checkpoint-dir");
  }
  if (options.output.value() == "-") {
    throw InputError("a table cannot go to standard output; give -o a path, or leave it out");
  }
  if (options.output) note_unused(options.tables, "--output");
}

TableSpec spec_of(const MakeOptions& options) {
  const Shape shape = parse_shape(options.words().front());
  TableSpec spec{.goal = WrittenGoal(options.goal.value_or("standard"), {shape}).on(shape),
                 .rules = options.rules.value_or(Rules::single),
                 .encoding = options.encoding.value(),
                 .partition = options.patterns.value_or("")};
  if (options.whole || options.plan) spec.kind = TableKind::whole;
  if (options.count_only) spec.kind = TableKind::counts;
  if (options.patterns) spec.kind = TableKind::patterns;
  return spec;
}

std::string format_plan(const TablePlan& table, Shape shape, bool as_json) {
  const Traffic traffic = traffic_needed(table);
  const double sent = traffic.sweep + traffic.parents;
  const int peers = table.split.peers;
  const auto [memory, disk] = table.needed;
  if (as_json) {
    std::string text;
    Json(text)
        .open()
        .field("shape", shape)
        .field("rules", table.puzzle.rules)
        .field("layout", table.encoding)
        .field("states", std::llrint(table.states))
        .field("ranks", peers)
        .field("memory_bytes", std::llrint(memory * peers))
        .field("rank_memory_bytes", std::llrint(memory))
        .field("disk_bytes", std::llrint(disk))
        .field("checkpoint_bytes", std::llrint(table.checkpoint_bytes))
        .field("traffic_bytes", std::llrint(sent))
        .field("frontier_traffic_bytes", std::llrint(traffic.frontier))
        .field("write_traffic_bytes", std::llrint(traffic.parents))
        .close();
    return text;
  }
  return aligned(
      {{"job", work_in_words(table) +
                   (table.puzzle.is_ordinary() ? " of the whole puzzle, " : " for this goal, ") +
                   in_words(shape) + ", " + std::string(name_of(table.puzzle.rules)) +
                   " rules, on " + counted(peers, "rank")},
       {"states", with_commas(std::llrint(table.states))},
       {"memory",
        in_units(memory) + (peers > 1 ? " a rank, " + in_units(memory * peers) + " in all" : "")},
       {"disk", table.encoding ? in_units(disk) + " for the table" : "none"},
       {"checkpoints", in_units(table.checkpoint_bytes) + ", and " +
                           in_units(2 * table.checkpoint_bytes) + " while one replaces the last"},
       {"traffic", sent == 0 ? "none"
                             : "about " + in_units(sent) + " in all, and at most " +
                                   in_units(traffic.frontier) + " in one frontier"}},
      2);
}

// --plan is added to a job's own command, so that may keep the options that only running it uses.
void print_plan(const TableSpec& spec, const MakeOptions& options, const Peers& peers) {
  for (const Flag* unused :
       std::initializer_list<const Flag*>{&options.output, &options.tables, &options.threads,
                                          &options.checkpoint_every, &options.checkpoint_dir}) {
    if (!*unused || !peers.is_first()) continue;
    print_note({"the plan is the same with any " + std::string(unused->name())});
  }
  Split split = split_among(peers);
  split.peers = options.peers.value_or(split.peers);
  print(format_plan(plan(spec, split).front(), spec.goal.shape(), static_cast<bool>(options.json)));
}

// Notes what the peers sent each other, and adds it to the JSON object.
void report_traffic(const Job& job, Json& json) {
  const Peers& peers = job.peers();
  if (peers.mailbox() == nullptr) return;
  const std::span<const std::uint64_t> own = peers.mailbox()->bytes_sent();
  std::vector<std::uint64_t> sent{0};
  sent.insert(sent.end(), own.begin(), own.end());
  peers.sum(sent);
  const std::uint64_t total = std::accumulate(sent.begin(), sent.end(), std::uint64_t{0});
  const std::uint64_t peak = *std::max_element(sent.begin(), sent.end());
  job.note(counted(peers.count(), "rank") + " sent " + in_units(static_cast<double>(total)) +
           ", at most " + in_units(static_cast<double>(peak)) + " in one exchange");
  json.field("ranks", peers.count())
      .field("traffic_bytes", total)
      .field("peak_exchange_bytes", peak);
}

std::string summary_of(const Header& header, const Board& goal,
                       std::chrono::duration<double> taken) {
  const bool whole = header.pattern == 0;
  const std::string own_goal = goal.is_ordinary() ? "" : ", goal " + goal_in_words(goal);
  return (whole ? in_words(goal.shape()) + own_goal : "tiles " + tiles_of(header.pattern, goal)) +
         ": " + with_commas(header.states) + " states, the deepest at " +
         counted(header.max_depth(), "move") + "; " +
         (whole ? "a " + std::string(name_of(header.encoding)) + " table of " : "") +
         in_units(static_cast<double>(header.file_size)) + ", in " +
         with_decimals(taken.count(), 3) + " s";
}

}  // namespace

int make_on_demand(const GenOptions& options) {
  forbid({options.plan, options.peers, options.checkpoint_every, options.checkpoint_dir,
          options.encoding, options.output, options.count_only, options.whole, options.patterns,
          options.json},
         "--on-demand");
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGTERM);  // the folder's lock ends with the program that asked
#endif
  const TableSpec spec = spec_of(options);
  const TableRequest request{spec.goal, spec.rules, options.tables.value_or(default_table_folder()),
                             options.threads.value_or(0)};
  return make_in_one_line(request) ? exit_done : exit_failure;
}

void make(const MakeOptions& options, const Peers& peers) {
  refuse_clashes(options);
  const TableSpec spec = spec_of(options);
  if (options.plan) return print_plan(spec, options, peers);
  const Destination destination{options.tables.value_or(default_table_folder()),
                                options.output.value_or(""), true};
  JobOptions running{.threads = options.threads.value_or(0),
                     .peers = &peers,
                     .checkpoints = {options.checkpoint_dir.value_or("")}};
  if (options.checkpoint_every) {
    running.checkpoints.every = std::chrono::duration<double>(*options.checkpoint_every);
  }
  Clock::time_point start = Clock::now();
  run_watched(running, [&](Job& job) {
    generate(spec, destination, job, [&](const Generated& made) {
      const auto taken = Clock::now() - start;
      start += taken;
      std::string object;
      Json json(object);
      const bool is_stage = made.header.puzzle != puzzle_for(spec.goal, spec.rules);
      const Board goal = is_stage ? shown_goal(made.header.puzzle) : spec.goal;
      add_table_fields(made, goal, json.open());
      report_traffic(job, json);
      json.close();
      if (!made.path.empty()) job.note(summary_of(made.header, goal, taken));
      print_unless_stopped(options.json ? object
                           : made.path.empty()
                               ? bare_counts(std::array{Distribution{made.header.counts}})
                               : made.path.string() + "\n");
    });
  });
}

}  // namespace tilebase::cli

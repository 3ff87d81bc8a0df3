#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <numeric>

#include "gen/cli/gen/commands.hpp"
#include "gen/cli/gen/results.hpp"
#include "gen/cli/output.hpp"
#include "gen/cli/watch.hpp"
#include "gen/job/peers.hpp"
#include "gen/plan/limits.hpp"
#include "gen/plan/plan.hpp"
#include "gen/write/places.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/puzzle/symmetry.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/frontier.hpp"

namespace tilebase::cli {
namespace {

Board goal_on(const std::string& shape_text, const MakeOptions& options) {
  const Shape shape = parse_shape(shape_text);
  return WrittenGoal(options.goal.value_or("standard"),
                     {.shape = shape, .locked = options.locked.value_or(std::vector<Tile>{})})
      .on(shape);
}

GenerateOptions tables_wanted(const MakeOptions& options) {
  GenerateOptions wanted{.rules = options.rules.value_or(Rules::single),
                         .layout = options.encoding,
                         .patterns = options.patterns,
                         .folder = options.tables.value_or(default_table_folder()),
                         .path = options.output.value_or(""),
                         .resumable = true,
                         .memory = options.memory,
                         .scratch = options.scratch.value_or("")};
  wanted.job.checkpoints.folder = options.checkpoint_dir.value_or("");
  if (options.whole || (options.plan && !options.patterns)) wanted.kind = TableKind::whole;
  if (options.count_only) wanted.kind = TableKind::counts;
  return wanted;
}

void print_plan(const Board& goal, const MakeOptions& options, const Peers& peers) {
  Split split = split_among(peers);
  split.peers = options.peers.value_or(split.peers);
  const GenerateOptions wanted = tables_wanted(options);
  const int threads = Job({.threads = options.threads.value_or(0)}).threads();
  std::string text;
  for (TablePlan table : plan(goal, wanted, split)) {
    // A plan may be for another machine, so only what this one could run is fitted to it.
    if (split.peers == 1 && !options.memory) {
      try {
        table = fitted(table, std::nullopt, Places(table, wanted).room(no_peers));
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
      }
    }
    const Planned planned{table, goal, threads, options};
    text += options.json ? as_json(planned) : (text.empty() ? "" : "\n") + as_lines(planned);
  }
  print(text);
}

// Every peer must call it.
std::optional<BytesSent> bytes_sent_among(const Peers& peers) {
  if (peers.mailbox() == nullptr) return std::nullopt;
  const std::span<const std::uint64_t> own = peers.mailbox()->bytes_sent();
  std::vector<std::uint64_t> sent{0};
  sent.insert(sent.end(), own.begin(), own.end());
  peers.sum(sent);
  return BytesSent{peers.count(), std::accumulate(sent.begin(), sent.end(), std::uint64_t{0}),
                   *std::max_element(sent.begin(), sent.end())};
}

}  // namespace

ExitCode make_on_demand(const std::string& shape, const MakeOptions& options) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGTERM);  // the folder's lock ends with the program that asked
#endif
  const GenerateOptions wanted = tables_wanted(options);
  const TableRequest request{goal_on(shape, options),     wanted.rules, wanted.folder,
                             options.threads.value_or(0), Deadline(),   wanted.patterns};
  if (!options.plan) return make_in_one_line(request) ? exit_done : exit_failure;
  refuse_options("--tables --threads", "--on-demand --plan");
  for (const double bytes : generating_provider().plan(request)) {
    print(with_decimals(bytes, 0) + "\n");
  }
  return exit_done;
}

void count_shallow(const std::string& shape, int max_depth, const MakeOptions& options) {
  if (options.scratch) refuse_options("--tables", "--count-only and --scratch");
  const Board goal = goal_on(shape, options);
  const Rules rules = options.rules.value_or(Rules::single);
  run_watched({.threads = options.threads.value_or(0)}, [&](Job& job) {
    const Distribution depths =
        count_to_depth(goal, rules,
                       {.max_depth = max_depth,
                        .memory = options.memory,
                        .scratch = options.scratch.value_or(options.tables.value_or("")),
                        .job = job.options()});
    print_unless_stopped(options.json ? as_json(depths, goal, rules) : bare_counts({&depths, 1}));
  });
}

void make(const std::string& shape, const MakeOptions& options, const Peers& peers) {
  if (options.count_only && options.checkpoint_dir)
    refuse_options("--tables", "--count-only and --checkpoint-dir");
  if (options.output == "-")
    throw InputError("a table cannot go to standard output; give -o a path, or leave it out");
  const Board goal = goal_on(shape, options);
  if (options.plan) return print_plan(goal, options, peers);
  JobOptions running{.threads = options.threads.value_or(0),
                     .peers = &peers,
                     .checkpoints = {options.checkpoint_dir.value_or("")}};
  if (options.checkpoint_every) {
    running.checkpoints.every = std::chrono::duration<double>(*options.checkpoint_every);
  }
  auto start = std::chrono::steady_clock::now();
  run_watched(running, [&](Job& job) {
    GenerateOptions wanted = tables_wanted(options);
    wanted.job = job.options();
    wanted.on_done = [&](const Generated& table) {
      const auto taken = std::chrono::steady_clock::now() - start;
      start += taken;
      const bool is_stage = table.header.puzzle != puzzle_for(goal, wanted.rules);
      const Made made{table, is_stage ? shown_goal(table.header.puzzle) : goal,
                      std::chrono::duration<double>(taken).count(), bytes_sent_among(peers)};
      if (made.sent) job.note(summary_of(*made.sent));
      if (!table.path.empty()) job.note(summary_of(made));
      // Smaller spaces are soon swept again, by tilebase-stats, which has more to say of them.
      if (!options.json && static_cast<double>(table.header.states) > visiting_limit.entries) {
        for (const Board& board : table.deepest) job.note("deepest: " + to_string(board));
      }
      print_unless_stopped(options.json ? as_json(made) : as_lines(made));
    };
    generate(goal, wanted);
  });
}

}  // namespace tilebase::cli

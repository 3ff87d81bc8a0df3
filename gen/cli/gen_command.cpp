#include "gen/cli/gen_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <numeric>

#include "gen/cli/depth_output.hpp"
#include "gen/cli/inspect.hpp"
#include "gen/cli/job_options.hpp"
#include "gen/cli/make_patterns.hpp"
#include "gen/cli/plan_output.hpp"
#include "gen/cli/watch.hpp"
#include "gen/plan/plan.hpp"
#include "gen/write/generate.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::cli {
namespace {

namespace fs = std::filesystem;

// Far more than any machine has, and few enough that a share's arithmetic cannot overflow.
constexpr std::uint64_t max_ranks = 1'000'000;

// Notes what the ranks sent each other, and returns it as more members for a JSON object.
std::string report_traffic(const Peers& peers) {
  if (peers.mailbox() == nullptr) return "";
  const std::span<const std::uint64_t> own = peers.mailbox()->bytes_sent();
  std::vector<std::uint64_t> sent{0};
  sent.insert(sent.end(), own.begin(), own.end());
  peers.sum(sent);
  const std::uint64_t total = std::accumulate(sent.begin(), sent.end(), std::uint64_t{0});
  const std::uint64_t peak = *std::max_element(sent.begin(), sent.end());
  if (peers.is_first()) {
    print_aside(fmt::format("{} sent {}, at most {} in one exchange\n",
                            counted(peers.count(), "rank"), in_units(static_cast<double>(total)),
                            in_units(static_cast<double>(peak))));
  }
  return fmt::format(R"(,"ranks":{},"traffic_bytes":{},"peak_exchange_bytes":{})", peers.count(),
                     total, peak);
}

void count_only(const Board& goal, const Arguments& arguments, const Peers& peers) {
  const Rules rules = arguments.rules();
  Distribution depths;
  const Puzzle puzzle = puzzle_for(goal, rules);
  const JobOptions options = job_options(arguments, arguments.tables_folder(), peers);
  run_watched(options, [&](Job& job) { depths.counts = count_depths(puzzle, job); });
  const std::string traffic = report_traffic(peers);
  print(arguments.has("--json") ? "{" + json_depth_fields(depths, goal, rules) + traffic + "}\n"
                                : format_depths(depths, goal, rules, DepthFormat::tsv));
  if (peers.is_first()) remove_count_checkpoint(puzzle, options.checkpoints.folder);
}

fs::path output_path(const Puzzle& puzzle, Encoding layout, const Arguments& arguments) {
  if (const auto output = table_output(arguments)) return *output;
  return folder_for_tables(arguments.tables_folder()) / table_file_name(puzzle, layout);
}

void make_table(const Board& goal, Encoding layout, const Arguments& arguments,
                const Peers& peers) {
  const auto start = std::chrono::steady_clock::now();
  const Puzzle puzzle = puzzle_for(goal, arguments.rules());
  const fs::path path = output_path(puzzle, layout, arguments);
  Header header;
  run_watched(job_options(arguments, path.parent_path(), peers),
              [&](Job& job) { header = generate_table(puzzle, layout, path, job); });
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  const std::string traffic = report_traffic(peers);
  if (peers.is_first()) {
    print_aside(fmt::format("{}: {} states, the deepest at {}; a {} table of {}, in {:.3f} s\n",
                            in_words(goal.shape()), with_commas(header.states),
                            counted(header.max_depth(), "move"), name_of(layout),
                            in_units(static_cast<double>(header.file_size)), taken.count()));
  }
  print(arguments.has("--json") ? "{" + json_of(header, path.string(), goal) + traffic + "}\n"
                                : path.string() + "\n");
}

// --plan is added to a job's own command, so that may keep the options that only running it uses.
void check_running_options(const Arguments& arguments, const Peers& peers) {
  table_output(arguments);
  arguments.threads();
  arguments.seconds("--checkpoint-every");
  for (const std::string_view name :
       {"--output", "--tables", "--threads", "--checkpoint-every", "--checkpoint-dir"}) {
    if (!arguments.has(name) || !peers.is_first()) continue;
    print_aside(fmt::format("note: the plan is the same with any {}\n", name));
  }
}

}  // namespace

std::optional<fs::path> table_output(const Arguments& arguments) {
  const std::optional<std::string> output = arguments.text("--output");
  if (!output) return std::nullopt;
  if (*output == "-") {
    throw InputError("a table cannot go to standard output; give -o a path, or leave it out");
  }
  arguments.forbid({"--tables"}, "--output");
  return *output;
}

std::vector<Option> gen_options(std::initializer_list<Option> own) {
  std::vector<Option> options{
      goal_option,
      rules_option,
      {"--layout", "LAYOUT", "full (the default up to 12 cells) or compact"},
      {"--output,-o", "FILE", "write the table here; for pattern tables, a folder"},
      {"--count-only", "", "count the states at each depth, and write no table"},
      {"--whole", "", "enumerate the whole puzzle (the default up to 14 cells)"},
      patterns_option,
      {"--plan", "", "print the memory, disk and traffic that the job needs; do not run it"},
      {"--ranks", "N", "--plan: for N ranks of tilebase-gen-mpi"},
      checkpoint_every_option,
      checkpoint_dir_option};
  options.insert(options.end(), own);
  options.insert(options.end(), {json_option, threads_option, tables_option});
  return options;
}

void run_whole(const Board& goal, const Arguments& arguments, const Peers& peers) {
  std::optional<Encoding> layout;
  if (arguments.has("--count-only")) {
    arguments.forbid({"--layout", "--output"}, "--count-only");
    if (arguments.has("--checkpoint-dir")) {
      arguments.forbid({"--tables"}, "--count-only and --checkpoint-dir");
    }
  } else {
    layout = arguments.choice<Encoding>("--layout", encoding_names)
                 .value_or(default_layout(goal.shape()));
  }
  if (arguments.has("--plan")) {
    arguments.forbid({"--patterns"}, "--plan, which is for the whole puzzle");
    check_running_options(arguments, peers);
    const Split split{
        static_cast<int>(arguments.number("--ranks", 1, max_ranks).value_or(peers.count())),
        round_bytes(arguments)};
    print(format_plan(goal, arguments.rules(), layout, split, arguments.has("--json")));
  } else if (layout) {
    make_table(goal, *layout, arguments, peers);
  } else {
    count_only(goal, arguments, peers);
  }
}

void require_plan_for_ranks(const Arguments& arguments) {
  if (!arguments.has("--ranks") || arguments.has("--plan")) return;
  throw InputError("--ranks goes with --plan; to run on N ranks, use mpirun -n N tilebase-gen-mpi");
}

}  // namespace tilebase::cli

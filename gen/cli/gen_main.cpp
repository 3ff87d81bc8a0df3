// tilebase-gen: makes, verifies and describes tables.
#include <fmt/format.h>

#include <chrono>
#include <filesystem>

#include "tilebase/gen/cli/depth_output.hpp"
#include "tilebase/gen/cli/inspect.hpp"
#include "tilebase/gen/cli/make_patterns.hpp"
#include "tilebase/gen/cli/watch.hpp"
#include "tilebase/gen/store/generate.hpp"
#include "tilebase/gen/store/plan.hpp"
#include "tilebase/lookup/cli/arguments.hpp"
#include "tilebase/lookup/cli/program.hpp"
#include "tilebase/lookup/text/board_reader.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view name = "tilebase-gen";
constexpr std::string_view usage = R"(Makes and checks tables for sliding-tile puzzles.

Usage:
  tilebase-gen SHAPE                 make a table, and print its path
  tilebase-gen SHAPE --count-only    print "depth<TAB>states" lines; write no table
  tilebase-gen verify FILE...        check the bytes, then prove the distances
  tilebase-gen info FILE...          say what a table holds

SHAPE is ROWSxCOLS. Boards up to 2x7 get a whole table, and those up to 25 cells pattern tables.
Example: tilebase-gen 3x4 --layout compact
Exit: 0 done, 2 bad input, 3 a damaged table, too little memory or disk, or an I/O error.
)";

Syntax syntax() {
  return {name,
          usage,
          {goal_option,
           rules_option,
           {"--layout", "LAYOUT", "full (the default up to 12 cells) or compact"},
           {"--output,-o", "FILE", "write the table here; for pattern tables, a folder"},
           {"--count-only", "", "count the states at each depth, and write no table"},
           {"--whole", "", "enumerate the whole puzzle (the default up to 14 cells)"},
           patterns_option,
           {"--bytes-only", "", "verify: check the checksums and the fingerprint alone"},
           {"--sample", "N", "verify: check the entries around N random states"},
           {"--seed", "S", "verify: the seed of the sample (default: 1)"},
           {"--prove", "", "verify: prove a table, however long that takes"},
           json_option,
           threads_option,
           tables_option}};
}

void count_only(const Board& goal, const Arguments& arguments) {
  arguments.forbid({"--layout", "--output"}, "--count-only");
  Distribution depths;
  run_watched(arguments.threads(), [&](Job& job) {
    depths.counts = count_depths(puzzle_for(goal, arguments.rules()), job);
  });
  print(format_depths(depths, goal, arguments.rules(),
                      arguments.has("--json") ? DepthFormat::json : DepthFormat::tsv));
}

fs::path output_path(const Puzzle& puzzle, Layout layout, const Arguments& arguments) {
  if (const auto output = arguments.text("--output")) return *output;
  return folder_for_tables(arguments.catalog().folder) / table_file_name(puzzle, layout);
}

void make_table(const Board& goal, const Arguments& arguments) {
  const auto start = std::chrono::steady_clock::now();
  const Puzzle puzzle = puzzle_for(goal, arguments.rules());
  const Layout layout =
      arguments.choice<Layout>("--layout", layout_names).value_or(default_layout(puzzle.shape));
  const int threads = arguments.threads();
  const fs::path path = output_path(puzzle, layout, arguments);
  Header header;
  run_watched(threads, [&](Job& job) { header = generate_table(puzzle, layout, path, job); });
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  print_aside(fmt::format("{}: {} states, the deepest at {}; a {} table of {}, in {:.3f} s\n",
                          in_words(goal.shape()), with_commas(header.states),
                          counted(header.max_depth(), "move"), name_of(layout),
                          in_units(static_cast<double>(header.file_size)), taken.count()));
  print(arguments.has("--json") ? "{" + json_of(header, path.string()) + "}\n"
                                : path.string() + "\n");
}

int run(const Arguments& arguments) {
  const std::vector<std::string>& words = arguments.words();
  if (!words.empty() && words.front() == "verify") return verify_files(arguments);
  arguments.forbid({"--bytes-only", "--sample", "--seed", "--prove"}, "any command but verify");
  if (!words.empty() && words.front() == "info") return describe_files(arguments);
  if (words.size() != 1) {
    throw InputError("give one shape, such as 3x3, or verify or info; see --help");
  }
  const Board goal = arguments.goal_for(parse_shape(words.front()));
  if (wants_patterns(goal.shape(), arguments)) {
    make_patterns(goal, arguments);
  } else if (arguments.has("--count-only")) {
    count_only(goal, arguments);
  } else {
    make_table(goal, arguments);
  }
  return exit_done;
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_command_line(syntax(), {values, values + count}, run);
}

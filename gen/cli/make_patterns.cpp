#include "gen/cli/make_patterns.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "gen/cli/gen_command.hpp"
#include "gen/cli/inspect.hpp"
#include "gen/cli/job_options.hpp"
#include "gen/cli/watch.hpp"
#include "gen/plan/partition.hpp"
#include "gen/write/generate.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::cli {
namespace {

namespace fs = std::filesystem;

void say_why(Shape shape, std::size_t patterns) {
  if (shape.cells() > max_table_cells) {
    print_aside(fmt::format("The whole {} puzzle would take {} even at one bit a state. ",
                            to_string(shape), in_units(std::tgamma(shape.cells() + 1) / 16)));
  }
  print_aside(fmt::format(
      "These are {} pattern tables: each holds the moves that some of the tiles need, and "
      "tilebase-lookup adds them up to guide a search that is still optimal.\n",
      patterns));
}

}  // namespace

bool wants_patterns(Shape shape, const Arguments& arguments) {
  if (arguments.has("--patterns")) return true;
  return needs_patterns(shape, arguments.rules()) && !arguments.has("--whole") &&
         !arguments.has("--count-only");
}

void make_patterns(const Board& goal, const Arguments& arguments) {
  arguments.forbid({"--whole", "--count-only"}, "--patterns");
  const Partition partition = partition_for(
      goal, {arguments.rules(), arguments.choice<Encoding>("--layout", encoding_names),
             arguments.text("--patterns")});
  const Puzzle puzzle = puzzle_for(goal, Rules::single);
  const fs::path folder =
      folder_for_tables(table_output(arguments).value_or(arguments.tables_folder()));
  const JobOptions options = job_options(arguments, folder);
  say_why(goal.shape(), partition.size());
  for (const CellSet pattern : partition) {
    const auto start = std::chrono::steady_clock::now();
    const fs::path path = folder / pattern_file_name(puzzle, pattern);
    Header header;
    run_watched(options, [&](Job& job) { header = generate_pattern(puzzle, pattern, path, job); });
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    print_aside(fmt::format("tiles {}: {} states, the deepest at {}; {}, in {:.3f} s\n",
                            tiles_of(pattern, goal), with_commas(header.states),
                            counted(header.max_depth(), "move"),
                            in_units(static_cast<double>(header.file_size)), taken.count()));
    print(arguments.has("--json") ? "{" + json_of(header, path.string(), goal) + "}\n"
                                  : path.string() + "\n");
  }
}

}  // namespace tilebase::cli

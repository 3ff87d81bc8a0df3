#include "tilebase/gen/generate.hpp"

#include "gen/plan/partition.hpp"
#include "gen/plan/plan.hpp"
#include "gen/write/generate.hpp"
#include "lookup/os/descriptor.hpp"

namespace tilebase {

namespace fs = std::filesystem;

std::vector<fs::path> generate(const Board& goal, const GenerateOptions& options) {
  const Puzzle puzzle = puzzle_for(goal, options.rules);
  Job job(options.job);
  std::vector<fs::path> paths;
  if (options.patterns || needs_patterns(goal.shape(), options.rules)) {
    for (const CellSet pattern : partition_for(goal, options)) {
      paths.push_back(folder_for_tables(options.folder) / pattern_file_name(puzzle, pattern));
      generate_pattern(puzzle, pattern, paths.back(), job);
    }
  } else {
    const Encoding layout = options.layout.value_or(default_layout(goal.shape()));
    paths.push_back(folder_for_tables(options.folder) / table_file_name(puzzle, layout));
    generate_table(puzzle, layout, paths.back(), job);
  }
  return paths;
}

Partition partition_for(const Board& goal, const GenerateOptions& options) {
  if (options.layout == Encoding::full) {
    throw InputError("pattern tables are always compact; leave out --layout");
  }
  Partition usual = default_partition(puzzle_for(goal, options.rules));
  const std::string text = options.patterns.value_or("");
  return text.empty() ? usual : parse_partition(text, goal);
}

fs::path folder_for_tables(const fs::path& folder) {
  if (folder.empty()) {
    throw InputError("there is no home folder to keep tables in; give --tables or -o");
  }
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw_system_error("create the folder", folder.string(), error.value());
  return folder;
}

}  // namespace tilebase

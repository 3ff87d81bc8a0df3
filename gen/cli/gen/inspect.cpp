// The commands that read tables: list, info and verify.
#include <algorithm>
#include <set>

#include "gen/cli/gen/commands.hpp"
#include "gen/cli/gen/results.hpp"
#include "gen/cli/watch.hpp"
#include "lookup/notation/goal_reader.hpp"
#include "lookup/notation/partition.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/program/input.hpp"
#include "lookup/puzzle/symmetry.hpp"
#include "lookup/table/folder.hpp"

namespace tilebase::cli {
namespace {

VerifyOptions verify_as_asked(const TableFile& file, const GenOptions& options) {
  VerifyOptions how;
  how.seed = options.seed.value_or(how.seed);
  how.samples = options.sample.value_or(how.samples);
  if (options.sample || options.seed) how.rigour = Rigour::sample;
  if (options.bytes_only) how.rigour = Rigour::bytes;
  if (options.prove) how.rigour = Rigour::proof;
  run_watched({options.threads.value_or(0)},
              [&](Job& job) { how.rigour = verify(Table(file), how, job); });
  return how;
}

// Locked rows and columns are not stored, so the board may be larger than the table's.
std::vector<Shape> shapes_around(Shape stored, int locks) {
  std::vector<Shape> shapes;
  for (int rows = min_side; rows <= max_side; ++rows) {
    for (int cols = min_side; cols <= max_side; ++cols) {
      const int cropped = rows * cols - stored.cells();
      if (cropped >= 0 && cropped <= locks) shapes.push_back({rows, cols});
    }
  }
  return shapes;
}

// A table serves many goals, and does not say which it was made for. So these are the one that the
// user gives, or else each with a name, on the board either way up.
std::vector<Board> goals_of(const Header& header, const GenOptions& options) {
  const Puzzle& puzzle = header.puzzle;
  const bool is_given = options.goal || options.locked;
  if (header.pattern == 0 && !is_given) return {example_goal(puzzle)};
  const std::vector<Tile> locks = options.locked.value_or(std::vector<Tile>{});
  const std::vector<Shape> shapes = shapes_around(puzzle.shape, static_cast<int>(locks.size()));
  std::vector<Board> goals;
  const auto add_if_served = [&](const Board& goal) {
    if (std::ranges::count(goals, goal) == 0 && puzzle_for(goal, puzzle.rules) == puzzle)
      goals.push_back(goal);
  };
  if (!is_given) {
    for (const Shape shape : shapes) {
      for (const NamedGoal name : named_goals) add_if_served(goal_board(name, shape));
    }
    return goals.empty() ? std::vector{example_goal(puzzle)} : goals;
  }
  for (const Shape shape : shapes) {
    const Goal goal = parse_goal(options.goal.value_or("standard"), {.usual_shape = shape});
    const Board board = goal_board(goal, shape);
    if (std::ranges::all_of(locks, [&](Tile tile) { return tile < board.shape().cells(); }))
      add_if_served(with_locked(board, locks));
  }
  if (!goals.empty()) return goals;
  throw InputError({"that goal is not one of this table's, which is for " + describe(puzzle),
                    "write the goal as a board, or leave it out"});
}

// One bad file must not hide what the others hold, so its fault is reported and not thrown.
Inspected inspect_file(const std::string& path, bool verifies, const GenOptions& options) try {
  refuse_if_output(path);
  const TableFile file(path);
  Inspected inspected{path, file.header()};
  inspected.goals = goals_of(file.header(), options);
  if (verifies) inspected.verified = verify_as_asked(file, options);
  return inspected;
} catch (const InputError&) {
  throw;
} catch (const Interrupted&) {
  throw;
} catch (const Error& error) {
  print_aside("tilebase-gen: " + worded(error.message()) + "\n");
  return {.path = path, .fault = error.message()};
}

// Each table may be sound, and yet of no use to a search.
void warn_of_partial_sets(const std::string& folder, std::span<const Inspected> tables) {
  std::set<Puzzle> puzzles;
  for (const Inspected& table : tables) {
    if (!table.fault) puzzles.insert(table.header.puzzle);
  }
  for (const Puzzle& puzzle : puzzles) {
    std::string strays;
    for (const CellSet pattern : stray_patterns(folder, puzzle)) {
      strays += (strays.empty() ? "" : " and ") + tiles_of(pattern, shown_goal(puzzle), ',');
    }
    if (strays.empty()) continue;
    warn({folder + " has only part of a set of pattern databases (tiles " + strays + ") for " +
              describe(puzzle) + ", and no search can use that part",
          "run the command that made it again"});
  }
}

bool are_sound(std::span<const Inspected> tables) {
  return std::none_of(tables.begin(), tables.end(),
                      [](const Inspected& table) { return table.fault.has_value(); });
}

}  // namespace

ExitCode list(const GenOptions& options) {
  const std::string folder = options.tables.value_or(default_table_folder());
  if (std::error_code absent; options.tables && !std::filesystem::is_directory(folder, absent)) {
    throw InputError("there is no folder " + folder + "; check --tables");
  }
  std::vector<Inspected> tables;
  for (const std::filesystem::path& path : tables_in(folder)) {
    tables.push_back(inspect_file(path, false, options));
    if (options.json) print(as_json(tables.back()));
  }
  if (!options.json) print(as_listing(tables, folder));
  warn_of_partial_sets(folder, tables);
  return are_sound(tables) ? exit_done : exit_failure;
}

ExitCode inspect(std::span<const std::string> paths, bool verifies, const GenOptions& options) {
  bool sound = true;
  for (const std::string& path : paths) {
    std::vector<std::filesystem::path> files = tables_in(path);
    const bool is_folder = !files.empty();
    if (!is_folder) files.emplace_back(path);
    std::vector<Inspected> tables;
    for (const std::filesystem::path& file : files) {
      tables.push_back(inspect_file(file, verifies, options));
      print(options.json ? as_json(tables.back()) : as_lines(tables.back()));
    }
    if (is_folder) warn_of_partial_sets(path, tables);
    sound = sound && are_sound(tables);
  }
  return sound ? exit_done : exit_failure;
}

}  // namespace tilebase::cli

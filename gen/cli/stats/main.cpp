// tilebase-stats: questions about a whole puzzle.
#include "gen/cli/stats/commands.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "lookup/puzzle/symmetry.hpp"

namespace tilebase::cli::stats {
namespace {

// A pattern database is no whole table, but has a histogram and can be exported.
std::optional<Header> pattern_in_table(const Options& options) {
  const std::optional<std::string>& table = options.catalog.table;
  const bool takes_one =
      options.command == Command::distribution || options.command == Command::export_all;
  if (std::error_code absent; !takes_one || !table || std::filesystem::is_directory(*table, absent))
    return std::nullopt;
  Header header = TableFile(*table).header();
  if (header.pattern == 0) return std::nullopt;
  refuse_options("--estimate --by-blank --rules", "a pattern database");
  return header;
}

// Each of the shapes with each --goal and each --rules; with no shape, the puzzle of --table.
std::vector<Subject> subjects_of(const Options& options) {
  const std::vector<std::string>& shapes = options.shapes;
  const std::optional<Header> pattern = pattern_in_table(options);
  if (shapes.empty()) {
    if (!options.catalog.table) throw InputError("give a shape, such as 3x3; see --help");
    refuse_options("--goal --rules --lock", "a table and no shape");
    const Puzzle puzzle = TableFile(*options.catalog.table).header().puzzle;
    return {{example_goal(puzzle), puzzle.rules, pattern}};
  }
  const auto goals = options.goals.empty() ? std::vector<std::string>{"standard"} : options.goals;
  const auto rule_sets = options.rules.empty() ? std::vector{Rules::single} : options.rules;
  constexpr std::size_t most = 16;  // more than a plot can tell apart
  if (shapes.size() * goals.size() * rule_sets.size() > most) {
    throw InputError("at most " + std::to_string(most) +
                     " puzzles go side by side; give fewer shapes, goals or rules");
  }
  std::vector<Subject> subjects;
  BoardStyle style = options.reading.options().style;
  style.locked = options.locked.value_or(style.locked);
  for (const std::string& word : shapes) {
    style.shape = parse_shape(word);
    for (const std::string& text : goals) {
      const Board goal = WrittenGoal(text, style).on(*style.shape);
      for (const Rules rules : rule_sets) subjects.push_back({goal, rules, pattern});
    }
  }
  return subjects;
}

ExitCode run(const Options& options) {
  const std::vector<Subject> subjects = subjects_of(options);
  const bool has_patterns = options.patterns || subjects.front().pattern;
  if (subjects.size() > 1 && (options.command != Command::distribution || has_patterns))
    throw InputError("this command takes one puzzle; give one shape, --goal and --rules");
  if (options.command == Command::distribution) return run_depths(subjects, options);
  constexpr std::array commands{run_hardest, run_sample, run_audit, run_export, run_report};
  return commands.at(static_cast<int>(options.command) - 1)(subjects.front(), options);
}

}  // namespace
}  // namespace tilebase::cli::stats

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_program(stats::stats_name, [&] {
    const std::optional<stats::Options> options = stats::parse_options({values, values + count});
    return options ? stats::run(*options) : exit_done;
  });
}

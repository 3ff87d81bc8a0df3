// What the commands share.
#include "gen/cli/stats_commands.hpp"

#include "lookup/notation/board_reader.hpp"
#include "lookup/notation/board_writer.hpp"
#include "lookup/program/program.hpp"
#include "lookup/records/record_reader.hpp"

namespace tilebase::cli {
namespace {

// As many as the cells of the largest split, and more than a plot can tell apart.
constexpr std::size_t max_subjects = max_ranked_cells;

}  // namespace

std::vector<Subject> subjects_of(std::span<const std::string> shapes, const Arguments& arguments) {
  if (shapes.empty()) {
    const std::optional<std::string> file = arguments.text("--table");
    if (!file) throw InputError("give a shape, such as 3x3; see --help");
    arguments.forbid({"--goal", "--rules"}, "a table and no shape");
    const Puzzle puzzle = TableFile(*file).header().puzzle;
    return {{shown_goal(puzzle), puzzle.rules}};
  }
  std::vector<std::string> goals = arguments.texts("--goal");
  if (goals.empty()) goals.emplace_back("standard");
  std::vector<Rules> rule_sets = arguments.choices<Rules>("--rules", rules_names);
  if (rule_sets.empty()) rule_sets.push_back(Rules::single);
  if (shapes.size() * goals.size() * rule_sets.size() > max_subjects) {
    throw InputError("at most " + std::to_string(max_subjects) +
                     " puzzles go side by side; give fewer shapes, goals or rules");
  }
  std::vector<Subject> subjects;
  for (const std::string& word : shapes) {
    const Shape shape = parse_shape(word);
    for (const std::string& goal : goals) {
      for (const Rules rules : rule_sets) {
        subjects.push_back({goal_board(parse_goal(goal, {shape}), shape), rules});
      }
    }
  }
  return subjects;
}

std::string json_fields(const Subject& subject) {
  const Shape shape = subject.goal.shape();
  std::string text =
      "\"shape\":[" + std::to_string(shape.rows) + "," + std::to_string(shape.cols) + "],\"goal\":";
  append_json(subject.goal, text);
  return text + ",\"rules\":\"" + std::string(name_of(subject.rules)) + "\"";
}

std::string_view format_of(const Arguments& arguments, std::span<const std::string_view> names) {
  if (arguments.has("--json")) {
    arguments.forbid({"--format"}, "--json");
    return "json";
  }
  return names[arguments.choice<std::size_t>("--format", names).value_or(0)];
}

bool is_standard_output(std::string_view path) { return path == "-" || path == "/dev/stdout"; }

void note_how_to_read_back(const Subject& subject) {
  std::string options;
  if (subject.goal != goal_board(NamedGoal::standard, subject.goal.shape())) {
    options += " " + as_options(std::array{Choice{Setting::goal, goal_in_words(subject.goal)}});
  }
  if (subject.rules != Rules::single) options += " --rules " + std::string(name_of(subject.rules));
  if (!options.empty()) print_aside("note: to read these boards back, give" + options + "\n");
}

}  // namespace tilebase::cli

#include "lookup/cli/writer.hpp"

#include <algorithm>

#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {

std::string reservation_about(const Question& question, const Answer& answer) {
  if (misses_order(question, answer) && answer.distance) {
    return "the fewest possible, but time ran out before they were shown to be the first in "
           "--order";
  }
  if (answer.distance) return "";
  const std::string bound = with_commas(answer.solution.value().lower_bound);
  if (question.options().approach == Approach::search) {
    const std::optional<double> guarantee = answer.runs.front().result.guarantee;
    return (guarantee ? "at most " + in_few_digits(*guarantee) + " times the fewest possible"
                      : "not proven shortest by this search") +
           " (at least " + bound + " are needed)";
  }
  return question.solver->has_table() && !question.options().width
             ? "where the fewest possible is " + bound
             : "not proven shortest (at least " + bound + " are needed)";
}

std::string distance_in_words(bool solvable, std::optional<int> distance) {
  return distance ? std::to_string(*distance) : solvable ? "?" : "-1";
}

std::string in_few_digits(double number) {
  std::string text = with_decimals(number, 4);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string limit_in_words(const SearchResult& result) {
  constexpr std::array limits{"node", "memory", "time"};
  return std::string("stopped at its ") + limits.at(static_cast<int>(result.stopped_by.value())) +
         " limit";
}

Notation notation_of(const Question& question, const Grade& grade) {
  Notation notation = question.notation();
  if (grade.convention == Convention::tile) notation.convention = Convention::tile;
  return notation;
}

bool is_part_of_reply(const Question& question, const Grade& grade) {
  return !grade.graded.empty() && grade.graded != trimmed(question.record.wanted);
}

std::string line_of_graded(const Question& question, const Grade& grade) {
  if (!is_part_of_reply(question, grade)) return "";
  std::string line = grade.graded;
  std::ranges::replace_if(line, is_space, ' ');
  return "The text graded: " + printable(line) + "\n";
}

std::string shorter_path(const Question& question, const Grade& grade) {
  return to_string(question.start(), grade.shorter.value(), question.rules(),
                   notation_of(question, grade));
}

void for_each_replacement(
    const Question& question, const Improved& improved,
    const std::function<void(const Replacement&, const std::string&)>& visit) {
  Board board = question.start();
  int made = 0;
  for (const Replacement& stretch : improved.best.replaced) {
    while (made < stretch.first - 1) board.apply(improved.given[made++]);
    visit(stretch, to_string(board, stretch.moves, question.rules(), question.notation()));
  }
}

void for_each_step(const Question& question, const Marks& marks,
                   const std::function<void(const GradedStep&, const std::string&)>& visit) {
  Board board = question.start();
  for (const GradedStep& step : marks.steps) {
    std::string name;
    append_path(board, {&step.move, 1}, question.rules(), notation_of(question, marks.grade), name);
    board.apply(step.move);
    visit(step, name);
  }
}

std::string explain_parity(const Board& start, const Board& goal) {
  if (goal.has_alike_tiles()) return "  do not matter, since some tiles are alike\n";
  std::string text = "  start: " + parity_in_words(start) + "\n";
  for (const Board& solved : solved_boards(goal)) {
    const std::string line = "  goal:  " + parity_in_words(solved) + "\n";
    if (!text.ends_with(line)) text += line;
  }
  return text;
}

}  // namespace tilebase::cli

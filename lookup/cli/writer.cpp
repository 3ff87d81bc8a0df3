#include "lookup/cli/writer.hpp"

#include "lookup/text/numbers.hpp"

namespace tilebase::cli {

std::string reservation_about(const Question& question, const Answer& answer) {
  if (misses_order(question, answer) && answer.distance) {
    return "the fewest possible, but time ran out before they were shown to be the first in "
           "--order";
  }
  if (answer.distance) return "";
  const std::string bound = with_commas(answer.solution.value().lower_bound);
  if (question.options().approach == Approach::search)
    return "not proven shortest by this search (at least " + bound + " are needed)";
  return question.solver->has_table() ? "where the fewest possible is " + bound
                                      : "not proven shortest (at least " + bound + " are needed)";
}

std::string distance_in_words(bool solvable, std::optional<int> distance) {
  return distance ? std::to_string(*distance) : solvable ? "?" : "-1";
}

std::string estimate_of(const TracedState& node) {
  return node.estimate == node.exact_estimate ? std::to_string(node.estimate)
                                              : with_decimals(node.exact_estimate, 4);
}

void for_each_step(const Question& question, const Marks& marks,
                   const std::function<void(const GradedStep&, const std::string&)>& visit) {
  Board board = question.start();
  for (const GradedStep& step : marks.steps) {
    std::string name;
    append_path(board, {&step.move, 1}, question.rules(), question.notation(), name);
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

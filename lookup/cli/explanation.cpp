#include "lookup/cli/explanation.hpp"

#include <unistd.h>

#include <vector>

#include "lookup/program/program.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase::cli {
namespace {

// The longest 2x7 path just fits.
constexpr std::size_t max_cells_drawn = 1600;

std::string emphasised(const std::string& text, const char* code, Canvas canvas) {
  return canvas.colour ? "\x1b[" + std::string(code) + "m" + text + "\x1b[0m" : text;
}

std::string heading(const Question& question, Canvas canvas) {
  const Board& goal = question.solver.goal();
  const std::optional<NamedGoal> name = recognise_goal(goal);
  const std::vector<Panel> panels{
      {"Start", question.start},
      {name ? "Goal (" + std::string(name_of(*name)) + ")" : "Goal", goal}};
  return in_words(goal.shape()) + ", " + std::string(name_of(question.rules())) + " rules\n\n" +
         side_by_side(panels, canvas) + "\n";
}

std::string other_goals(const Board& start) {
  std::string text;
  for (const NamedGoal name : named_goals) {
    const Board goal = goal_board(name, start.shape());
    if (!can_reach(start, goal, Rules::single)) continue;
    text += "  --goal " + std::string(name_of(name));
    text += goal.shape().cells() <= 25 ? " (" + to_string(goal) + ")\n" : "\n";
  }
  return text.empty()
             ? "It reaches none of the common goals. Exchanging any two tiles would mend that.\n"
             : "Of the common goals, it does reach:\n" + text;
}

std::string boards_along(const Question& question, const Path& path, Canvas canvas) {
  if (!question.request.all_boards &&
      path.size() * question.start.tiles().size() > max_cells_drawn) {
    return "Give --boards to see the boards along the way.\n";
  }
  Notation notation = question.request.notation;
  if (notation.convention == Convention::boards) notation.convention = Convention::numbers;
  std::vector<Panel> panels{{"start", question.start}};
  for (const Move& move : path) {
    const Board& before = panels.back().board;
    const std::string name = to_string(before, {&move, 1}, question.rules(), notation);
    panels.push_back({std::to_string(panels.size()) + ": " + name, before.after(move),
                      before.tile_moved_by(move)});
  }
  return side_by_side(panels, canvas);
}

}  // namespace

std::string explain_parity(const Board& start, const Board& goal) {
  const auto describe = [](const Board& board) {
    const std::int64_t inversions = count_inversions(board);
    const int row = board.shape().row_of(board.blank()) + 1;
    const bool row_counts = board.shape().cols % 2 == 0;
    std::string text = counted(inversions, "inversion");
    if (row_counts) text += " + the blank in row " + std::to_string(row);
    return text + ((inversions + (row_counts ? row : 0)) % 2 == 0 ? " (even)\n" : " (odd)\n");
  };
  return "  start: " + describe(start) + "  goal:  " + describe(goal);
}

std::string reservation_about(const Question& question, const Solution& solution) {
  const std::string bound = with_commas(solution.lower_bound);
  return question.solver.has_table() ? "where the fewest possible is " + bound
                                     : "not proven shortest (at least " + bound + " are needed)";
}

std::string explain(const Question& question, const std::optional<Solution>& solution) {
  const Canvas canvas = canvas_of(STDOUT_FILENO);
  const std::string text = heading(question, canvas);
  if (!solution) {
    return text + emphasised("Unsolvable", "1;31", canvas) + ": no move changes this parity.\n" +
           explain_parity(question.start, question.solver.goal()) + other_goals(question.start);
  }
  const Path& path = solution->path;
  const std::string verdict =
      text + emphasised("Solvable", "1;32", canvas) + " in " + counted(path.size(), "move");
  if (path.empty()) return verdict + ": the start is the goal.\n";
  return verdict + ", " +
         (solution->is_optimal() ? "the fewest possible" : reservation_about(question, *solution)) +
         ".\nMoves (" + std::string(question.meaning()) +
         "): " + emphasised(question.moves(path), "1", canvas) + "\n\n" +
         boards_along(question, path, canvas);
}

}  // namespace tilebase::cli

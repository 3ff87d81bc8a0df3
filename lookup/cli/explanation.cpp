// The answer to one board, laid out for a person.
#include <unistd.h>

#include "lookup/cli/reply.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase::cli {
namespace {

// The longest 3x3 path just fits.
constexpr std::size_t max_cells_drawn_unasked = 280;
constexpr std::size_t max_cells_in_memory = 100'000;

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
  for (const NamedGoal name : goals_reached_by(start)) {
    const Board goal = goal_board(name, start.shape());
    text += "  --goal " + std::string(name_of(name));
    text += goal.shape().cells() <= 25 ? " (" + to_string(goal) + ")\n" : "\n";
  }
  return text.empty()
             ? "It reaches none of the common goals. Exchanging any two tiles would mend that.\n"
             : "Of the common goals, it does reach:\n" + text;
}

}  // namespace

void draw_boards(Board board, const Path& path, Rules rules, Notation notation, std::string& out) {
  const Canvas canvas = canvas_of(STDOUT_FILENO);
  notation = for_captions(board, notation);
  std::vector<Panel> panels{{"start", board}};
  for (const Move& move : path) {
    if (panels.size() * board.tiles().size() > max_cells_in_memory) {
      flush(out += side_by_side(std::exchange(panels, {}), canvas) + "\n");
    }
    const std::string name = to_string(board, {&move, 1}, rules, notation);
    const Tile moved = board.has_alike_tiles() ? blank_tile : board.tile_moved_by(move);
    board.apply(move);
    panels.push_back({std::to_string(&move - path.data() + 1) + ": " + name, board, moved});
  }
  out += side_by_side(panels, canvas);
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

std::string reservation_about(const Question& question, const Answer& answer) {
  const Solution& solution = answer.solution.value();
  if (answer.is_optimal()) {
    return solution.may_be_out_of_order && question.request.options.order
               ? "the fewest possible, but time ran out before they were shown to be the first in "
                 "--order"
               : "";
  }
  const std::string bound = with_commas(solution.lower_bound);
  if (answer.search)
    return "not proven shortest by this search (at least " + bound + " are needed)";
  return question.solver.has_table() ? "where the fewest possible is " + bound
                                     : "not proven shortest (at least " + bound + " are needed)";
}

void explain(const Question& question, const Answer& answer, std::string& out) {
  const std::optional<Solution>& solution = answer.solution;
  const Canvas canvas = canvas_of(STDOUT_FILENO);
  const auto look = [&](const std::string& code) {
    return canvas.colour ? "\x1b[" + code + "m" : "";
  };
  out += heading(question, canvas);
  if (!solution) {
    out += look("1;31") + "Unsolvable" + look("0") + ": no move changes this parity.\n" +
           explain_parity(question.start, question.solver.goal()) + other_goals(question.start);
    return;
  }
  const Path& path = solution->path;
  out += look("1;32") + "Solvable" + look("0") + " in " + counted(path.size(), "move");
  if (path.empty()) {
    out += ": the start is the goal.\n";
    return;
  }
  const std::string reservation = reservation_about(question, answer);
  out += ", " + (reservation.empty() ? "the fewest possible" : reservation) + ".\nMoves (" +
         question.meaning() + "): " + look("1");
  question.write_moves(path, out);
  out += look("0") + "\n\n";
  if (question.request.options.boards ||
      path.size() * question.start.tiles().size() <= max_cells_drawn_unasked) {
    draw_boards(question.start, path, question.rules(), question.request.notation, out);
  } else {
    out += "Give --boards to see the boards along the way.\n";
  }
}

}  // namespace tilebase::cli

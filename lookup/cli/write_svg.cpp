// Results as pictures of boards.
#include "lookup/cli/writer.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {

void write_svg(const Question& question, const Result& result, std::string& out) {
  const bool every_board = question.options().boards;
  const auto draw = [&](const Path& path) {
    out += to_svg(question.start(), path, question.rules(), question.notation(), every_board);
  };
  if (const auto* applied = std::get_if<Applied>(&result)) {
    if (every_board) return draw(applied->path);
    out += to_svg(applied->end);
    return;
  }
  const Answer& answer = std::get<Answer>(result);
  draw(answer.solution ? answer.solution->path : Path{});
  if (!answer.solution) return warn({"the board is unsolvable, so it is drawn alone"});
  const std::string reservation = reservation_about(question, answer);
  if (!reservation.empty()) warn({counted(answer.solution->length(), "move") + ", " + reservation});
}

}  // namespace tilebase::cli

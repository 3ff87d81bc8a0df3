// Results as pictures of boards.
#include "lookup/cli/writer.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/pictures.hpp"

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
  if (std::holds_alternative<Failure>(result)) return;
  const Answer& answer = std::get<Answer>(result);
  if (!answer.solution) {
    out += unsolvable_to_svg(question.start());
    return warn({"the board is unsolvable, so it is drawn alone"});
  }
  draw(answer.solution->path);
  const std::string reservation = reservation_about(question, answer);
  if (!reservation.empty()) warn({counted(answer.solution->length(), "move") + ", " + reservation});
}

}  // namespace tilebase::cli

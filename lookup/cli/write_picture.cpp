// Results as pictures: boards in SVG, and search trees for Graphviz.
#include "lookup/cli/writer.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

class SvgWriter : public Writer {
  void write(const Question& question, Result& result, std::string& out) const override {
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
    if (!reservation.empty())
      warn({counted(answer.solution->length(), "move") + ", " + reservation});
  }
};

class DotWriter : public Writer {
  void write(const Question& /*question*/, Result& result, std::string& out) const override {
    out += std::get<SearchTree>(result).graph;
  }
};

}  // namespace

std::unique_ptr<Writer> svg_writer() { return std::make_unique<SvgWriter>(); }
std::unique_ptr<Writer> dot_writer() { return std::make_unique<DotWriter>(); }

}  // namespace tilebase::cli

// Boards, goals and places for tables, between Python and the library.
#include "binding.hpp"

namespace tilebase::python {
namespace {

using Size = std::pair<int, int>;

Size size_of(Shape shape) { return {shape.rows, shape.cols}; }

WrittenGoal goal_of(const std::string& text, const std::optional<Size>& size) {
  return WrittenGoal(text, size ? BoardStyle{Shape{size->first, size->second}} : BoardStyle{});
}

std::optional<Size> size_stated_by(const WrittenGoal& goal) {
  const BoardStyle& style = goal.style();
  const std::optional<Shape> shape = style.shape ? style.shape : style.usual_shape;
  return shape ? std::optional(size_of(*shape)) : std::nullopt;
}

}  // namespace

void bind_boards(py::module_& module) {
  py::class_<Board>(module, "Board")
      .def_property_readonly("shape", [](const Board& board) { return size_of(board.shape()); })
      .def_property_readonly("tiles", tuple_of);
  py::class_<WrittenGoal>(module, "Goal")
      .def(py::init(&goal_of))
      .def_property_readonly("shape", size_stated_by)
      .def("parse_start", &WrittenGoal::parse_start)
      .def("on", [](const WrittenGoal& goal, Size size) {
        return goal.on({size.first, size.second});
      });
  module.def("parse_shape", [](const std::string& text) { return size_of(parse_shape(text)); });
}

CatalogOptions catalog_options(const Tables& tables) {
  if (!tables) return {};
  return tables->ends_with(".tlb") || std::filesystem::is_regular_file(*tables)
             ? CatalogOptions{.file = *tables}
             : CatalogOptions{.folder = *tables};
}

py::tuple tuple_of(const Board& board) {
  py::tuple tiles(board.tiles().size());
  for (int cell = 0; cell < board.shape().cells(); ++cell) tiles[cell] = board[cell];
  return tiles;
}

}  // namespace tilebase::python

// Boards, goals and places for tables, between Python and the library.
#include <cstdio>

#include "rows.hpp"

namespace tilebase::python {
namespace {

Size size_of(Shape shape) { return {shape.rows, shape.cols}; }

WrittenGoal goal_of(const std::string& text, const std::optional<Size>& size) {
  return WrittenGoal(text, size ? BoardStyle{Shape{size->first, size->second}} : BoardStyle{});
}

std::optional<Size> size_stated_by(const WrittenGoal& goal) {
  const BoardStyle& style = goal.style();
  const std::optional<Shape> shape = style.shape ? style.shape : style.usual_shape;
  return shape ? std::optional(size_of(*shape)) : std::nullopt;
}

void parse_starts(const WrittenGoal& goal, const std::vector<std::string>& texts, const Rows& rows,
                  int threads) {
  for_rows(rows.size(), threads, [&](std::size_t row) {
    in_row(row, [&] {
      const Board start = goal.parse_start(texts.at(row));
      require_same_shape(start, rows.goal());
      rows.set(row, start);
    });
  });
}

// The note goes straight to standard error, since a searching thread cannot wait for the GIL.
Tablebase tablebase_of(const Tables& tables, bool generates) {
  CatalogOptions options;
  if (tables) {
    const bool is_file = tables->ends_with(".tlb") || std::filesystem::is_regular_file(*tables);
    (is_file ? options.file : options.folder) = *tables;
  }
  const auto say = [](const std::string& note) {
    std::fprintf(stderr, "tilebase: %s\n", note.c_str());
  };
  if (generates)
    options.provider = generating_provider({.on_note = say, .wording = in_python_terms});
  return Tablebase(options);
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
      .def("parse_starts", parse_starts)
      .def("on", [](const WrittenGoal& goal, Size size) {
        return goal.on({size.first, size.second});
      });
  py::class_<Rows>(module, "Rows").def(py::init<const py::buffer&, Board>());
  py::class_<Tablebase>(module, "Tablebase").def(py::init(&tablebase_of));
  module.def("parse_shape", [](const std::string& text) { return size_of(parse_shape(text)); });
}

Heuristic heuristic_named(const std::string& name) {
  return choice_of<Heuristic>("heuristic", name, heuristic_names);
}

std::vector<std::string> names_of(std::span<const Move> moves, const Board& start, Rules rules,
                                  Notation notation) {
  std::vector<std::string> names;
  for (const Move& move : moves) names.push_back(to_string(start, {&move, 1}, rules, notation));
  return names;
}

py::tuple tuple_of(const Board& board) {
  py::tuple tiles(board.tiles().size());
  for (int cell = 0; cell < board.shape().cells(); ++cell)
    tiles[cell] = board[cell] == any_tile ? py::cast("?") : py::cast(board[cell]);
  return tiles;
}

}  // namespace tilebase::python

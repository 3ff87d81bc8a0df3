#include <regex>

#include "bindings/python/binding/binding.hpp"
#include "lookup/notation/board_reader.hpp"

namespace tilebase::python {
namespace {

std::string as_keywords(const Remedy& remedy) {
  const auto& [setting, value] = remedy.choices.front();
  if (setting > Setting::moves) return "";
  return "give " + std::string(name_of(setting)) + "=" + value;
}

// Later ones are tried first.
template <class Thrown>
py::handle bind_error(py::module_& module, const char* name, const py::handle bases) {
  static py::handle type;
  type = py::exception<Thrown>(module, name, bases).release();
  type.attr("__module__") = "tilebase";
  py::register_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Thrown& error) {
      PyErr_SetString(type.ptr(), in_python_terms(to_string(error.message(), as_keywords)).c_str());
    }
  });
  return type;
}

using Size = std::optional<std::pair<int, int>>;

std::optional<Shape> shape_of(const Size& size) {
  if (!size) return std::nullopt;
  const Shape shape{size->first, size->second};
  require_valid(shape);
  return shape;
}

std::pair<int, int> size_of(Shape shape) { return {shape.rows, shape.cols}; }

void bind_boards(py::module_& module) {
  py::class_<Board>(module, "Board")
      .def(py::init([](const std::string& text, const Size& size) {
        return parse_board(text, shape_of(size));
      }))
      .def_property_readonly("shape", [](const Board& board) { return size_of(board.shape()); })
      .def_property_readonly("tiles", tuple_of);
  module.def("parse_shape", [](const std::string& text) { return size_of(parse_shape(text)); });
  module.def("goal_for", [](const std::string& text, const Size& size) {
    const Shape shape = shape_of(size).value();
    Board goal = goal_board(parse_goal(text, {std::nullopt, shape}), shape);
    require_same_shape(Board::in_order(shape, 0), goal);
    return goal;
  });
}

}  // namespace

std::string in_python_terms(const std::string& message) {
  if (message.find("tilebase-") != std::string::npos) return message;
  static const std::regex two_words("--([a-z]+)-([a-z]+)");
  static const std::regex option("--([a-z_]+)(?: (?=[0-9A-Z]))?");
  return std::regex_replace(std::regex_replace(message, two_words, "--$1_$2"), option, "$1=");
}

CatalogOptions catalog_options(const Tables& tables) {
  if (!tables) return {};
  return tables->extension() == ".tlb" || std::filesystem::is_regular_file(*tables)
             ? CatalogOptions{.file = *tables}
             : CatalogOptions{.folder = *tables};
}

py::tuple tuple_of(const Board& board) {
  py::tuple tiles(board.tiles().size());
  for (int cell = 0; cell < board.shape().cells(); ++cell) tiles[cell] = board[cell];
  return tiles;
}

}  // namespace tilebase::python

PYBIND11_MODULE(_core, module) {
  using namespace tilebase;
  using namespace tilebase::python;
  module.attr("version") = TILEBASE_VERSION;
  const py::handle error = bind_error<Error>(module, "Error", PyExc_Exception);
  bind_error<InputError>(module, "InputError", py::make_tuple(error, py::handle(PyExc_ValueError)));
  bind_error<SystemError>(module, "ResourceError",
                          py::make_tuple(error, py::handle(PyExc_OSError)));
  bind_error<TableError>(module, "TableError", error);
  bind_error<OutOfReach>(module, "OutOfReach", error);
  stop_work_at_exit();
  bind_boards(module);
  bind_lookup(module);
  bind_space(module);
}

// What the parts of the module tilebase._core share. The package's Python files give it its face.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <optional>
#include <string>
#include <utility>

#include "interpreter.hpp"
#include "tilebase/gen/api.hpp"

namespace tilebase::python {

namespace py = pybind11;

void bind_errors(py::module_& module);
void bind_boards(py::module_& module);
void bind_moves(py::module_& module);
void bind_lookup(py::module_& module);
void bind_space(py::module_& module);

// "goal='spiral'"; empty if Python has no keyword for one of them.
std::string as_keywords(std::span<const Choice> choices);
std::string in_python_terms(const Remedy& remedy);

// The path, in the file system's bytes, of a folder or of one table; nothing is the usual folder.
using Tables = std::optional<std::string>;

using Size = std::pair<int, int>;  // rows and columns
inline Size size_of(Shape shape) { return {shape.rows, shape.cols}; }

// What the boards of one call are for.
struct Target {
  Board goal;
  Rules rules;
  std::optional<NamedGoal> name;  // that the goal was given by
};

// Throws InputError if there is a choice of pattern databases, and this heuristic has none.
Heuristic heuristic_named(const std::string& name, const std::optional<std::string>& patterns = {});

inline std::string_view name_of_convention(Convention convention) {
  return convention_names[static_cast<int>(convention)];
}

// For text that may quote a path or a user's bytes, which need not be UTF-8.
py::object text_of(const std::string& bytes);

// Each as a move from the start.
std::vector<std::string> names_of(std::span<const Move> moves, const Board& start, Rules rules,
                                  Notation notation);

// A number, "?" or "=". A locked tile is its number.
py::object object_of(Tile tile);

// The same in an array.
inline constexpr int any_tile_item = -1;
inline constexpr int wall_item = -2;
constexpr int item_of(Tile tile) {
  return tile == any_tile ? any_tile_item : tile == wall_tile ? wall_item : number_of(tile);
}

// The tiles, row by row.
py::tuple tuple_of(const Board& board);

}  // namespace tilebase::python

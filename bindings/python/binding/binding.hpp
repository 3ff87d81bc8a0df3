// What the parts of the module tilebase._core share. The package's Python files give it its face.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "bindings/python/binding/interpreter.hpp"
#include "lookup/text/characters.hpp"
#include "tilebase/gen/api.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase::python {

namespace py = pybind11;

void bind_lookup(py::module_& module);
void bind_space(py::module_& module);

// A folder of tables, or one table; nothing is the usual folder.
using Tables = std::optional<std::filesystem::path>;
CatalogOptions catalog_options(const Tables& tables);

// The library's remedies name the programs' options, which here are keyword arguments.
std::string in_python_terms(const std::string& message);

// The tiles, row by row.
py::tuple tuple_of(const Board& board);

}  // namespace tilebase::python

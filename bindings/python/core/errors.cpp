// The library's errors as Python's exceptions, with their remedies in Python's terms.
#include <iomanip>
#include <sstream>

#include "binding.hpp"

namespace tilebase::python {
namespace {

std::string in_python_terms(const Remedy& remedy) {
  const std::string keywords = as_keywords(remedy.choices);
  if (keywords.empty()) return "";
  switch (remedy.action) {
    case Remedy::Action::give: return "give " + keywords;
    case Remedy::Action::leave_out: return "leave out " + keywords;
    default: return "call tilebase.generate(" + keywords + ")";
  }
}

std::string literal(const std::string& text) {
  return (std::ostringstream() << std::quoted(text, '\'')).str();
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
      // A path in it need not be UTF-8.
      const std::string text = to_string(error.message(), in_python_terms);
      PyErr_SetObject(type.ptr(),
                      py::reinterpret_steal<py::object>(
                          PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"))
                          .ptr());
    }
  });
  return type;
}

}  // namespace

std::string as_keywords(std::span<const Choice> choices) {
  std::string keywords;
  for (const auto& [setting, value] : choices) {
    keywords += (keywords.empty() ? "" : ", ") +
                std::string(name_of(setting == Setting::table ? Setting::tables : setting)) + "=";
    switch (setting) {
      case Setting::table: break;
      case Setting::allow_fewer:
      case Setting::patterns: keywords += value.empty() ? "True" : literal(value); break;
      case Setting::shape:
      case Setting::goal:
      case Setting::rules:
      case Setting::moves:
      case Setting::time_limit:
      case Setting::tables:
      case Setting::layout: keywords += value.empty() ? "" : literal(value); break;
      default: return "";
    }
  }
  return keywords;
}

void bind_errors(py::module_& module) {
  const py::handle error = bind_error<Error>(module, "Error", PyExc_Exception);
  bind_error<InputError>(module, "InputError", py::make_tuple(error, py::handle(PyExc_ValueError)));
  bind_error<SystemError>(module, "ResourceError",
                          py::make_tuple(error, py::handle(PyExc_OSError)));
  bind_error<TableError>(module, "TableError", error);
  bind_error<OutOfReach>(module, "OutOfReach", error);
}

}  // namespace tilebase::python

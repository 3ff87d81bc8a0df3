// The library's errors as Python's exceptions, with their remedies in Python's terms.
#include <iomanip>
#include <sstream>

#include "binding.hpp"

namespace tilebase::python {
namespace {

constexpr std::array code_names{"other",         "ambiguous",     "past_limit",
                                "damaged_table", "missing_table", "no_room",
                                "failed_io",     "out_of_time",   "interrupted"};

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
      const Message& message = error.message();
      const py::object raised = type(text_of(to_string(message, in_python_terms)));
      raised.attr("code") = code_names[static_cast<int>(message.code)];
      if (message.line != 0) raised.attr("line") = message.line;
      if constexpr (std::is_same_v<Thrown, OutOfReach>) {
        raised.attr("lower_bound") = error.lower_bound;
        raised.attr("upper_bound") = error.upper_bound;
      }
      PyErr_SetObject(type.ptr(), raised.ptr());
    }
  });
  return type;
}

}  // namespace

std::string in_python_terms(const Remedy& remedy) {
  const std::string keywords = as_keywords(remedy.choices);
  if (keywords.empty()) return "";
  switch (remedy.action) {
    case Remedy::Action::give: return "give " + keywords;
    case Remedy::Action::leave_out: return "leave out " + keywords;
    default: return "call tilebase.generate(" + keywords + ")";
  }
}

std::string as_keywords(std::span<const Choice> choices) {
  std::string keywords;
  for (const auto& [setting, value] : choices) {
    keywords += (keywords.empty() ? "" : ", ") +
                std::string(name_of(setting == Setting::table ? Setting::tables : setting)) + "=";
    switch (setting) {
      case Setting::table: break;
      case Setting::max_depth:
      case Setting::time_limit: keywords += value; break;
      case Setting::allow_fewer:
      case Setting::patterns: keywords += value.empty() ? "True" : literal(value); break;
      case Setting::shape:
      case Setting::goal:
      case Setting::rules:
      case Setting::moves:
      case Setting::tables:
      case Setting::memory:
      case Setting::scratch:
      case Setting::layout: keywords += value.empty() ? "" : literal(value); break;
      default: return "";
    }
  }
  return keywords;
}

void bind_errors(py::module_& module) {
  const py::handle error = bind_error<Error>(module, "Error", PyExc_Exception);
  error.attr("code") = code_names.front();
  error.attr("line") = py::none();
  bind_error<InputError>(module, "InputError", py::make_tuple(error, py::handle(PyExc_ValueError)));
  bind_error<SystemError>(module, "ResourceError",
                          py::make_tuple(error, py::handle(PyExc_OSError)));
  bind_error<TableError>(module, "TableError", error);
  bind_error<OutOfReach>(module, "OutOfReach", error);
}

}  // namespace tilebase::python

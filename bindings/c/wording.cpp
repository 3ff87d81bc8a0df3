// The library's remedies, as the functions and arguments of tilebase.h.
#include "boundary.hpp"

namespace tilebase::c {

std::string in_callers_terms(const Remedy& remedy) {
  const bool makes = remedy.action == Remedy::Action::make_table;
  std::string arguments;
  for (const auto& [setting, value] : remedy.choices) {
    switch (setting) {
      case Setting::time_limit:
        return "call tilebase_set_time_limit" + (value.empty() ? "" : " with " + value);
      case Setting::shape:
      case Setting::goal:
      case Setting::rules:
      case Setting::tables:
        if (makes) continue;  // the puzzle has these
        break;
      case Setting::moves:
      case Setting::layout:
      case Setting::patterns: break;
      default: return "";
    }
    arguments += (arguments.empty() ? "" : " and ") + std::string(name_of(setting));
    if (!value.empty() || makes) arguments += " \"" + value + '"';
  }
  if (makes) return "call tilebase_generate" + (arguments.empty() ? "" : " with " + arguments);
  return (remedy.action == Remedy::Action::give ? "give the argument " : "give NULL for ") +
         arguments;
}

std::string error_text(const Message& message) { return to_string(message, in_callers_terms); }

}  // namespace tilebase::c

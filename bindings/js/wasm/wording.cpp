// In place of bindings/c/wording.cpp: the library's remedies, as the options of index.d.ts.
#include "bindings/c/boundary.hpp"

namespace tilebase::c {
namespace {

// Empty if the package has none for the setting.
std::string option_for(Setting setting) {
  switch (setting) {
    case Setting::time_limit: return "timeLimit";
    case Setting::shape:
    case Setting::goal:
    case Setting::rules:
    case Setting::moves: return std::string(name_of(setting));
    default: return "";
  }
}

}  // namespace

std::string in_callers_terms(const Remedy& remedy) {
  if (remedy.action == Remedy::Action::make_table) return "";
  std::string options;
  for (const auto& [setting, value] : remedy.choices) {
    if (option_for(setting).empty()) return "";
    options += (options.empty() ? "" : " and ") + option_for(setting);
    if (!value.empty())
      options += setting == Setting::time_limit ? " " + value : " \"" + value + '"';
  }
  return (remedy.action == Remedy::Action::give ? "give the option " : "leave out the option ") +
         options;
}

// The fields of a TilebaseError, for library.js: the message, the reason, and then the name and the
// value of each option to give.
std::string error_text(const Message& message) {
  constexpr char separator = '\x1f';
  std::string text = to_string(message, in_callers_terms) + separator +
                     to_string(message, [](const Remedy&) { return std::string(); });
  if (message.remedy.action != Remedy::Action::give) return text;
  for (const auto& [setting, value] : message.remedy.choices) {
    if (!option_for(setting).empty()) text += separator + option_for(setting) + separator + value;
  }
  return text;
}

}  // namespace tilebase::c

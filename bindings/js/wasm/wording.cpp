// In place of bindings/c/wording.cpp: the library's remedies, as the options of index.d.ts.
#include "bindings/c/boundary.hpp"

namespace tilebase::c {

std::string in_callers_terms(const Remedy& remedy) {
  if (remedy.action == Remedy::Action::make_table) return "";
  std::string options;
  for (const auto& [setting, value] : remedy.choices) {
    const bool is_time = setting == Setting::time_limit;
    if (!is_time && setting != Setting::shape && setting != Setting::goal &&
        setting != Setting::rules && setting != Setting::moves) {
      return "";
    }
    options += options.empty() ? "" : " and ";
    options += is_time ? "timeLimit" : name_of(setting);
    if (!value.empty()) options += is_time ? " " + value : " \"" + value + '"';
  }
  return (remedy.action == Remedy::Action::give ? "give the option " : "leave out the option ") +
         options;
}

}  // namespace tilebase::c

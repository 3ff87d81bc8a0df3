#include "tilebase/lookup/error.hpp"

#include <array>
#include <utility>

namespace tilebase {

std::string_view name_of(Setting setting) {
  constexpr std::array names{"shape",        "goal",       "rules",     "moves",  "time_limit",
                             "tables",       "table",      "pairs",     "field",  "blank",
                             "column_major", "input",      "key",       "layout", "patterns",
                             "whole",        "count_only", "plan",      "ranks",  "checkpoint_dir",
                             "memory",       "scratch",    "max_depth", "sample", "allow_fewer"};
  static_assert(names.size() == static_cast<std::size_t>(Setting::allow_fewer) + 1);
  return names[static_cast<int>(setting)];
}

Remedy give(Setting setting, std::string value, std::string purpose) {
  return {Remedy::Action::give, {{setting, std::move(value)}}, std::move(purpose)};
}

Remedy leave_out(Setting setting) { return {Remedy::Action::leave_out, {{setting}}}; }

std::string in_plain_words(const Remedy& remedy) {
  constexpr std::array verbs{"give the option ", "leave out the option ", "generate a table with "};
  std::string words;
  for (const auto& [setting, value] : remedy.choices) {
    words += words.empty() ? verbs[static_cast<int>(remedy.action)] : ", ";
    words += std::string(name_of(setting)) + (value.empty() ? "" : " ") + value;
  }
  return words;
}

std::string to_string(const Message& message, Wording wording) {
  std::string text = message.line == 0 ? "" : "line " + std::to_string(message.line) + ": ";
  text += message.cause + (message.advice.empty() ? "" : "; ") + message.advice;
  const std::string words = message.remedy.choices.empty() ? "" : wording(message.remedy);
  if (words.empty()) return text;
  text += (message.advice.empty() ? "; " : ", or ") + words;
  return message.remedy.purpose.empty() ? text : text + " " + message.remedy.purpose;
}

Error::Error(Message message)
    : std::runtime_error(to_string(message)),
      message_(std::make_shared<const Message>(std::move(message))) {}

}  // namespace tilebase

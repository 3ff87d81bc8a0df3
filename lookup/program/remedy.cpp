// A library's remedy as options, such that the command works once it is followed to the letter.
#include <algorithm>

#include "lookup/program/command_line.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

std::string option_for(Setting setting) {
  std::string name = "--" + std::string(name_of(setting));
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

// Empty if the command has no such options.
std::string giving(std::span<const Choice> choices) {
  std::string displaced;
  for (const Choice& choice : choices) {
    const std::optional<std::string> words = displaced_by(option_for(choice.setting));
    if (!words) return "";
    if (!words->empty() && choice.setting != Setting::field) displaced += " " + *words;
  }
  return "give " + as_options(choices) + (displaced.empty() ? "" : " in place of" + displaced);
}

// The shape is the first choice, and a word.
std::string generating(std::span<const Choice> choices) {
  const std::string options = as_options(choices.subspan(1));
  return "run: " + command_for("tilebase-gen") + " " + choices.front().value +
         (options.empty() ? "" : " ") + options;
}

}  // namespace

std::string as_shell_word(const std::string& text) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || has_any("=-_./", {&c, 1});
  };
  if (std::all_of(text.begin(), text.end(), is_plain)) return text;
  std::string quoted = text;
  replace_all(quoted, "'", "'\\''");
  return "'" + quoted + "'";
}

std::string as_options(std::span<const Choice> choices) {
  std::string words;
  for (const auto& [setting, value] : choices) {
    words += (words.empty() ? "" : " ") + option_for(setting);
    if (!value.empty()) words += " " + as_shell_word(value);
  }
  return words;
}

std::string in_program_terms(const Remedy& remedy) {
  if (remedy.action == Remedy::Action::give) return giving(remedy.choices);
  if (remedy.action == Remedy::Action::leave_out) return "leave out " + as_options(remedy.choices);
  return generating(remedy.choices);
}

std::string worded(const Message& message) {
  return printable(to_string(message, in_program_terms));
}

}  // namespace tilebase::cli

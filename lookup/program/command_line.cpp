#include "lookup/program/command_line.hpp"

#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cassert>
#include <limits>

#include "lookup/program/help.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

struct Parsed {
  std::string_view name;
  Terms terms;
  std::optional<std::string> value{};  // if it was given: the last, or empty for a flag
};

struct {
  std::string program;  // as it was typed
  std::string command;
  std::vector<Parsed> options;
} this_run;

bool lists(std::string_view list, std::string_view word) {
  return is_one_of(word, split(list, " "));
}

bool is_for_this_command(const Terms& terms) {
  return terms.commands.empty() || lists(terms.commands, this_run.command);
}

std::size_t index_of(std::string_view name) {
  return std::ranges::find(this_run.options, name, &Parsed::name) - this_run.options.begin();
}

// A board or a path may begin with a dash too: -1,2,3 or ->.
bool looks_like_option(std::string_view argument) {
  if (argument.starts_with("--")) return argument.size() > 2 && is_letter(argument[2]);
  return argument.size() >= 2 && argument[0] == '-' && is_letter(argument[1]);
}

InputError lacks_value(std::string_view name) {
  return InputError(printable(name) + " needs a value; see --help");
}

std::string_view names_of(const Option& option) {
  return option.form.substr(0, option.form.find(' '));
}

CLI::Option* declare(CLI::App& app, const Option& option, Parsed& record) {
  const std::string names(names_of(option));
  const bool is_flag = names.size() == option.form.size();
  const bool needs_value = !is_flag && !contains(option.form, " [");
  const auto store = [&option, &record, is_flag, needs_value](const CLI::results_t& values) {
    for (const std::string& value : values) {
      if (needs_value && (value.empty() || looks_like_option(value)))
        throw lacks_value(record.name);
      option.target.store(record.name, value);
      record.value = is_flag ? "" : value;
    }
    return true;
  };
  CLI::Option* declared = app.add_option(names, store);
  if (is_flag) return declared->expected(0)->take_last()->disable_flag_override();
  if (!needs_value) declared->expected(0, 1);
  return option.target.repeats ? declared->take_all() : declared;
}

bool is_mentioned(const Option& option, std::span<char*> arguments) {
  const auto begins_an_argument = [&](std::string_view name) {
    return std::any_of(arguments.begin(), arguments.end(),
                       [&](std::string_view argument) { return argument.starts_with(name); });
  };
  return std::ranges::any_of(split(names_of(option), ","), begins_an_argument);
}

// Declaring every option would take as long as the rest of a query, so one that no argument
// mentions, and no other option needs, stays null.
std::vector<CLI::Option*> declare_mentioned(CLI::App& app, std::span<const Option> options,
                                            std::span<char*> arguments) {
  std::vector<CLI::Option*> declared(options.size());
  const auto option_at = [&](std::size_t at) {
    if (declared.at(at) == nullptr) declared[at] = declare(app, options[at], this_run.options[at]);
    return declared[at];
  };
  for (std::size_t at = 0; at < options.size(); ++at) {
    if (!is_mentioned(options[at], arguments)) continue;
    CLI::Option* option = option_at(at);
    for (const std::string_view name : split(options[at].terms.needs, " "))
      option->needs(option_at(index_of(name)));
    for (const std::string_view name : split(options[at].terms.excludes, " ")) {
      const std::size_t other = index_of(name);
      assert(other < options.size());
      if (is_mentioned(options[other], arguments)) option->excludes(option_at(other));
    }
  }
  return declared;
}

// CLI11 counts the values, but its words for a wrong count are not for users.
InputError wrong_count(std::span<const Option> options, std::span<CLI::Option* const> declared,
                       std::string_view last_argument) {
  for (std::size_t at = 0; at < options.size(); ++at) {
    const std::string name(this_run.options[at].name);
    if (declared[at] == nullptr || declared[at]->get_expected_max() == 0) continue;
    if (declared[at]->check_name(std::string(last_argument))) return lacks_value(name);
    if (declared[at]->count() > 1 && !options[at].target.repeats)
      return InputError(name + " is given more than once, but takes one value; keep one");
  }
  return InputError("a switch, such as --json, takes no value; leave out the = and what follows");
}

// The words are CLI11's extras. As its positionals, they could not begin with a dash, and
// [1,2,3] would be taken apart.
Arguments arguments_among(const std::vector<std::string>& extras, const Usage& usage) {
  Arguments arguments{std::string(usage.usual_command), {}};
  bool options_ended = false;
  for (const std::string& extra : extras) {
    if (!options_ended && looks_like_option(extra))
      throw InputError("there is no option " + excerpt(extra) + "; see --help-all");
    if (options_ended || extra != "--") arguments.words.push_back(extra);
    options_ended = options_ended || extra == "--";
  }
  if (!arguments.words.empty() && lists(usage.commands, arguments.words.front())) {
    arguments.command = arguments.words.front();
    arguments.words.erase(arguments.words.begin());
  }
  return arguments;
}

void refuse_options_of_other_commands(const Usage& usage) {
  for (const auto& [name, terms, value] : this_run.options) {
    if (!value || is_for_this_command(terms)) continue;
    if (this_run.command != usage.usual_command) refuse_options(name, this_run.command);
    std::string commands(terms.commands);
    replace_all(commands, " ", " or ");
    throw InputError(std::string(name) + " goes only with " + commands + "; leave it out");
  }
}

}  // namespace

std::optional<Arguments> parse_command_line(const Usage& usage, std::span<const Option> options,
                                            std::span<char*> command_line) {
  CLI::App app;
  app.allow_extras()->set_help_flag("-h,--help");
  app.set_help_all_flag("--help-all");
  const CLI::Option* manual = app.add_flag("--man");
  const CLI::Option* version = app.add_flag("--version");
  for (const Option& option : options) {
    this_run.options.push_back(
        {option.form.substr(0, option.form.find_first_of(", ")), option.terms});
  }
  const std::vector<CLI::Option*> declared =
      declare_mentioned(app, options, command_line.subspan(1));
  for (const std::string_view argument : command_line.subspan(1)) {
    // CLI11 would take the next word for the value of --tables=$UNSET.
    if (looks_like_option(argument) && argument.find('=') == argument.size() - 1)
      throw lacks_value(argument);
  }
  std::string reply;
  std::string clash;  // it is of less use than hearing that an option is for another command
  try {
    app.parse(static_cast<int>(command_line.size()), command_line.data());
  } catch (const CLI::CallForHelp&) {
    reply = help_page(usage, options, false);
  } catch (const CLI::CallForAllHelp&) {
    reply = help_page(usage, options, true);
  } catch (const CLI::ArgumentMismatch&) {
    throw wrong_count(options, declared, command_line.back());
  } catch (const CLI::RequiresError& error) {
    clash = std::string(error.what()) + "; give both or neither";
  } catch (const CLI::ExcludesError& error) {
    clash = std::string(error.what()) + "; leave one out";
  }
  if (*manual) reply = manual_page(usage, options);
  if (*version) reply = std::string(usage.program) + " " TILEBASE_VERSION "\n";
  print(reply);
  if (!reply.empty()) return std::nullopt;
  Arguments arguments = arguments_among(app.remaining(), usage);
  this_run.program = command_line.front();
  this_run.command = arguments.command;
  refuse_options_of_other_commands(usage);
  if (!clash.empty()) throw InputError(clash);
  return arguments;
}

void refuse_options(std::string_view names, std::string_view context) {
  for (const std::string_view name : split(names, " ")) {
    if (!this_run.options.at(index_of(name)).value) continue;
    throw InputError(std::string(name) + " does not go with " + std::string(context) +
                     "; leave it out");
  }
}

std::optional<std::string> displaced_by(std::string_view name) {
  const std::size_t at = index_of(name);
  if (at == this_run.options.size() || !is_for_this_command(this_run.options[at].terms))
    return std::nullopt;
  std::string words;
  for (const auto& [other, terms, value] : this_run.options) {
    const bool clashes = other == name || lists(terms.excludes, name) ||
                         lists(this_run.options[at].terms.excludes, other);
    if (!value || !clashes) continue;
    words += (words.empty() ? "" : " ") + std::string(other);
    if (!value->empty()) words += " " + as_shell_word(*value);
  }
  return words;
}

std::string command_for(std::string_view program) {
  const std::string beside =
      this_run.program.substr(0, this_run.program.rfind('/') + 1) + std::string(program);
  return access(beside.c_str(), X_OK) == 0 ? as_shell_word(beside) : std::string(program);
}

double as_seconds(std::string_view name, const std::string& text) {
  const std::string lower = lower_case(text);
  if (lower == "never") return std::numeric_limits<double>::infinity();
  const std::string number = lower.substr(0, lower.find_first_of("smh"));
  const std::string unit = lower.substr(number.size());
  const double seconds = parse_real(number).value_or(-1);
  if (seconds >= 0 && is_one_of(unit, {"", "s", "m", "min", "h"})) {
    return seconds * (unit == "h" ? 3600 : unit.starts_with('m') ? 60 : 1);
  }
  throw InputError(std::string(name) + " takes a time such as 2.5, 90s, 10m or 2h, or never, not " +
                   excerpt(text));
}

std::uint64_t WholeNumber::operator()(std::string_view name, const std::string& text) const {
  const std::optional<std::uint64_t> number = parse_number(text);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError(std::string(name) + " takes a whole number from " + std::to_string(least) +
                   (most == UINT64_MAX ? " up" : " to " + std::to_string(most)) + ", not " +
                   excerpt(text));
}

}  // namespace tilebase::cli

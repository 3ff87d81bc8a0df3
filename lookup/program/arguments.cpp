#include "lookup/program/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "lookup/program/man_page.hpp"
#include "lookup/program/program.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

std::string_view long_name(const Option& option) {
  return option.names.substr(0, option.names.find(','));
}

bool is_option(std::string_view argument) {
  if (argument.starts_with("--")) return argument.size() > 2 && is_letter(argument[2]);
  return argument.size() >= 2 && argument[0] == '-' && is_letter(argument[1]);
}

// Sets the words apart, and returns the options backwards, as CLI11 wants them.
std::vector<std::string> take_options(const CLI::App& app, std::span<char*> arguments,
                                      std::vector<std::string>& words) {
  std::vector<std::string> options;
  bool options_ended = false;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const std::string argument = arguments[at];
    if (!options_ended && argument == "--") {
      options_ended = true;
    } else if (options_ended || !is_option(argument)) {
      words.push_back(argument);
    } else {
      options.push_back(argument);
      const CLI::Option* option = app.get_option_no_throw(argument);
      if (option == nullptr || option->get_items_expected_min() == 0) continue;
      // An optional value is a list of some kind, and so is told from a word by its separators.
      if (option->get_type_name().starts_with('[') &&
          (at + 1 == arguments.size() || is_option(arguments[at + 1]) ||
           std::strpbrk(arguments[at + 1], "/-+,") == nullptr)) {
        options.emplace_back();
        continue;
      }
      if (++at == arguments.size() || *arguments[at] == '\0' || is_option(arguments[at])) {
        throw InputError(argument + " needs a value; see --help");
      }
      options.emplace_back(arguments[at]);
    }
  }
  std::reverse(options.begin(), options.end());
  return options;
}

}  // namespace

std::optional<Arguments> Arguments::parse(const Syntax& syntax, std::span<char*> command_line) {
  CLI::App app("", std::string(syntax.program));
  app.set_help_flag("-h,--help", "print this help");
  app.set_version_flag("--version", std::string(syntax.program) + " " TILEBASE_VERSION,
                       "print the version");
  const CLI::Option* man = app.add_flag("--man")->group("");
  app.allow_extras();
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  std::vector<const CLI::Option*> known;
  for (const Option& option : syntax.options) {
    const std::string names(option.names);
    const std::string help(option.help);
    known.push_back(
        option.value.empty()
            ? app.add_flag(names, help)->disable_flag_override()
            : app.add_option(names, CLI::callback_t(), help)->type_name(std::string(option.value)));
  }
  Arguments arguments;
  try {
    app.parse(take_options(app, command_line.subspan(1), arguments.words_));
  } catch (const CLI::CallForHelp&) {
    CLI::Formatter formatter;
    formatter.column_width(24);
    print(std::string(syntax.usage) + formatter.make_groups(&app, CLI::AppFormatMode::Normal));
    return std::nullopt;
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + "\n");
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "; see --help");
  }
  if (man->count() > 0) {
    print(man_page(syntax));
    return std::nullopt;
  }
  if (app.remaining_size() > 0) {
    throw InputError("there is no option " + excerpt(app.remaining().front()) + "; see --help");
  }
  for (std::size_t at = 0; at < known.size(); ++at) {
    for (const std::string& value : known[at]->results()) {
      arguments.values_.emplace_back(long_name(syntax.options[at]), value);
    }
  }
  return arguments;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  const std::vector<std::string> values = texts(name);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::vector<std::string> Arguments::texts(std::string_view name) const {
  std::vector<std::string> values;
  for (const auto& [option, value] : values_) {
    if (option == name) values.push_back(value);
  }
  return values;
}

std::optional<std::uint64_t> Arguments::number(std::string_view name, std::uint64_t least,
                                               std::uint64_t most) const {
  const std::optional<std::string> value = text(name);
  if (!value) return std::nullopt;
  const std::optional<std::uint64_t> number = parse_number(*value);
  if (number && *number >= least && *number <= most) return number;
  throw InputError(std::string(name) + " takes a whole number from " + std::to_string(least) +
                   (most == UINT64_MAX ? " up" : " to " + std::to_string(most)) + ", not " +
                   excerpt(*value));
}

std::optional<double> Arguments::seconds(std::string_view name) const {
  const std::optional<std::string> value = text(name);
  if (!value) return std::nullopt;
  const std::string lower = lower_case(*value);
  if (lower == "never") return std::numeric_limits<double>::infinity();
  double number = -1;
  const char* end = lower.data() + lower.size();
  const std::string_view unit(std::from_chars(lower.data(), end, number).ptr, end);
  if (number >= 0 && std::isfinite(number)) {
    if (unit.empty() || unit == "s") return number;
    if (unit == "m" || unit == "min") return number * 60;
    if (unit == "h") return number * 3600;
  }
  throw InputError(std::string(name) + " takes a time such as 2.5, 90s, 10m or 2h, or never, not " +
                   excerpt(*value));
}

void Arguments::forbid(std::initializer_list<std::string_view> names,
                       std::string_view context) const {
  for (const std::string_view name : names) {
    if (!has(name)) continue;
    throw InputError(std::string(name) + " does not go with " + std::string(context) +
                     "; leave it out");
  }
}

Rules Arguments::rules() const {
  return choice<Rules>("--rules", rules_names).value_or(Rules::single);
}

int Arguments::threads() const {
  return static_cast<int>(number("--threads", 1, 1024).value_or(0));
}

std::filesystem::path Arguments::tables_folder() const {
  const std::optional<std::string> named = text("--tables");
  return named ? std::filesystem::path(*named) : default_table_folder();
}

CatalogOptions Arguments::catalog() const {
  if (has("--table")) forbid({"--tables"}, "--table");
  CatalogOptions options{.folder = tables_folder(), .file = text("--table").value_or("")};
  if (std::error_code absent; has("--tables") && !is_directory(options.folder, absent)) {
    print_aside("note: there is no folder " + options.folder.string() +
                ", so only the built-in tables are used; check --tables\n");
  }
  return options;
}

Board Arguments::goal_for(Shape shape) const {
  return goal_board(parse_goal(text("--goal").value_or("standard"), {shape}), shape);
}

int run_command_line(const Syntax& syntax, std::span<char*> command_line,
                     int (*run)(const Arguments&)) {
  return run_program(syntax.program, [&] {
    const std::optional<Arguments> arguments = Arguments::parse(syntax, command_line);
    return arguments ? run(*arguments) : exit_done;
  });
}

}  // namespace tilebase::cli

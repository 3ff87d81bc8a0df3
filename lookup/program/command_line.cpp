#include "lookup/program/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <limits>

#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

bool is_option(std::string_view argument) {
  if (argument.starts_with("--")) return argument.size() > 2 && is_letter(argument[2]);
  return argument.size() >= 2 && argument[0] == '-' && is_letter(argument[1]);
}

// Sets the words apart, since a board may start with -, and returns the options backwards, as CLI11
// wants them.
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
      const std::string_view next = at + 1 < arguments.size() ? arguments[at + 1] : "";
      // An optional value is a list of some kind, and so is told from a word by its separators.
      if (option->get_type_name().starts_with('[') && (is_option(next) || !has_any(next, "/-+,"))) {
        options.emplace_back();
        continue;
      }
      if (next.empty() || is_option(next))
        throw InputError(argument + " needs a value; see --help");
      options.emplace_back(arguments[++at]);
    }
  }
  std::reverse(options.begin(), options.end());
  return options;
}

std::string help_line(const CLI::Option& option) {
  constexpr std::size_t column = 24;
  std::string line = "  " + option.get_name(false, true);
  replace_all(line, ",", ", ");
  if (option.get_items_expected_min() > 0) line += " " + option.get_type_name();
  line.resize(std::max(column, line.size() + 2), ' ');
  return line + option.get_description() + "\n";
}

// The installed page is help2man's. This one needs nothing but the program.
std::string as_manual_page(const Usage& usage, std::string help) {
  replace_all(help, "\\", "\\e");
  replace_all(help, "-", "\\-");
  replace_all(help, "'", "\\(aq");
  const std::string name(usage.program);
  return ".TH " + name + " 1 \"\" \"tilebase " TILEBASE_VERSION "\"\n.SH NAME\n" + name + " \\- " +
         std::string(usage.summary) + "\n.SH SYNOPSIS\n.nf\n" + help + ".fi\n";
}

}  // namespace

CommandLine::CommandLine(const Usage& usage) : usage_(usage), app_(std::make_unique<CLI::App>()) {
  app_->set_help_flag();
  app_->allow_extras();
}

CommandLine::~CommandLine() = default;

bool CommandLine::parse(std::span<char*> command_line) {
  std::vector<std::string> options = take_options(*app_, command_line.subspan(1), words_);
  const auto asks = [&](std::string_view name) { return is_one_of(name, options); };
  const std::string reply = asks("--help-all")             ? help(Page::all)
                            : asks("--help") || asks("-h") ? help(Page::first)
                            : asks("--man")                ? as_manual_page(usage_, help(Page::all))
                            : asks("--version")
                                ? std::string(usage_.program) + " " TILEBASE_VERSION "\n"
                                : "";
  print(reply);
  if (!reply.empty()) return false;
  try {
    app_->parse(options);
  } catch (const CLI::ParseError& error) {
    throw InputError(printable(error.what()) + "; see --help");
  }
  if (app_->remaining_size() == 0) return true;
  throw InputError("there is no option " + excerpt(app_->remaining().front()) + "; see --help-all");
}

std::string CommandLine::help(Page page) const {
  const bool all = page == Page::all;
  std::string text = std::string(usage_.summary) + "\n\nUsage:\n" + std::string(usage_.commands) +
                     std::string(all ? usage_.more_commands : "") + "\nOptions:\n";
  for (const CLI::Option* option : app_->get_options()) {
    if (all || option->get_group() == "first") text += help_line(*option);
  }
  text += all ? R"(  -h, --help            print the common options
  --man                 print this help as a manual page
  --version             print the version
)"
              : "";
  text += "  --help-all            print every command and option\n";
  return text + "\nExamples:\n" + std::string(usage_.examples) +
         (all ? "\n" + std::string(usage_.notes) : "");
}

Flag::Flag(CommandLine& line, const OptionHelp& help, std::function<void(const std::string&)> take)
    : name_(help.names.substr(0, help.names.find(','))) {
  CLI::Option* option = take
                            ? line.app_->add_option(std::string(help.names))->take_all()
                            : line.app_->add_flag(std::string(help.names))->disable_flag_override();
  option->description(std::string(help.help))->type_name(std::string(help.placeholder));
  option->group(help.page == Page::first ? "first" : "all");
  option->each([this, take = std::move(take)](const std::string& text) {
    given_ = true;
    if (take) take(text);
  });
}

std::string as_text(std::string_view /*name*/, const std::string& text) { return text; }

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

Parser<std::uint64_t> whole_number(std::uint64_t least, std::uint64_t most) {
  return [least, most](std::string_view name, const std::string& text) {
    const std::optional<std::uint64_t> number = parse_number(text);
    if (number && *number >= least && *number <= most) return *number;
    throw InputError(std::string(name) + " takes a whole number from " + std::to_string(least) +
                     (most == UINT64_MAX ? " up" : " to " + std::to_string(most)) + ", not " +
                     excerpt(text));
  };
}

void forbid(std::initializer_list<std::reference_wrapper<const Flag>> options,
            std::string_view context) {
  for (const Flag& option : options) {
    if (!option) continue;
    throw InputError(std::string(option.name()) + " does not go with " + std::string(context) +
                     "; leave it out");
  }
}

}  // namespace tilebase::cli

// A program's options are one table, which CLI11 parses and the help is printed from. Only
// command_line.cpp includes CLI11, since it takes longer to compile than any file of ours.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/lookup/notation.hpp"

namespace tilebase::cli {

struct Usage {
  std::string_view program;
  std::string_view summary;       // one line
  std::string_view introduction;  // these three are on the first page of help
  std::string_view forms;         // "  PROGRAM WORDS   what it does" lines
  std::string_view examples;
  std::string_view more_forms;  // these two are only under --help-all
  std::string_view details;
  std::string_view commands;       // the words that may come first, with spaces between
  std::string_view usual_command;  // what Terms call it if none of them does
};

// Where an option's value goes. `store` throws InputError for a bad one.
struct Target {
  std::function<void(std::string_view name, const std::string& text)> store;
  bool repeats = false;
};

// When an option may be given: only_for("make").needing("--plan"). A list has spaces in it.
struct Terms {
  constexpr Terms common() const { return {true, commands, needs, excludes}; }
  constexpr Terms needing(std::string_view names) const {
    return {is_common, commands, names, excludes};
  }
  constexpr Terms excluding(std::string_view names) const {
    return {is_common, commands, needs, names};
  }

  bool is_common = false;       // so on the first page of help
  std::string_view commands{};  // that take it; empty for all
  std::string_view needs{};
  std::string_view excludes{};
};

constexpr Terms only_for(std::string_view commands) { return {.commands = commands}; }

struct Option {
  std::string_view form;  // "--json", "--output,-o FILE", or "--patterns [PARTITION]" if optional
  std::string_view help;
  Target target;
  Terms terms{};
};

// All that is not an option.
struct Arguments {
  std::string command;
  std::vector<std::string> words;  // after it
};

// Stores each option that is given. Returns nothing if it has printed help or the version instead.
// Throws InputError for an option that is unknown, repeated, or against its terms.
std::optional<Arguments> parse_command_line(const Usage& usage, std::span<const Option> options,
                                            std::span<char*> command_line);

// A process has one command line, and the next three are about it once it is parsed.

// Throws InputError if any of these options was given, since it does not go with `context`.
void refuse_options(std::string_view names, std::string_view context);

// What someone who adds this option must take away: "--layout full", or nothing. Absent if the
// command has no such option.
std::optional<std::string> displaced_by(std::string_view name);

// How to run another of our programs: by its path, if this one was run so.
std::string command_for(std::string_view program);

inline Target into(bool& flag) {
  return {[&flag](std::string_view, const std::string&) { flag = true; }};
}

// `parse` takes the option's name, for its error, and then the text; or the text alone.
template <class Parse>
auto parsed(const Parse& parse, std::string_view name, const std::string& text) {
  if constexpr (std::is_invocable_v<Parse, std::string_view, std::string>) {
    return parse(name, text);
  } else {
    return parse(text);
  }
}

template <class Value, class Parse>
Target into(std::optional<Value>& value, Parse parse) {
  return {[&value, parse](std::string_view name, const std::string& text) {
    value = parsed(parse, name, text);
  }};
}

template <class Value, class Parse>
Target into(std::vector<Value>& values, Parse parse) {
  return {[&values, parse](std::string_view name, const std::string& text) {
            values.push_back(parsed(parse, name, text));
          },
          true};
}

// CLI11's own conversions would read 010 as 8, and wrap -1 into an unsigned number.
inline std::string as_text(const std::string& text) { return text; }
double as_seconds(std::string_view name, const std::string& text);  // infinite for "never"

struct WholeNumber {
  std::uint64_t operator()(std::string_view name, const std::string& text) const;

  std::uint64_t least;
  std::uint64_t most = UINT64_MAX;
};

// The value's place among the names.
template <class Enum>
struct OneOf {
  Enum operator()(std::string_view name, const std::string& text) const {
    return choice_of<Enum>(name, text, names);
  }

  std::span<const std::string_view> names;
};

}  // namespace tilebase::cli

// Options that are bound to typed values through CLI11, which only command_line.cpp compiles.
//
// A program declares its options as the members of a struct, in the order of its help:
//
//     struct Options : CommandLine {
//       using CommandLine::CommandLine;
//       Flag json{*this, {"--json", "", "print JSON", Page::first}};
//       Option<std::uint64_t> count{*this, {"--count", "N", "how many"}, whole_number(1)};
//     };
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilebase/lookup/notation.hpp"

namespace CLI {
class App;
}

namespace tilebase::cli {

struct Usage {
  std::string_view program;
  std::string_view summary;        // one line
  std::string_view commands;       // on the first page: "  PROGRAM WORDS   what it does" lines
  std::string_view examples;       // on the first page, after its options
  std::string_view more_commands;  // these two are only under --help-all
  std::string_view notes;
};

// Whether --help shows an option, or only --help-all.
enum class Page : std::uint8_t { first, all };

struct OptionHelp {
  std::string_view names;        // "--output,-o"
  std::string_view placeholder;  // empty for a flag, and [IN BRACKETS] if the value is optional
  std::string_view help;
  Page page = Page::all;
};

class CommandLine {
 public:
  explicit CommandLine(const Usage& usage);
  CommandLine(const CommandLine&) = delete;
  CommandLine& operator=(const CommandLine&) = delete;
  ~CommandLine();

  // Sets the options. False if it has printed help, the manual page or the version instead. Throws
  // InputError for an unknown option or a bad value.
  bool parse(std::span<char*> command_line);

  // All that is not an option.
  const std::vector<std::string>& words() const { return words_; }

 private:
  friend class Flag;

  std::string help(Page page) const;

  Usage usage_;
  std::unique_ptr<CLI::App> app_;
  std::vector<std::string> words_;
};

// True if it was given.
class Flag {
 public:
  Flag(CommandLine& line, const OptionHelp& help) : Flag(line, help, nullptr) {}
  Flag(const Flag&) = delete;
  Flag& operator=(const Flag&) = delete;

  explicit operator bool() const { return given_; }
  std::string_view name() const { return name_; }

 protected:
  Flag(CommandLine& line, const OptionHelp& help, std::function<void(const std::string&)> take);

 private:
  std::string_view name_;
  bool given_ = false;
};

// Makes a value from its text. It gets the option's name, for the InputError that it may throw.
template <class Value>
using Parser = std::function<Value(std::string_view name, const std::string& text)>;

// Of one that is repeated, the last value counts, unless the program asks for all.
template <class Value>
class Option : public Flag {
 public:
  Option(CommandLine& line, const OptionHelp& help, Parser<Value> parse)
      : Flag(line, help,
             [this, parse](const std::string& text) { all_.push_back(parse(name(), text)); }) {}

  const std::vector<Value>& all() const { return all_; }
  const Value& operator*() const { return all_.at(all_.size() - 1); }
  std::optional<Value> value() const { return all_.empty() ? std::nullopt : std::optional(**this); }
  Value value_or(Value otherwise) const { return value().value_or(std::move(otherwise)); }

 private:
  std::vector<Value> all_;
};

// CLI11's own conversions would read 010 as 8, and wrap -1 into an unsigned number.
std::string as_text(std::string_view name, const std::string& text);
double as_seconds(std::string_view name, const std::string& text);  // infinite for "never"
Parser<std::uint64_t> whole_number(std::uint64_t least, std::uint64_t most = UINT64_MAX);

// The value's place among `names`, which must outlive the option.
template <class Enum>
Parser<Enum> one_of(std::span<const std::string_view> names) {
  return [names](std::string_view name, const std::string& text) {
    return choice_of<Enum>(name, text, names);
  };
}

template <class Value>
Parser<Value> parsed_by(Value (*parse)(std::string_view)) {
  return [parse](std::string_view /*name*/, const std::string& text) { return parse(text); };
}

// Refuses any of these options, which do not go with `context`.
void forbid(std::initializer_list<std::reference_wrapper<const Flag>> options,
            std::string_view context);

}  // namespace tilebase::cli

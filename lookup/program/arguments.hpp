// The command line, over CLI11. Values stay text until a program asks for them, since CLI11 would
// read 010 as 8, split [1,2,3] into a list, and take a board that starts with - for an option.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lookup/table/block_reader.hpp"
#include "lookup/table/folder.hpp"
#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/catalog.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase::cli {

struct Option {
  std::string_view names;  // "--output,-o"
  std::string_view
      value;  // its placeholder in the help: empty for a flag, [IN BRACKETS] if optional
  std::string_view help;
};

inline constexpr Option goal_option{"--goal", "GOAL",
                                    "a board, or standard (the default), blank-first or spiral"};
inline constexpr Option rules_option{"--rules", "RULES", "single (the default), multi or diagonal"};
inline constexpr Option threads_option{"--threads", "N", "threads to use (default: one a core)"};
inline constexpr Option table_option{"--table", "FILE", "use this table and no other"};
inline constexpr Option tables_option{
    "--tables", "DIR", "where tables live (default: $TILEBASE_TABLES, or ~/.local/share/tilebase)"};
inline constexpr Option json_option{"--json", "", "print JSON, one object a line"};

struct Syntax {
  std::string_view program;
  std::string_view usage;
  std::vector<Option> options;
};

// Each accessor throws InputError for a value that it cannot take.
class Arguments {
 public:
  // Nothing if the command line asked for --help, --man or --version, which is then printed.
  static std::optional<Arguments> parse(const Syntax& syntax, std::span<char*> command_line);

  // All that is not an option.
  const std::vector<std::string>& words() const { return words_; }

  bool has(std::string_view name) const { return text(name).has_value(); }
  std::optional<std::string> text(std::string_view name) const;  // the last, if it is repeated
  std::vector<std::string> texts(std::string_view name) const;
  std::optional<std::uint64_t> number(std::string_view name, std::uint64_t least,
                                      std::uint64_t most = UINT64_MAX) const;
  std::optional<double> seconds(std::string_view name) const;  // infinite for "never"

  // The value's place among `names`, as an enumerator.
  template <class Enum>
  std::optional<Enum> choice(std::string_view name, std::span<const std::string_view> names) const {
    const std::optional<std::string> value = text(name);
    return value ? std::optional(choice_of<Enum>(name, *value, names)) : std::nullopt;
  }

  // The same for every value of a repeated option.
  template <class Enum>
  std::vector<Enum> choices(std::string_view name, std::span<const std::string_view> names) const {
    std::vector<Enum> chosen;
    for (const std::string& value : texts(name)) {
      chosen.push_back(choice_of<Enum>(name, value, names));
    }
    return chosen;
  }

  // Refuses any of these options, which do not go with `context`.
  void forbid(std::initializer_list<std::string_view> names, std::string_view context) const;

  Rules rules() const;
  int threads() const;                          // 0 if not given
  std::filesystem::path tables_folder() const;  // which need not exist yet

  // For reading tables. Each call prints a note if --tables names no folder.
  CatalogOptions catalog() const;

  // The --goal of a program that is given a shape.
  Board goal_for(Shape shape) const;

 private:
  std::vector<std::string> words_;
  std::vector<std::pair<std::string_view, std::string>> values_;
};

// A whole program: parses the command line, runs it, and returns the exit code.
int run_command_line(const Syntax& syntax, std::span<char*> command_line,
                     int (*run)(const Arguments&));

}  // namespace tilebase::cli

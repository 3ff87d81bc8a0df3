// The options that several programs have, so that each means the same in all.
#pragma once

#include "lookup/program/command_line.hpp"
#include "lookup/records/record.hpp"
#include "tilebase/lookup/catalog.hpp"

namespace tilebase::cli {

inline constexpr OneOf<Rules> as_rules{rules_names};

Option goal_option(Target target, Terms terms);
Option rules_option(Target target, Terms terms);
Option lock_option(std::optional<std::vector<Tile>>& tiles, Terms terms);
Option json_option(bool& json, Terms terms);
Option threads_option(std::optional<int>& threads, Terms terms);
Option tables_option(std::optional<std::string>& folder, Terms terms);

// Throws InputError if the path ends as some known kind of file does, and that ending is not among
// those `written`, such as ".csv .json". Any other name is the user's own affair.
void refuse_misleading_ending(std::string_view path, std::string_view written);

// It runs the tilebase-gen beside this program, or else the one on the PATH.
extern const TableProvider run_generator;

// For a program that reads tables.
struct CatalogChoice {
  void add_options(std::vector<Option>& options, Terms terms);

  // Its warnings go to standard error, once each.
  CatalogOptions options(const TableProvider& provider = run_generator) const;

  std::optional<std::string> table;
  std::optional<std::string> tables;
  bool no_generate = false;
};

// For a program that reads boards.
struct ReadingChoice {
  void add_options(std::vector<Option>& options, Terms terms);

  ReadOptions options() const;

  std::vector<FieldChoice> fields;
  std::optional<std::string> blank;
  bool column_major = false;
};

}  // namespace tilebase::cli

// The options that several programs have, so that each means the same in all.
#pragma once

#include "lookup/program/command_line.hpp"
#include "lookup/program/provider.hpp"
#include "lookup/records/record.hpp"
#include "tilebase/lookup/catalog.hpp"

namespace tilebase::cli {

Option<std::string> goal_option(CommandLine& line, Page page = Page::first);
Option<Rules> rules_option(CommandLine& line, Page page = Page::first);
Flag json_option(CommandLine& line, Page page = Page::first);
Option<int> threads_option(CommandLine& line);
Option<std::string> tables_option(CommandLine& line);

// Scripts give --tables to every command, and release 0.1 took it, so it is not refused.
void note_unused(const Flag& tables, std::string_view context);

// For a program that reads tables.
struct CatalogChoice {
  explicit CatalogChoice(CommandLine& line);

  // Prints a note if --tables names no folder.
  CatalogOptions options(const TableProvider& provider = run_generator) const;

  Option<std::string> table;
  Option<std::string> tables;
  Flag no_generate;
};

// For a program that reads boards.
struct ReadingChoice {
  explicit ReadingChoice(CommandLine& line);

  ReadOptions options() const;

  Option<FieldChoice> field;
  Option<std::string> blank;
  Flag column_major;
};

}  // namespace tilebase::cli

#include "lookup/program/common_options.hpp"

#include "lookup/program/program.hpp"

namespace tilebase::cli {

Option<std::string> goal_option(CommandLine& line, Page page) {
  return {line,
          {"--goal", "GOAL",
           "standard (default), blank-first, spiral, row, column, fringe or a board", page},
          as_text};
}

Option<Rules> rules_option(CommandLine& line, Page page) {
  return {line,
          {"--rules", "RULES", "single (the default), multi or diagonal", page},
          one_of<Rules>(rules_names)};
}

Flag json_option(CommandLine& line, Page page) {
  return {line, {"--json", "", "print JSON, one object a line", page}};
}

Option<int> threads_option(CommandLine& line) {
  return {line,
          {"--threads", "N", "the most threads to use (default: one a core)"},
          whole_number(1, 1024)};
}

Option<std::string> tables_option(CommandLine& line) {
  return {line,
          {"--tables", "DIR",
           "where tables live (default: $TILEBASE_TABLES, or ~/.local/share/tilebase)"},
          as_text};
}

void note_unused(const Flag& tables, std::string_view context) {
  if (tables) print_note({"--tables has no effect with " + std::string(context), "leave it out"});
}

CatalogChoice::CatalogChoice(CommandLine& line)
    : table(line, {"--table", "FILE", "use this table and no other"}, as_text),
      tables(tables_option(line)),
      no_generate(line, {"--no-generate", "",
                         "make no table for a long search; so does TILEBASE_GENERATE=0"}) {}

CatalogOptions CatalogChoice::options(const TableProvider& provider) const {
  if (table) note_unused(tables, "--table");
  if (std::error_code absent; !table && tables && !std::filesystem::is_directory(*tables, absent)) {
    print_note({"there is no folder " + *tables + ", so only the built-in tables are at hand",
                "check --tables"});
  }
  return {.folder = tables.value_or(default_table_folder()),
          .file = table.value_or(""),
          .provider = no_generate ? nullptr : provider};
}

ReadingChoice::ReadingChoice(CommandLine& line)
    : field(line,
            {"--field", "ROLE=NAME",
             "that column or key is the board, goal, answer, value, rules, shape or id, or one to "
             "ignore"},
            parsed_by(parse_field_choice)),
      blank(line,
            {"--blank", "SYMBOL", "this stands for the blank; a board of letters has A for 1"},
            parsed_by(parse_blank)),
      column_major(line, {"--column-major", "", "flat boards are listed column by column"}) {}

ReadOptions ReadingChoice::options() const {
  return {.style = {.blank = blank.value_or(""), .column_major = static_cast<bool>(column_major)},
          .fields = field.all()};
}

}  // namespace tilebase::cli

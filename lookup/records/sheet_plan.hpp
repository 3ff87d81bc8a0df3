// Whether some lines are the top of a sheet, and if so where its header and its fields are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lookup/records/csv.hpp"
#include "lookup/records/fields.hpp"

namespace tilebase {

struct SheetHeader {
  char delimiter = ',';
  bool states_delimiter = false;  // in a line "sep=;"
  CsvCells titles{};              // the columns' numbers, if the sheet has none
};

// Where a field is: in one column, or in one for each cell.
struct Columns {
  std::string text_in(const CsvCells& cells) const;

  std::vector<std::size_t> places;
  std::size_t per_row = 1;  // if the titles number the board's rows too: r1c1, r1c2
};

struct SheetPlan {
  // The field in the role of the board, or else those of unknown name that hold the largest boards.
  std::vector<std::size_t> board_fields() const;

  bool names_board() const { return first_with(fields, Role::board) != nullptr; }
  std::optional<CsvRow> read_row(LineReader& lines) const;

  BoardStyle style;
  Names names;
  SheetHeader header{};
  bool is_titled = false;
  std::uint64_t first_line = 0;    // of the header, or of the first row
  std::vector<Field> fields{};     // with their values in the sample
  std::vector<Columns> columns{};  // of each field
};

std::optional<SheetPlan> plan_sheet(const Lines& sample, const ReadOptions& options);

// Whether the line has cells 0,1,2... or 1,2,3..., as both a header and a board may.
bool counts_up(const Line& line);

}  // namespace tilebase

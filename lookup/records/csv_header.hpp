// Whether some lines are the top of a CSV file, and if so where its header and its fields are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lookup/records/csv.hpp"
#include "lookup/records/fields.hpp"

namespace tilebase {

// Where a field is: in one column, or in one for each cell.
struct Columns {
  std::string text_in(const CsvCells& cells) const;

  std::vector<std::size_t> places;
  std::size_t per_row = 1;  // if the header numbers the board's rows too: r1c1, r1c2
};

struct CsvLayout {
  void fill(const CsvCells& cells);

  std::uint64_t line = 0;  // of the header, or else of the first row
  bool has_header = true;
  char delimiter = ',';
  CsvCells names{};                // of the columns: their numbers, if there is no header
  std::vector<Field> fields{};     // with their values in the first row that has a board
  std::vector<Columns> columns{};  // of each field
};

// Looks from so many lines ahead to the first that has a board, and drops none. `stated` is the
// delimiter of a line "sep=;", or empty.
std::optional<CsvLayout> find_csv_layout(LineReader& lines, std::size_t ahead,
                                         std::string_view stated, const ReadOptions& options,
                                         Names& names);

// Whether the line has cells 0,1,2... or 1,2,3..., as both a header and a board may.
bool counts_up(LineReader& lines);

}  // namespace tilebase

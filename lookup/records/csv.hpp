// Rows of a CSV file, in and out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lookup/records/lines.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {

using CsvCells = std::vector<std::string>;

// Enough for a column for each cell of the largest start and goal.
inline constexpr std::size_t max_columns = 25'000;

struct CsvRow {
  std::size_t filled() const;

  std::uint64_t line = 0;
  CsvCells cells{};  // none for an empty row or a comment
  std::string fault{};
  std::size_t lines = 1;
};

// The row that begins so many lines ahead, which must be there. A quoted cell may span lines, but a
// row never takes two with a board in the same place. A space as the delimiter stands for any
// number.
CsvRow peek_csv_row(LineReader& lines, std::size_t ahead, char delimiter, const BoardStyle& style);

// Takes the next row that has anything, which is faulty if it has more than `width` cells.
std::optional<CsvRow> take_csv_row(LineReader& lines, char delimiter, const BoardStyle& style,
                                   std::size_t width);

// Whether the next row has begun to arrive, or the end has. It drops empty lines.
bool has_row_arrived(LineReader& lines);

// A cell that a spreadsheet would run as a formula gets an apostrophe in front, which reading takes
// off.
void append_csv_row(const CsvCells& cells, char delimiter, std::string& out);

}  // namespace tilebase

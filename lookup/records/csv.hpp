// Rows of a spreadsheet, in and out.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lookup/records/lines.hpp"

namespace tilebase {

using CsvCells = std::vector<std::string>;

struct CsvRow {
  std::uint64_t line = 0;
  CsvCells cells{};
  std::string fault{};
};

using RowTest = std::function<bool(const CsvCells&)>;

// The next row that is neither empty nor a comment. A quoted cell may span lines, but a row never
// takes two that each `have_board`. A space as the delimiter stands for any number of them.
std::optional<CsvRow> read_csv_row(LineReader& lines, char delimiter, std::string_view blank,
                                   const RowTest& have_board);

// A cell that a spreadsheet would run as a formula gets an apostrophe in front.
void append_csv_row(const CsvCells& cells, char delimiter, std::string& out);

}  // namespace tilebase

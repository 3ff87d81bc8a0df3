// Rows of a spreadsheet, in and out.
#pragma once

#include <cstdint>
#include <optional>

#include <string>
#include <string_view>
#include <vector>

#include "tilebase/lookup/text/labels.hpp"
#include "tilebase/lookup/text/lines.hpp"

namespace tilebase {

using CsvCells = std::vector<std::string>;

struct CsvRow {
  std::uint64_t line = 0;
  CsvCells cells{};
  std::string error{};
};

// The commonest of comma, semicolon and tab outside quotes.
char csv_delimiter(std::string_view line);

// Nothing if a quote is still open at the end.
std::optional<CsvCells> split_csv(std::string_view text, char delimiter);

// The next row that is neither empty nor a comment. A quoted cell may span lines.
std::optional<CsvRow> read_csv_row(LineReader& lines, char delimiter);

// The column whose title best names that.
std::optional<std::size_t> find_column(const CsvCells& header, Label label);

// A cell that a spreadsheet would run as a formula gets an apostrophe in front.
void append_csv_row(const CsvCells& cells, char delimiter, std::string& out);

}  // namespace tilebase

#include "lookup/records/csv.hpp"

#include <algorithm>

#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// Enough for a 100x100 board in a box.
constexpr std::size_t max_lines_in_row = 256;

bool is_formula(std::string_view cell) {
  const std::string plain = folded(cell);
  const std::string_view text = trimmed(plain);
  const bool negative =
      text.size() > 1 && text[0] == '-' && has_only(text.substr(1), "0123456789.");
  return has_any(cell.substr(0, 1), "\t\r") || (has_any(text.substr(0, 1), "=+-@") && !negative);
}

// Adds a line to the cells, the last of which goes on. Returns whether a quote is then open.
bool split_line(std::string_view text, char delimiter, bool in_quotes, CsvCells& cells) {
  bool fresh = !in_quotes;  // nothing but spaces so far in this cell
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (in_quotes && c == '"') {
      in_quotes = at + 1 < text.size() && text[at + 1] == '"';
      if (in_quotes) cells.back() += text[++at];
    } else if (!in_quotes && c == delimiter) {
      if (delimiter != ' ' || !fresh) cells.emplace_back();
      fresh = true;
    } else if (fresh && c == '"') {
      cells.back().clear();
      in_quotes = true;
      fresh = false;
    } else {
      cells.back() += c;
      fresh = fresh && c == ' ';
    }
  }
  return in_quotes;
}

bool is_row_with_board(std::string_view text, char delimiter, std::string_view blank) {
  CsvCells cells(1);
  split_line(text, delimiter, false, cells);
  const auto is_filled = [](const std::string& cell) { return !has_only(cell, " \""); };
  const auto is_board = [&](const std::string& cell) {
    return cell.size() > 3 && Reading(cell, {{}, {}, std::string(blank)}).is_whole();
  };
  const auto boards = std::count_if(cells.begin(), cells.end(), is_board);
  return boards > 0 && boards < std::count_if(cells.begin(), cells.end(), is_filled);
}

CsvRow take_row(LineReader& lines, char delimiter, std::string_view blank) {
  CsvRow row{lines.peek()->number, {""}, lines.peek()->fault};
  bool open = split_line(lines.peek()->text, delimiter, false, row.cells);
  std::size_t count = 1;
  CsvCells longer = open ? row.cells : CsvCells{};
  for (; open && count < max_lines_in_row && longer.back().size() <= lines.max_line_bytes();
       ++count) {
    const Line* line = lines.peek(count);
    if (line == nullptr || !line->fault.empty() || is_row_with_board(line->text, delimiter, blank))
      break;
    longer.back() += '\n';
    open = split_line(line->text, delimiter, true, longer);
  }
  if (open) row.fault = "a quote is not closed; end the cell with \", or remove the quote";
  if (!open && count > 1) row.cells = std::move(longer);
  lines.drop(open ? 1 : count);
  return row;
}

}  // namespace

std::optional<CsvRow> read_csv_row(LineReader& lines, char delimiter, std::string_view blank) {
  while (lines.peek() != nullptr) {
    CsvRow row = take_row(lines, delimiter, blank);
    const auto filled =
        std::count_if(row.cells.begin(), row.cells.end(),
                      [](const std::string& cell) { return !trimmed(cell).empty(); });
    const std::string& first = row.cells.front();
    const bool comment = (filled == 1 || delimiter == ' ') && is_comment(first) &&
                         (blank.empty() || !first.starts_with(blank));
    if (!row.fault.empty() || (filled > 0 && !comment)) return row;
  }
  return std::nullopt;
}

void append_csv_row(const CsvCells& cells, char delimiter, std::string& out) {
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) out += delimiter;
    // Any delimiter is quoted, since a spreadsheet set for another would split the cell there.
    const bool quote = cell.find_first_of(",;\t\"\r\n") != std::string::npos;
    if (quote) out += '"';
    if (is_formula(cell)) out += '\'';
    for (const char c : cell) out.append(c == '"' ? 2 : 1, c);
    if (quote) out += '"';
  }
  out += '\n';
}

}  // namespace tilebase

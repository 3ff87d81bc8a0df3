#include "lookup/records/csv.hpp"

#include <algorithm>
#include <utility>

#include "lookup/records/fields.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// After a quote that stays open for more lines than this, they are not read again one by one.
constexpr std::size_t max_lines_reread = 256;

bool is_formula(std::string_view cell) {
  if (cell.empty() || is_letter(cell.front()) || is_digit(cell.front())) return false;
  const std::string plain = folded(cell);
  const std::string_view text = trimmed(plain);
  const bool negative =
      text.size() > 1 && text[0] == '-' && has_only(text.substr(1), "0123456789.");
  return has_any(cell.substr(0, 1), "\t\r") || (has_any(text.substr(0, 1), "=+-@") && !negative);
}

// Splits the lines of one row.
struct Splitter {
  void add(std::string_view line) {
    bool is_fresh = !is_open;  // nothing but spaces so far in this cell
    if (is_open) cells.back() += '\n';
    for (std::size_t at = 0; at < line.size() && cells.size() <= max_columns; ++at) {
      const char c = line[at];
      const char next = at + 1 < line.size() ? line[at + 1] : delimiter;
      if (is_open && c == '"') {
        is_open = next == '"';
        if (is_open) cells.back() += line[++at];
        has_stray_quote |= !is_open && next != delimiter && next != ' ';
      } else if (!is_open && c == delimiter) {
        if (delimiter != ' ' || !is_fresh) cells.emplace_back();
        is_fresh = true;
      } else if (is_fresh && c == '"') {
        cells.back().clear();
        is_open = true;
        is_fresh = false;
      } else {
        cells.back() += c;
        is_fresh = is_fresh && c == ' ';
      }
    }
  }

  char delimiter;
  CsvCells cells{""};
  bool is_open = false;          // a quote
  bool has_stray_quote = false;  // it closed in the middle of a cell
};

// Where a line has its board: in that one of so many cells, or in all that hold one tile.
struct BoardPlace {
  std::size_t cells;
  std::size_t column;

  bool operator==(const BoardPlace&) const = default;
};

// Of the line as a row by itself, once any quote that it leaves open is taken out.
std::optional<BoardPlace> place_of_board(std::string_view line, char delimiter,
                                         const BoardStyle& style) {
  Splitter own{delimiter};
  own.add(line);
  if (std::exchange(own.is_open, false)) own.add(std::exchange(own.cells.back(), ""));
  if (CsvRow{.cells = own.cells}.filled() < 2) return std::nullopt;
  std::string tiles;
  for (const std::string& cell : own.cells) tiles += parse_number(cell) ? cell + " " : "";
  const auto board =
      std::ranges::find_if(own.cells, [&](auto& cell) { return holds_board(cell, style); });
  if (board == own.cells.end() && !holds_board(tiles, style)) return std::nullopt;
  return BoardPlace{own.cells.size(), static_cast<std::size_t>(board - own.cells.begin())};
}

// Takes the lines that the row's open quote goes on to.
void close_quote(LineReader& lines, std::size_t ahead, const BoardStyle& style, Splitter& splitter,
                 CsvRow& row) {
  const auto place = place_of_board(lines.peek(ahead)->text, splitter.delimiter, style);
  row.cells = splitter.cells;
  splitter.has_stray_quote = false;
  for (std::size_t bytes = 0; splitter.is_open && bytes <= lines.max_line_bytes(); ++row.lines) {
    const Line* line = lines.peek(ahead + row.lines);
    if (line == nullptr || !line->fault.empty()) break;
    if (place && place == place_of_board(line->text, splitter.delimiter, style)) break;
    splitter.add(line->text);
    bytes += line->text.size() + 1;
  }
  if (!splitter.is_open && !splitter.has_stray_quote) return;
  splitter.cells = std::move(row.cells);
  row.fault = "a quote is not closed; end the cell with \", or remove the quote";
  if (row.lines <= max_lines_reread) row.lines = 1;
}

}  // namespace

std::size_t CsvRow::filled() const {
  return std::ranges::count_if(cells, [](auto& cell) { return !has_only(cell, " \t\r\n\"\x1a"); });
}

CsvRow peek_csv_row(LineReader& lines, std::size_t ahead, char delimiter, const BoardStyle& style) {
  const Line& line = *lines.peek(ahead);
  CsvRow row{.line = line.number, .fault = line.fault};
  Splitter splitter{delimiter};
  splitter.add(line.text);
  if (splitter.is_open) close_quote(lines, ahead, style, splitter, row);
  row.cells = std::move(splitter.cells);
  if (row.cells.size() > max_columns) {
    row.fault = "the row is past the limit of " + counted(max_columns, "column");
    row.cells.resize(1);
  }
  for (std::string& cell : row.cells) {
    if (cell.starts_with('\'') && is_formula(cell.substr(1))) cell.erase(0, 1);
  }
  const std::string& first = row.cells.front();
  const bool is_rule = delimiter == '|' && has_only(line.text, "|-: ");  // in Markdown
  const bool is_remark = is_comment(first) && (delimiter == ' ' || row.filled() == 1) &&
                         (style.blank.empty() || !first.starts_with(style.blank));
  if (row.fault.empty() && (row.filled() == 0 || is_remark || is_rule)) row.cells.clear();
  return row;
}

std::optional<CsvRow> take_csv_row(LineReader& lines, char delimiter, const BoardStyle& style,
                                   std::size_t width) {
  CsvRow row;
  for (; row.cells.empty(); lines.drop(row.lines)) {
    if (lines.peek() == nullptr) return std::nullopt;
    row = peek_csv_row(lines, 0, delimiter, style);
  }
  while (row.cells.size() > width && trimmed(row.cells.back()).empty()) row.cells.pop_back();
  if (row.cells.size() > width && row.fault.empty()) {
    row.fault = "the row has " + counted(row.cells.size(), "cell") + " and the first has " +
                std::to_string(width) + "; put quotes around a cell that holds a " +
                excerpt({&delimiter, 1});
  }
  return row;
}

bool has_row_arrived(LineReader& lines) {
  while (lines.has_arrived(0) && lines.peek() != nullptr && lines.peek()->fault.empty() &&
         is_empty_line(lines.peek()->text)) {
    lines.drop();
  }
  return lines.has_arrived(0);
}

void append_csv_row(const CsvCells& cells, char delimiter, std::string& out) {
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) out += delimiter;
    // Any delimiter is quoted, since a spreadsheet set for another would split the cell there.
    const bool quote = has_any(cell, ",;\t\"\r\n") || contains(cell, {&delimiter, 1});
    if (quote) out += '"';
    if (is_formula(cell)) out += '\'';
    for (const char c : cell) out.append(c == '"' ? 2 : 1, c);
    if (quote) out += '"';
  }
  out += '\n';
}

}  // namespace tilebase

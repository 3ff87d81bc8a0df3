#include "lookup/records/csv.hpp"

#include <algorithm>
#include <utility>

#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// After a quote that stays open for more lines than this, they are not read again one by one.
constexpr std::size_t max_lines_reread = 256;

bool is_formula(std::string_view cell) {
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
    for (std::size_t at = 0; at < line.size(); ++at) {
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

std::ptrdiff_t filled_in(const CsvCells& cells) {
  return std::ranges::count_if(cells, [](auto& cell) { return !has_only(cell, " \t\r\n\""); });
}

// Whether the line is a row by itself, once any quote that it leaves open is taken out.
bool is_own_row(std::string_view line, char delimiter, const RowTest& have_board) {
  Splitter own{delimiter};
  own.add(line);
  if (std::exchange(own.is_open, false)) own.add(std::exchange(own.cells.back(), ""));
  return filled_in(own.cells) > 1 && have_board(own.cells);
}

CsvRow take_row(LineReader& lines, char delimiter, const RowTest& have_board) {
  const Line& first = *lines.peek();
  Splitter splitter{delimiter};
  splitter.add(first.text);
  CsvRow row{first.number, splitter.cells, first.fault};
  std::size_t count = 1;
  if (splitter.is_open) {
    int boards = is_own_row(first.text, delimiter, have_board) ? 1 : 0;
    splitter.has_stray_quote = false;
    for (std::size_t bytes = 0; splitter.is_open && bytes <= lines.max_line_bytes(); ++count) {
      const Line* line = lines.peek(count);
      if (line == nullptr || !line->fault.empty()) break;
      if (is_own_row(line->text, delimiter, have_board) && ++boards > 1) break;
      splitter.add(line->text);
      bytes += line->text.size() + 1;
    }
    if (splitter.is_open || splitter.has_stray_quote) {
      row.fault = "a quote is not closed; end the cell with \", or remove the quote";
      if (count <= max_lines_reread) count = 1;
    } else {
      row.cells = std::move(splitter.cells);
    }
  }
  lines.drop(count);
  return row;
}

}  // namespace

std::optional<CsvRow> read_csv_row(LineReader& lines, char delimiter, std::string_view blank,
                                   const RowTest& have_board) {
  while (const Line* line = lines.peek()) {
    const bool is_rule =
        delimiter == '|' && has_only(line->text, "|-: ");  // under Markdown's titles
    CsvRow row = take_row(lines, delimiter, have_board);
    const std::string& first = row.cells.front();
    const bool is_remark = is_comment(first) && (delimiter == ' ' || filled_in(row.cells) == 1) &&
                           (blank.empty() || !first.starts_with(blank));
    if (!row.fault.empty() || (filled_in(row.cells) > 0 && !is_remark && !is_rule)) return row;
  }
  return std::nullopt;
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

#include "tilebase/lookup/text/csv.hpp"

#include <algorithm>
#include <array>

#include "tilebase/lookup/text/characters.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// Enough for a 100x100 board in a box.
constexpr std::size_t max_lines_in_row = 256;

bool is_formula(std::string_view cell) {
  if (cell.starts_with('\t') || cell.starts_with('\r')) return true;
  const std::string plain = folded(cell);
  const std::string_view text = trimmed(plain);
  if (text.empty() || std::string_view("=+-@").find(text.front()) == std::string_view::npos) {
    return false;
  }
  const bool negative_number = text.front() == '-' && text.size() > 1 &&
                               text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
  return !negative_number;
}

// Takes the lines of one row.
CsvRow take_row(LineReader& lines, char delimiter) {
  CsvRow row{lines.peek()->number};
  std::string text;
  for (std::size_t count = 0; count < max_lines_in_row && text.size() <= max_record_bytes;) {
    const Line* line = lines.peek(count++);
    if (line == nullptr || line->too_long) break;
    text += line->text;
    if (count == 1 || line->text.find('"') != std::string::npos) {
      if (std::optional<CsvCells> cells = split_csv(text, delimiter)) {
        row.cells = std::move(*cells);
        lines.drop(count);
        return row;
      }
    }
    text += '\n';
  }
  const Line& first = *lines.peek();
  row.cells = split_csv(first.text + '"', delimiter).value_or(CsvCells{});
  row.error = first.too_long ? record_too_long() : "a quote is not closed; end the cell with \"";
  lines.drop();
  return row;
}

}  // namespace

char csv_delimiter(std::string_view line) {
  constexpr std::array<char, 3> delimiters{',', ';', '\t'};
  const auto columns = [&](char delimiter) {
    return split_csv(line, delimiter).value_or(CsvCells{}).size();
  };
  return *std::max_element(delimiters.begin(), delimiters.end(),
                           [&](char a, char b) { return columns(a) < columns(b); });
}

std::optional<CsvCells> split_csv(std::string_view text, char delimiter) {
  CsvCells cells(1);
  bool in_quotes = false;
  bool fresh = true;  // nothing but spaces so far in this cell
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (in_quotes && c == '"') {
      in_quotes = at + 1 < text.size() && text[at + 1] == '"';
      if (in_quotes) cells.back() += text[++at];
    } else if (!in_quotes && c == delimiter) {
      cells.emplace_back();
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
  if (in_quotes) return std::nullopt;
  return cells;
}

std::optional<CsvRow> read_csv_row(LineReader& lines, char delimiter) {
  while (lines.peek() != nullptr) {
    CsvRow row = take_row(lines, delimiter);
    const auto filled =
        std::count_if(row.cells.begin(), row.cells.end(),
                      [](const std::string& cell) { return !trimmed(cell).empty(); });
    const bool comment = filled == 1 && is_comment(row.cells.front());
    if (!row.error.empty() || (filled > 0 && !comment)) return row;
  }
  return std::nullopt;
}

std::optional<std::size_t> find_column(const CsvCells& header, Label label) {
  std::optional<std::size_t> best;
  int best_rank = 0;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const LabelMatch match = match_label(header[column]);
    if (match.label != label || (best && match.rank >= best_rank)) continue;
    best = column;
    best_rank = match.rank;
  }
  return best;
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

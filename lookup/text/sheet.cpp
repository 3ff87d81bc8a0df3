#include "tilebase/lookup/text/sheet.hpp"

#include <algorithm>

#include "tilebase/lookup/text/board_reader.hpp"
#include "tilebase/lookup/text/characters.hpp"
#include "tilebase/lookup/text/numbers.hpp"
#include "tilebase/lookup/text/records.hpp"

namespace tilebase {
namespace {

constexpr std::size_t max_lines_above_header = 32;

std::vector<Row> row_of_cells(const CsvCells& cells, std::size_t first, std::size_t count) {
  std::vector<Row> rows(1);
  for (std::size_t column = first; column < first + count; ++column) {
    rows.front().fields.push_back({std::string(trimmed(folded(cells[column])))});
  }
  return rows;
}

// A title is a word, perhaps with a number: "name", "c0".
bool is_title(const std::string& cell) {
  const std::string_view text = trimmed(cell);
  return !text.empty() && (is_letter(text.front()) || !is_ascii(text.front())) &&
         !cell_value(folded(text)) && !is_digit(folded(text).front());
}

// ",0,1,2,3": no title for the index, and then a number for each cell.
bool is_pandas_header(const CsvCells& header) {
  for (std::size_t column = 1; column < header.size(); ++column) {
    if (header[column] != std::to_string(column - 1)) return false;
  }
  return header.size() > 4 && header.front().empty();
}

// A board or a row of one. No header comes after that.
bool is_data(const Line& line) {
  const auto is_bracket = [](char c) { return c == '[' || c == '(' || c == '{'; };
  if (std::count_if(line.text.begin(), line.text.end(), is_bracket) > max_nesting) return true;
  const std::vector<Row> rows = tokenize(line.text);
  const auto is_cell = [](const Field& field) { return cell_value(field.text).has_value(); };
  return !rows.empty() &&
         (looks_like_board(rows) ||
          std::all_of(rows.front().fields.begin(), rows.front().fields.end(), is_cell));
}

// The longest run of titles that differ only in their digits: c0 c1 c2, or r1c1 r1c2.
std::optional<Sheet::Columns> numbered_columns(const CsvCells& header) {
  const auto stem = [&](std::size_t column) {
    std::string title(trimmed(header[column]));
    return std::erase_if(title, is_digit) > 0 ? title : "";
  };
  Sheet::Columns best{0, 0};
  for (std::size_t first = 0, end = 1; first < header.size(); first = end++) {
    while (end < header.size() && !stem(first).empty() && stem(end) == stem(first)) ++end;
    if (end - first > best.board_width) best = {first, end - first};
  }
  return best.board_width >= 4 ? std::optional(best) : std::nullopt;
}

// With titles that say nothing, the first row must show where the board is, beyond doubt.
std::optional<Sheet::Columns> columns_from_data(const CsvCells& cells, std::optional<Shape> shape) {
  if (cells.size() >= 4 && looks_like_board(row_of_cells(cells, 0, cells.size()), shape)) {
    return Sheet::Columns{0, cells.size()};
  }
  std::optional<Sheet::Columns> found;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (cells[column].find_first_of("0123456789") == std::string::npos) continue;
    if (!looks_like_board(tokenize(cells[column]), shape)) continue;
    if (found) return std::nullopt;
    found = Sheet::Columns{column};
  }
  return found;
}

std::optional<Sheet::Columns> columns_of(const CsvCells& header, const Line* next, char delimiter,
                                         std::optional<Shape> shape) {
  if (is_pandas_header(header)) return Sheet::Columns{1, header.size() - 1};
  if (const auto named = find_column(header, Label::start)) return Sheet::Columns{*named};
  const auto titles =
      static_cast<std::size_t>(std::count_if(header.begin(), header.end(), is_title));
  if (titles < 2 || 2 * titles <= header.size()) return std::nullopt;
  if (auto numbered = numbered_columns(header)) return numbered;
  const std::optional<CsvCells> data = next ? split_csv(next->text, delimiter) : std::nullopt;
  if (!data || data->size() != header.size()) return std::nullopt;
  return columns_from_data(*data, shape);
}

}  // namespace

std::unique_ptr<Sheet> Sheet::open(LineReader& lines, std::optional<Shape> shape) {
  for (std::size_t ahead = 0; ahead < max_lines_above_header; ++ahead) {
    const Line* line = ahead == 0 ? lines.peek() : lines.peek_arrived(ahead);
    if (line == nullptr || line->too_long) break;
    const char delimiter = csv_delimiter(line->text);
    CsvCells header = split_csv(line->text, delimiter).value_or(CsvCells{});
    if (!is_pandas_header(header) && is_data(*line)) break;
    std::optional<Columns> columns =
        columns_of(header, lines.peek_arrived(ahead + 1), delimiter, shape);
    if (!columns) continue;
    columns->goal = find_column(header, Label::goal);
    lines.drop(ahead + 1);
    return std::make_unique<Sheet>(lines, shape, delimiter, std::move(header), *columns);
  }
  return nullptr;
}

std::optional<Record> Sheet::next() {
  // With one column there is no delimiter, and a board may be written with commas.
  const char delimiter = header_.size() == 1 ? '\0' : delimiter_;
  std::optional<CsvRow> row = read_csv_row(lines_, delimiter);
  if (!row) return std::nullopt;
  cells_ = std::move(row->cells);
  while (cells_.size() > header_.size() && trimmed(cells_.back()).empty()) cells_.pop_back();
  cells_.resize(std::max(cells_.size(), header_.size()));
  Record record{row->line, {}, {}, row->error};
  try {
    if (record.error.empty()) read_cells(record);
  } catch (const InputError& error) {
    record.error = error.what();
  }
  return record;
}

void Sheet::read_cells(Record& record) const {
  if (cells_.size() > header_.size()) {
    throw InputError("the row has " + counted(cells_.size(), "cell") + " and the header has " +
                     std::to_string(header_.size()) + "; put quotes around a cell that holds a " +
                     excerpt({&delimiter_, 1}));
  }
  Board start =
      columns_.board_width == 1
          ? parse_board(cells_[columns_.board], shape_)
          : board_from_rows(row_of_cells(cells_, columns_.board, columns_.board_width), shape_);
  if (columns_.goal && !trimmed(cells_[*columns_.goal]).empty()) {
    record.goal = parse_goal(cells_[*columns_.goal], shape_, start.shape());
  }
  record.start = std::move(start);
}

}  // namespace tilebase

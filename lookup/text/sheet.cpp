#include "tilebase/lookup/text/sheet.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "tilebase/lookup/text/board_reader.hpp"
#include "tilebase/lookup/text/characters.hpp"
#include "tilebase/lookup/text/numbers.hpp"
#include "tilebase/lookup/text/records.hpp"

namespace tilebase {
namespace {

constexpr std::size_t max_lines_above_header = 32;

Sheet::Span span_of(std::size_t first, std::size_t end) {
  Sheet::Span span(end - first);
  std::iota(span.begin(), span.end(), first);
  return span;
}

std::vector<Row> row_of_cells(const CsvCells& cells, const Sheet::Span& span) {
  std::vector<Row> rows(1);
  for (const std::size_t column : span) {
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

std::vector<std::uint64_t> numbers_in(std::string_view title) {
  std::vector<std::uint64_t> numbers;
  for (std::size_t at = 0; at < title.size(); ++at) {
    if (!is_digit(title[at])) continue;
    if (at == 0 || !is_digit(title[at - 1])) numbers.push_back(0);
    numbers.back() = numbers.back() * 10 + (title[at] - '0');
  }
  return numbers;
}

bool names_goal(std::string stem) {
  std::erase_if(stem, [](char c) { return c == '_' || c == ' '; });
  return lower_case(stem) == "g" || match_label(stem).label == Label::goal;
}

// The most titles that differ only in their digits, in the order of those: c0 c1 c2, or r1c1 r1c2.
Sheet::Span numbered_columns(const CsvCells& header, bool of_goal) {
  std::map<std::string, Sheet::Span> by_stem;
  for (std::size_t column = 0; column < header.size(); ++column) {
    std::string stem(trimmed(header[column]));
    if (std::erase_if(stem, is_digit) == 0 || stem.empty() || names_goal(stem) != of_goal) continue;
    by_stem[stem].push_back(column);
  }
  Sheet::Span best;
  for (const auto& [stem, span] : by_stem) {
    const bool better = span.size() == best.size() ? span < best : span.size() > best.size();
    if (span.size() >= 4 && better) best = span;
  }
  std::stable_sort(best.begin(), best.end(), [&](std::size_t one, std::size_t other) {
    return numbers_in(header[one]) < numbers_in(header[other]);
  });
  return best;
}

// With titles that say nothing, the first row must show where the board is, beyond doubt.
Sheet::Span columns_from_data(const CsvCells& cells, std::optional<Shape> shape) {
  Sheet::Span all = span_of(0, cells.size());
  if (cells.size() >= 4 && looks_like_board(row_of_cells(cells, all), shape)) return all;
  std::erase_if(all, [&](std::size_t column) {
    return cells[column].find_first_of("0123456789") == std::string::npos ||
           !looks_like_board(tokenize(cells[column]), shape);
  });
  return all.size() == 1 ? all : Sheet::Span{};
}

// Empty if the line is no header.
Sheet::Span board_columns(const CsvCells& header, const Line* next, char delimiter,
                          std::optional<Shape> shape) {
  if (is_pandas_header(header)) return span_of(1, header.size());
  if (const auto named = find_column(header, Label::start)) return {*named};
  const auto titles =
      static_cast<std::size_t>(std::count_if(header.begin(), header.end(), is_title));
  if (titles < 2 || 2 * titles <= header.size()) return {};
  if (Sheet::Span numbered = numbered_columns(header, false); !numbered.empty()) return numbered;
  const std::optional<CsvCells> data = next ? split_csv(next->text, delimiter) : std::nullopt;
  if (!data || data->size() != header.size()) return {};
  return columns_from_data(*data, shape);
}

Sheet::Span goal_columns(const CsvCells& header, const Sheet::Span& board) {
  if (const auto named = find_column(header, Label::goal)) return {*named};
  Sheet::Span numbered = numbered_columns(header, true);
  if (std::find(numbered.begin(), numbered.end(), board.front()) != numbered.end()) return {};
  return numbered;
}

}  // namespace

std::unique_ptr<Sheet> Sheet::open(LineReader& lines, std::optional<Shape> shape) {
  for (std::size_t ahead = 0; ahead < max_lines_above_header; ++ahead) {
    const Line* line = ahead == 0 ? lines.peek() : lines.peek_arrived(ahead);
    if (line == nullptr || line->too_long) break;
    const char delimiter = csv_delimiter(line->text);
    CsvCells header = split_csv(line->text, delimiter).value_or(CsvCells{});
    if (!is_pandas_header(header) && is_data(*line)) break;
    Columns columns{board_columns(header, lines.peek_arrived(ahead + 1), delimiter, shape), {}};
    if (columns.board.empty()) continue;
    columns.goal = goal_columns(header, columns.board);
    lines.drop(ahead + 1);
    return std::make_unique<Sheet>(lines, shape, delimiter, std::move(header), std::move(columns));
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
  Board start = columns_.board.size() == 1
                    ? parse_board(cells_[columns_.board.front()], shape_)
                    : board_from_rows(row_of_cells(cells_, columns_.board), shape_);
  const auto is_filled = [&](std::size_t column) { return !trimmed(cells_[column]).empty(); };
  if (std::any_of(columns_.goal.begin(), columns_.goal.end(), is_filled)) {
    record.goal = columns_.goal.size() == 1
                      ? parse_goal(cells_[columns_.goal.front()], shape_, start.shape())
                      : board_from_rows(row_of_cells(cells_, columns_.goal), start.shape());
  }
  record.start = std::move(start);
}

}  // namespace tilebase

#include "tilebase/lookup/text/plain_records.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "tilebase/lookup/text/board_reader.hpp"
#include "tilebase/lookup/text/characters.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// The lines that vote on a file's form.
constexpr std::size_t lines_looked_at = 8;

// After an id and its board. With more, the line is likelier to be a larger board, if a bad one.
constexpr std::size_t max_extra_fields = 8;

// A board's rows, or its cells one a line, as pretty-printed JSON has them.
constexpr std::size_t max_grid_lines = std::size_t{max_side} * max_side;

// A line that is one number, and not a run of tiles: those start with 0, or are long and distinct.
std::optional<std::uint64_t> lone_number(const RowReader::Entry& entry) {
  if (entry.rows.size() != 1 || entry.rows.front().fields.size() != 1) return std::nullopt;
  const std::string& text = entry.rows.front().fields.front().text;
  if (text.size() >= 9 || (text.size() > 2 && text.starts_with('0'))) return std::nullopt;
  const std::size_t distinct = std::set(text.begin(), text.end()).size();
  return distinct >= 5 ? std::nullopt : parse_number(text);
}

// A run of more than five digits is a board, if a bad one: with two such rows, tiles would repeat.
bool is_too_long_for_row(const Row& row) {
  const std::string& text = row.fields.front().text;
  return std::count_if(text.begin(), text.end(), is_digit) > 5 &&
         text.find('-') == std::string::npos;
}

// Keeps `count` fields after the first; with 0, all of them.
std::vector<Row> without_id(std::vector<Row> rows, std::size_t count) {
  if (rows.empty()) return rows;
  std::vector<Field>& fields = rows.front().fields;
  fields.erase(fields.begin());
  if (fields.empty()) rows.erase(rows.begin());
  if (count != 0 && rows.size() == 1 && count < rows.front().fields.size()) {
    rows.front().fields.resize(count);
  }
  return rows;
}

// Whether it could as well be the last field that does not belong.
bool is_board_and_label(std::vector<Row> rows) {
  rows.back().fields.pop_back();
  return !rows.back().fields.empty() && looks_like_board(rows);
}

// Adds a line's tiles to `seen`; false at a word, or at a tile seen before, as when the next board
// begins.
bool adds_new_tiles(const RowReader::Entry& entry, std::set<std::string>& seen) {
  for (const Row& row : entry.rows) {
    for (const Field& field : row.fields) {
      const bool has_digit = std::any_of(field.text.begin(), field.text.end(), is_digit);
      if (!(has_digit || cell_value(field.text)) || !seen.insert(field.text).second) return false;
    }
  }
  return entry.error.empty() && !is_too_long_for_row(entry.rows.front());
}

bool has_only_larger_tiles(const RowReader::Entry& entry, int cells) {
  if (entry.rows.size() != 1) return false;
  const std::vector<Field>& fields = entry.rows.front().fields;
  const auto is_larger = [&](const Field& field) { return cell_value(field.text) >= cells; };
  return fields.size() > 1 && std::all_of(fields.begin(), fields.end(), is_larger);
}

}  // namespace

PlainRecords::PlainRecords(LineReader& lines, const ReadOptions& options)
    : rows_(lines, options.pairs), options_(options) {
  if (rows_.peek() == nullptr) return;
  if (options_.form == Form::automatic) options_.form = detect_form();
  if (options_.form == Form::ids) has_ids(lone_number(*rows_.peek()) ? 1 : 0);
}

Form PlainRecords::detect_form() {
  std::size_t first = 0;
  for (;; ++first) {  // past a count and a size
    if (grid_lines(first) > 1) return Form::grids;
    if (first == 2 || !size_at(first) || rows_.peek(first + 1) == nullptr) break;
  }
  if (has_ids(first)) return Form::ids;
  // The first board may be a bad one. Lines that are too short to be boards are then rows.
  bool rows_only = true;
  for (std::size_t ahead = first; ahead < first + lines_looked_at; ++ahead) {
    const RowReader::Entry* entry = rows_.peek(ahead, false);
    if (entry == nullptr) return rows_only && ahead > first + 1 ? Form::grids : Form::lines;
    if (try_board(entry->rows, options_.shape)) {
      return heads_wider_board(ahead) ? Form::grids : Form::lines;
    }
    if (ahead > first && entry->starts_paragraph && grid_lines(ahead) > 1) return Form::grids;
    const std::size_t fields = entry->rows.empty() ? 0 : entry->rows.front().fields.size();
    rows_only = rows_only && entry->rows.size() == 1 && !looks_like_board(entry->rows) &&
                fields < 9 && entry->rows.front().fields.front().text.size() <= 4;
  }
  return rows_only ? Form::grids : Form::lines;
}

// True if more lines are boards without their first field than with it. Fields may follow a board.
bool PlainRecords::has_ids(std::size_t first) {
  for (const std::size_t count : {0, options_.shape.value_or(Shape{5, 5}).cells(), 16, 9, 1}) {
    int votes = 0;
    for (std::size_t ahead = first; ahead < first + lines_looked_at; ++ahead) {
      const RowReader::Entry* entry = rows_.peek(ahead, false);
      if (entry == nullptr) break;
      if (looks_like_board(entry->rows, options_.shape)) {
        --votes;
      } else if (looks_like_board(without_id(entry->rows, count), options_.shape) &&
                 !is_board_and_label(entry->rows) &&
                 (count == 0 ||
                  entry->rows.front().fields.size() <= 1 + count + max_extra_fields)) {
        ++votes;
      }
    }
    fields_after_id_ = count;
    if (votes > 0) return true;
  }
  fields_after_id_ = 0;
  return false;
}

// "3", "3 4" or "3x4". The sides are not yet known to be possible.
std::optional<Shape> PlainRecords::size_at(std::size_t ahead) {
  const RowReader::Entry* entry = rows_.peek(ahead);
  if (entry == nullptr || entry->rows.size() != 1) return std::nullopt;
  if (const auto side = lone_number(*entry)) {
    if (looks_like_board(entry->rows)) return std::nullopt;
    return Shape{static_cast<int>(*side), static_cast<int>(*side)};
  }
  const std::vector<Field>& fields = entry->rows.front().fields;
  const std::string text =
      fields.size() == 2 ? fields[0].text + "x" + fields[1].text : fields[0].text;
  const std::size_t cross = text.find('x');
  if (fields.size() > 2 || cross == std::string::npos) return std::nullopt;
  const Shape shape{cell_value(text.substr(0, cross)).value_or(0),
                    cell_value(text.substr(cross + 1)).value_or(0)};
  if (looks_like_board(entry->rows)) return std::nullopt;
  return shape.is_valid() ? std::optional(shape) : std::nullopt;
}

std::vector<Row> PlainRecords::rows_of(std::size_t first, std::size_t count) {
  std::vector<Row> rows;
  for (std::size_t ahead = first; ahead < first + count && rows_.peek(ahead) != nullptr; ++ahead) {
    rows.insert(rows.end(), rows_.peek(ahead)->rows.begin(), rows_.peek(ahead)->rows.end());
  }
  return rows;
}

// "1 2 3 4" is no 2x2 board above "5 6 7 8", even if the rest of the grid is faulty.
bool PlainRecords::heads_wider_board(std::size_t first) {
  const std::vector<Row>& top = rows_.peek(first)->rows;
  const auto width = std::ssize(top.front().fields);
  if (top.size() > 1 || width == 1) return false;
  const RowReader::Entry* next = rows_.peek(first + 1, options_.form == Form::grids && width == 4);
  if (next == nullptr || next->rows.size() != 1) return false;
  const std::vector<Field>& fields = next->rows.front().fields;
  const auto is_larger = [&](const Field& field) { return cell_value(field.text) >= width; };
  return std::ssize(fields) <= width &&
         std::count_if(fields.begin(), fields.end(), is_larger) > width / 2;
}

// How many lines, from `first`, make a board; 0 if none do. A board takes lines for as long as they
// bring new tiles.
std::size_t PlainRecords::grid_lines(std::size_t first) {
  const RowReader::Entry* top = rows_.peek(first);
  if (top == nullptr) return 0;
  const std::optional<Shape> shape = expected_shape();
  if (looks_like_board(top->rows, shape) && !heads_wider_board(first)) return 1;
  if (top->rows.empty() || is_too_long_for_row(top->rows.front())) return 0;
  std::set<std::string> seen;
  std::size_t best = 0;
  for (std::size_t count = 0; count < max_grid_lines && seen.size() <= max_grid_lines; ++count) {
    const RowReader::Entry* entry = rows_.peek(first + count);
    if (entry == nullptr || !adds_new_tiles(*entry, seen)) break;
    if (count == 1 && lone_number(*top) && entry->rows.front().fields.size() > 3) break;  // a count
    const bool may_end = count > 0 && (count < max_side || rows_.ends_paragraph(first + count));
    if (!may_end || !looks_like_board(rows_of(first, count + 1), shape)) continue;
    best = count + 1;
    const bool double_spaced = rows_.ends_paragraph(first);
    if (rows_.ends_paragraph(first + count) && (shape || !double_spaced)) return best;
  }
  if (best == 0 || shape || rows_.peek(first + best) == nullptr) return best;
  // More lines follow at once. Unless they are another board, this may be the top of a bad one.
  const std::optional<Board> board = try_board(rows_of(first, best));
  if (board && rows_.ends_paragraph(first + best) && !rows_.ends_paragraph(first + best - 1) &&
      has_only_larger_tiles(*rows_.peek(first + best), board->shape().cells())) {
    return 0;
  }
  const bool trusted =
      board && (board->shape().rows == board->shape().cols || board->shape() == last_shape_ ||
                try_board(rows_of(first + best, best)));
  return trusted ? best : 0;
}

// A bad grid is its paragraph, or one board's height of a paragraph that holds several.
std::size_t PlainRecords::broken_grid_lines() {
  const std::vector<Row>& top = rows_.peek()->rows;
  const auto width = static_cast<int>(top.empty() ? 1 : top.front().fields.size());
  const Shape expected = expected_shape().value_or(last_shape_.value_or(Shape{width, width}));
  const auto height = static_cast<std::size_t>(std::clamp(expected.rows, 1, max_side));
  const std::size_t longest = width == 1 ? max_side + 1 : std::max<std::size_t>(2 * height - 1, 3);
  std::size_t count = 1;
  while (count <= longest && !rows_.ends_paragraph(count - 1)) ++count;
  return count <= longest ? count : height;
}

// Takes a count and a size, if they come next.
void PlainRecords::take_size() {
  while (const std::optional<Shape> size = size_at(0)) {
    const bool lone = lone_number(*rows_.peek()).has_value();
    const bool at_top = boards_ == 0 && !stated_count_;
    if (options_.form == Form::grids ? grid_lines(0) > 1 : !at_top) break;  // a row, or a bad board
    if (rows_.peek(1) == nullptr || rows_.peek(1)->rows.empty()) break;
    // Is the rest a board of that size, or is this a count?
    const std::size_t next = options_.form == Form::grids ? grid_lines(1) : 1;
    const bool fits = size->is_valid() && try_board(rows_of(1, next), size);
    const bool heads_grid = lone && size->cols > 1 &&
                            std::ssize(rows_.peek(1)->rows.front().fields) == size->cols &&
                            !(at_top && next > 0 && grid_lines(1 + next) > 0);
    const bool count =
        lone && at_top && (next > 0 || size_at(1)) &&
        (options_.form == Form::grids || looks_like_board(rows_of(1, 1), options_.shape) ||
         options_.form == Form::ids);
    if (!fits && !heads_grid && !count) break;
    const std::uint64_t line = rows_.take().line;
    if (fits || heads_grid) {
      stated_size_ = size;
      break;
    }
    stated_count_ = size->rows;
    count_line_ = line;
  }
}

Record PlainRecords::take_board() {
  std::size_t count = 1;
  if (options_.form == Form::grids) count = grid_lines(0);
  if (count == 0) count = broken_grid_lines();
  RowReader::Entry whole = rows_.take();
  while (--count > 0 && rows_.peek() != nullptr) {
    RowReader::Entry entry = rows_.take();
    std::move(entry.rows.begin(), entry.rows.end(), std::back_inserter(whole.rows));
    if (whole.error.empty()) whole.error = entry.error;
  }
  if (options_.form == Form::ids) whole.rows = without_id(std::move(whole.rows), fields_after_id_);
  Record record{whole.line, {}, {}, std::move(whole.error)};
  const std::optional<Shape> shape = expected_shape();
  stated_size_.reset();
  try {
    if (!record.error.empty()) return record;
    record.start = board_from_rows(whole.rows, shape);
    last_shape_ = record.start->shape();
  } catch (const InputError& error) {
    record.error = error.what();
  }
  return record;
}

std::optional<Record> PlainRecords::count_mismatch() {
  const std::optional<std::uint64_t> stated = std::exchange(stated_count_, std::nullopt);
  if (!stated || *stated * (options_.pairs ? 2 : 1) == boards_ || *stated == boards_) {
    return std::nullopt;
  }
  const char* remedy = *stated * 2 == boards_ ? "; give --pairs if starts and goals alternate"
                                              : "; correct the number, or remove it";
  return Record{count_line_,
                {},
                {},
                std::to_string(*stated) + " is neither the size of the board nor the number of " +
                    "boards, which is " + std::to_string(boards_) + remedy};
}

std::optional<Record> PlainRecords::next() {
  if (rows_.peek() == nullptr) return count_mismatch();
  if (boards_ == 0 || options_.form == Form::grids) take_size();
  ++boards_;
  const Label label = options_.pairs ? Label::none : rows_.peek()->label;
  Record record = take_board();
  if (label == Label::goal) {
    return Record{
        record.line, {}, {}, "this goal has no start; put a board labelled 'start:' before it"};
  }
  // Only a labelled start waits to see whether a goal follows.
  if (label != Label::start || rows_.peek() == nullptr || rows_.peek()->label != Label::goal) {
    return record;
  }
  return paired(std::move(record), take_board());
}

}  // namespace tilebase

#include "lookup/records/grids.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "lookup/notation/cells.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// A board's rows, or its cells one a line, as pretty-printed JSON has them.
constexpr std::size_t max_grid_lines = std::size_t{max_side} * max_side;

// Whether a grid that has begun could go on with it.
bool is_later_row(const Entry* entry) {
  if (entry == nullptr || !entry->label.empty() || entry->kind != Entry::Kind::tiles) return false;
  return entry->width() > 1 || entry->could_be_row();
}

bool opens_bracket(const Entry& entry) { return entry.rows.front().after_lone_bracket; }

// Whether `next` is about as wide as the rows, and half its tiles are new.
bool carries_on(std::vector<Row> rows, const Entry* next, const BoardStyle& style) {
  if (!is_later_row(next) || std::abs(next->width() - std::ssize(rows.back().tokens)) > 1) {
    return false;
  }
  rows.push_back(next->rows.front());
  return Cells(rows, style.blank).end_in_new_tiles();
}

// A board takes entries for as long as they bring new tokens, and is the most that are whole.
struct Stretch {
  Stretch(Entries& entries, std::size_t first, const BoardStyle& style) {
    const Entry* top = entries.peek(first);
    if (top == nullptr || top->kind == Entry::Kind::faulty) return;
    const bool is_packed_line = top->width() == 1 && top->rows.size() == 1 && !top->could_be_row();
    bool spans_paragraphs = false;
    for (std::size_t at = first; reach < max_grid_lines && !is_set_off; ++at) {
      if (at > first && (is_packed_line || !is_later_row(entries.peek(at)))) return;
      const Entry* entry = entries.peek(at);
      if (at == first + 1 && opens_bracket(*entry) && !opens_bracket(*top)) return;
      if (!add(*entry)) return;
      spans_paragraphs |= at > first && entry->starts_paragraph;
      const bool must_end_paragraph = spans_paragraphs || reach > max_side;
      if (lacks_tiles() || (must_end_paragraph && !entries.ends_paragraph(at))) continue;
      const Reading reading(rows, style);
      if (!reading.is_whole()) continue;
      length = reach;
      shape = reading.shape();
      const bool is_one_line = reach == 1 && (is_packed_line || rows.front().shares_line);
      const bool may_be_double_spaced =
          !is_one_line && !style.shape && entries.ends_paragraph(first);
      is_set_off = is_one_line || (entries.ends_paragraph(at) && !may_be_double_spaced);
    }
  }

  // False if a token repeats, as when the next board begins.
  bool add(const Entry& entry) {
    for (const Row& row : entry.rows) {
      for (const Token& token : row.tokens) {
        if (!seen.insert(token.text).second) return false;
        largest = std::max<std::size_t>(largest, cell_value(token.text).value_or(0));
      }
      rows.push_back(row);
    }
    ++reach;
    return true;
  }

  // This spares reading a tall grid again at each row. Packed rows, as "283", make only low ones.
  bool lacks_tiles() const { return rows.size() > 8 && largest > seen.size() + 1; }

  // Whether the entry after the board looks like its next row.
  bool is_carried_on(const Entry* next, const BoardStyle& style) const {
    return carries_on({rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(length)}, next,
                      style);
  }

  std::vector<Row> rows;
  std::set<std::string_view> seen;
  std::size_t largest = 0;
  std::size_t reach = 0;   // the entries that bring new tokens
  std::size_t length = 0;  // those of the board
  Shape shape{};
  bool is_set_off = false;  // so that what follows does not matter, and need not be waited for
};

// Where tiles may be alike, a repeat does not show that the next board has begun. So such a grid is
// a whole paragraph, and this is its length; or 0 if that paragraph is no such grid.
std::size_t alike_length(Entries& entries, std::size_t first, const BoardStyle& style) {
  const Entry* top = entries.peek(first);
  if (top == nullptr || top->kind != Entry::Kind::tiles || top->rows.size() > 1) return 0;
  // A board with a label may be a goal, or have its own.
  if (style.alike.empty() && !style.is_goal && top->label.empty()) return 0;
  const BoardStyle loose = with_any_alike(style);
  if (const Reading alone(top->rows, loose); alone.is_board() && alone.cells() > 4) return 0;
  std::vector<Row> rows = top->rows;
  for (std::size_t at = first; !entries.ends_paragraph(at); ++at) {
    const Entry& next = *entries.peek(at + 1);
    if (next.kind != Entry::Kind::tiles || next.rows.size() > 1 || rows.size() == max_side)
      return 0;
    rows.push_back(next.rows.front());
  }
  Reading reading(rows, loose);
  return reading.is_board() && !std::move(reading).board().is_ordinary() ? rows.size() : 0;
}

}  // namespace

std::size_t Grids::length_at(std::size_t first) const {
  if (const std::size_t length = alike_length(entries, first, style); length > 1) return length;
  const Stretch board(entries, first, style);
  if (board.length == 0 || board.is_set_off) return board.length;
  const std::size_t end = first + board.length;
  const Entry* next = entries.peek(end);
  if (next == nullptr || Stretch(entries, end, style).length > 0 || has_fitting_size_at(end)) {
    return board.length;
  }
  // What follows is no board, so it may be the rest of this one: "1 2 3/4 5 0" above "7 8 8".
  const bool is_usual = board.length == 1 || style.shape || board.shape == last_shape ||
                        (board.shape.rows == board.shape.cols && board.shape.rows > 2);
  const bool is_piece =
      board.is_carried_on(next, style) || (!is_usual && !entries.ends_paragraph(end - 1));
  return is_piece ? 0 : board.length;
}

std::size_t Grids::broken_length() const {
  const Entry& top = *entries.peek();
  if (!top.could_be_row() && !has_row_below(0)) return 1;
  if (const Stretch stretch(entries, 0, style); stretch.reach > max_side) return stretch.reach;
  const bool is_double_spaced = top.width() > 1 && entries.ends_paragraph(0);
  const auto ends_at = [&](std::size_t at) {
    if (!is_double_spaced) return entries.ends_paragraph(at);
    return !is_later_row(entries.peek(at + 1)) || !entries.ends_paragraph(at + 1);
  };
  const Shape expected = style.shape.value_or(last_shape.value_or(Shape{top.width(), 0}));
  const auto height = static_cast<std::size_t>(std::clamp(expected.rows, 1, max_side));
  // Narrow rows say little of the height.
  const bool is_height_unknown = top.width() == 1 || (top.width() == 2 && expected.cols == 0);
  const std::size_t longest = is_height_unknown ? max_side : 2 * height - 1;
  std::size_t count = 1;
  while (count <= longest && !ends_at(count - 1)) ++count;
  return count <= longest ? count : height;
}

bool Grids::has_row_below(std::size_t at) const {
  const Entry& top = *entries.peek(at);
  if (top.kind != Entry::Kind::tiles || (top.width() == 1 && !top.could_be_row())) return false;
  const Entry* next = entries.peek(at + 1);
  return carries_on({top.rows.back()}, next, style) && !Reading(next->rows, style).is_whole();
}

std::optional<Shape> Grids::size_at(std::size_t at) const {
  const Entry* entry = entries.peek(at);
  const std::optional<Shape> size = entry == nullptr ? std::nullopt : size_in(entry->rows);
  if (!size || opens_bracket(*entry) || Reading(entry->rows, {}).is_whole()) return std::nullopt;
  const std::string text = entry->text();
  if (!has_only(text, digits)) return size->is_valid() ? size : std::nullopt;
  // Packed tiles start with 0, or are long, or have many different digits.
  const bool is_packed = (text.size() > 2 && text.starts_with('0')) || text.size() >= 9 ||
                         std::set(text.begin(), text.end()).size() >= 5;
  return is_packed ? std::nullopt : size;
}

bool Grids::has_fitting_size_at(std::size_t at) const {
  BoardStyle sized = style;
  sized.shape = size_at(at);
  if (!sized.shape || !sized.shape->is_valid()) return false;
  const Stretch board(entries, at + 1, sized);
  if (board.length == 0 || board.reach == board.length) return board.length > 0;
  // A count of 2 above "3 2/1 4/5 0" would fit its top, with 4 as the blank.
  const Entry* next = entries.peek(at + 1 + board.length);
  const bool may_be_count = entries.peek(at)->width() == 1 && next->width() > 1;
  return !may_be_count || !board.is_carried_on(next, style);
}

}  // namespace tilebase

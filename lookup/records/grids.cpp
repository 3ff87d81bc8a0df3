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

int width_of(const Entry& entry) {
  return entry.rows.empty() ? 0 : static_cast<int>(entry.rows.front().tokens.size());
}

// Whether a grid that has begun could go on with it.
bool is_later_row(const Entry* entry) {
  if (entry == nullptr || !entry->label.empty() || entry->kind != Entry::Kind::tiles) return false;
  return width_of(*entry) > 1 || entry->could_be_row();
}

// Whether the entry at `next` goes on from the rows with new tiles. Then they are the top of a
// larger board, be it good or bad, unless it starts one of its own.
bool goes_on(Entries& entries, std::size_t next, std::vector<Row> rows, const BoardStyle& style) {
  const Entry* entry = entries.peek(next);
  if (!is_later_row(entry)) return false;
  const int width = static_cast<int>(rows.front().tokens.size());
  if (rows.size() == 1 && std::abs(width_of(*entry) - width) > 1) return false;
  rows.push_back(entry->rows.front());
  if (!Cells(rows, style.blank).end_in_new_tiles()) return false;
  return width_of(*entry) == width ||
         (grid_length(entries, next, style) == 0 && !is_fitting_size(entries, next, style));
}

}  // namespace

std::size_t grid_length(Entries& entries, std::size_t first, const BoardStyle& style) {
  const Entry* top = entries.peek(first);
  if (top == nullptr || top->kind == Entry::Kind::faulty) return 0;
  const bool stands_alone = top->rows.front().shares_line || width_of(*top) == 1;
  if (stands_alone && Reading(top->rows, style).is_whole()) return 1;
  if (width_of(*top) == 1 && top->rows.size() == 1 && !top->could_be_row()) return 0;
  const bool double_spaced = entries.ends_paragraph(first);
  bool spans_paragraphs = false;
  std::vector<Row> rows;
  std::set<std::string> seen;
  for (std::size_t at = first; rows.size() < max_grid_lines; ++at) {
    const Entry* entry = entries.peek(at);
    if (at > first && !is_later_row(entry)) break;
    spans_paragraphs |= at > first && entry->starts_paragraph;
    for (const Row& row : entry->rows) {
      for (const Token& token : rows.emplace_back(row).tokens) {
        if (!seen.insert(token.text).second) return 0;
      }
    }
    // Only cells, one a line, are more lines than a side.
    const bool must_end_paragraph = spans_paragraphs || rows.size() > max_side;
    if ((must_end_paragraph && !entries.ends_paragraph(at)) || !Reading(rows, style).is_whole())
      continue;
    if ((entries.ends_paragraph(at) && !double_spaced) || !goes_on(entries, at + 1, rows, style)) {
      return at + 1 - first;
    }
  }
  return 0;
}

bool has_row_below(Entries& entries, std::size_t at, const BoardStyle& style) {
  const Entry* top = entries.peek(at);
  const Entry* next = entries.peek(at + 1);
  if (top->kind != Entry::Kind::tiles || !is_later_row(top->label.empty() ? top : next) ||
      !is_later_row(next) || std::abs(width_of(*top) - width_of(*next)) > 1) {
    return false;
  }
  const Cells cells(std::vector{top->rows.back(), next->rows.front()}, style.blank);
  return cells.end_in_new_tiles() && !Reading(next->rows, style).is_whole();
}

std::size_t broken_grid_length(Entries& entries, std::optional<Shape> expected) {
  const Entry& top = *entries.peek();
  if (top.rows.size() != 1 || (width_of(top) == 1 && !top.could_be_row())) return 1;
  const int width = width_of(top);
  const auto height =
      static_cast<std::size_t>(std::clamp(expected ? expected->rows : width, 1, max_side));
  const std::size_t longest = width == 1 ? max_side + 1 : std::max<std::size_t>(2 * height - 1, 3);
  std::size_t count = 1;
  while (count <= longest && !entries.ends_paragraph(count - 1)) ++count;
  return count <= longest ? count : height;
}

std::optional<Shape> size_at(Entries& entries, std::size_t at) {
  const Entry* entry = entries.peek(at);
  const std::optional<Shape> size = entry == nullptr ? std::nullopt : size_in(entry->rows);
  if (!size || Reading(entry->rows, {}).is_whole()) return std::nullopt;
  // A run of tiles starts with 0, or is long and has many digits.
  const std::string text = entry->text();
  const bool is_run = text.size() >= 9 || (text.size() > 2 && text.starts_with('0')) ||
                      std::set(text.begin(), text.end()).size() >= 5;
  return (has_only(text, digits) ? !is_run : size->is_valid()) ? size : std::nullopt;
}

bool is_fitting_size(Entries& entries, std::size_t at, BoardStyle style) {
  style.shape = size_at(entries, at);
  return style.shape && style.shape->is_valid() && grid_length(entries, at + 1, style) > 0;
}

}  // namespace tilebase

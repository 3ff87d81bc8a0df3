#include "lookup/records/grids.hpp"

#include <algorithm>

#include "lookup/notation/cells.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// A board's rows, or its cells one a line.
constexpr std::size_t max_grid_entries = std::size_t{max_side} * max_side;

// Each cell as it is spelled, which is enough to tell whether it is new. None if it is no row.
std::vector<std::string> cells_of(const Entry& entry) {
  std::vector<std::string> cells;
  if (entry.rows.size() != 1 || has_long_run(entry)) return cells;
  for (const Token& token : entry.rows[0].tokens) cells.push_back(token.text);
  const std::string run = cells.front();
  if (cells.size() > 1 || run.size() < 3 || (!is_digit(run[0]) && cell_value(run))) return cells;
  cells.clear();
  if (std::ranges::count(run, '-') >= 2) {
    for (const std::string_view cell : split(run, "-")) cells.emplace_back(cell);
  } else {
    for (const char c : run) cells.emplace_back(1, c);
  }
  return cells;
}

// In brackets or on one line: a list of boards, or else the rows of one.
std::size_t tied_entries(Entries& entries, std::size_t first, const BoardStyle& style) {
  const Entry& next = *entries.peek(first + 1);
  const bool is_list = entries.peek(first)->kind == Entry::Kind::board &&
                       next.kind == Entry::Kind::board && !next.rows.empty();
  if (is_list && style.alike.empty()) return 1;
  std::size_t count = 2;
  while (count < (is_list ? max_side : max_grid_entries) && entries.is_tied_on(first + count - 1))
    ++count;
  // Among unnamed tiles, a wide row may be a board by itself.
  return is_list && !reading_at(entries, first, count, style).is_board() ? 1 : count;
}

// How many rows follow in the paragraph, up to `most`.
std::size_t rows_after(Entries& entries, std::size_t last, std::size_t most,
                       std::size_t least_width) {
  std::size_t count = 0;
  for (; count < most && !entries.ends_paragraph(last + count); ++count) {
    const Entry& next = *entries.peek(last + count + 1);
    const std::size_t width = cells_of(next).size();
    const bool is_row =
        next.kind == Entry::Kind::row || (next.kind == Entry::Kind::board && width <= 8);
    if (!is_row || width < least_width) break;
  }
  return count;
}

// An empty line ends a grid, unless there is one after its first row too.
GridExtent rows_with_new_tiles(Entries& entries, std::size_t first, const BoardStyle& style) {
  const Entry& top = *entries.peek(first);
  Grid grid(top);
  std::size_t count = 1;
  for (; count < max_grid_entries; ++count) {
    const std::size_t end = first + count;
    const bool may_end =
        count == 1 ? top.kind == Entry::Kind::board : entries.ends_paragraph(end - 1);
    if (may_end && count > 1 && !entries.ends_paragraph(first)) break;
    if (may_end && !entries.has_arrived(end) &&
        (count == 1 || reading_at(entries, first, count, style).is_whole())) {
      return {count, grid};
    }
    if (entries.peek(end) == nullptr || !grid.is_continued_by(*entries.peek(end))) break;
    grid.add(*entries.peek(end));
  }
  return {count};
}

// No part of a bad grid may pass for a board. So where the height is in doubt, a grid takes the
// rest of its paragraph. That is also how tiles that are alike may repeat.
std::size_t settled_height(Entries& entries, std::size_t first, std::size_t count,
                           const BoardStyle& style, Shape last) {
  const Entry& top = *entries.peek(first);
  const std::size_t width = cells_of(top).size();
  const auto is_whole = [&](std::size_t at) {
    return reading_at(entries, at, count, {.blank = style.blank}).is_whole();
  };
  const bool is_like_last = std::cmp_equal(last.cols, width);
  const std::size_t usual = style.shape ? style.shape->rows : is_like_last ? last.rows : width;
  if (is_like_last && count > usual && usual > 0 && !top.after_gap && top.label.empty() &&
      !is_whole(first))
    count = usual;
  const bool is_usual = count == usual && (width > 2 || style.shape);
  const std::size_t end = first + count;
  if (style.alike.empty() && (is_usual || is_whole(first))) {
    const std::size_t left = style.shape ? 0 : rows_after(entries, end - 1, count, width);
    if (left == 0 || (left == count && (is_usual || is_whole(end)))) return count;
  }
  return count + rows_after(entries, end - 1, max_grid_entries, 1);
}

}  // namespace

bool Grid::is_continued_by(const Entry& next) const {
  const std::vector<std::string> cells = cells_of(next);
  const bool is_board = next.kind == Entry::Kind::board;
  if (next.kind < Entry::Kind::row || !next.label.empty() || cells.empty() || width_ == 0)
    return false;
  const bool is_as_wide = cells.size() <= width_ + 1 && cells.size() + 1 >= width_;
  const bool is_size = width_ > 2 && cells.size() == 1;
  if (is_size || (is_board && !is_as_wide && cells.size() > 4)) return false;
  const auto is_new = [&](const std::string& cell) {
    return cell == "?" ? !is_board : cell != "=" && !seen_.contains(cell);
  };
  return 2 * std::ranges::count_if(cells, is_new) >=
         std::ssize(cells) - std::ranges::count(cells, "=");
}

void Grid::add(const Entry& row) {
  const std::vector<std::string> cells = cells_of(row);
  seen_.insert(cells.begin(), cells.end());
  width_ = cells.size();
}

Reading reading_at(Entries& entries, std::size_t first, std::size_t count,
                   const BoardStyle& style) {
  std::vector<Piece> pieces;
  for (std::size_t at = first; at < first + count; ++at) pieces.push_back(*entries.peek(at));
  return {pieces, style};
}

GridExtent extent_at(Entries& entries, std::size_t first, const BoardStyle& style, Shape last) {
  const Entry& top = *entries.peek(first);
  if (top.is_tied) return {};  // a later board of a list
  if (entries.is_tied_on(first)) return {tied_entries(entries, first, style)};
  GridExtent extent = rows_with_new_tiles(entries, first, style);
  const bool is_line = extent.entries == 1 && top.kind == Entry::Kind::board;
  if (!is_line && !extent.open)
    extent.entries = settled_height(entries, first, extent.entries, style, last);
  return extent;
}

}  // namespace tilebase

#include "lookup/notation/board_reader.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "lookup/notation/cells.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// Of a 3x3 board, with 0 for any digit.
constexpr std::array<std::string_view, 8> common_forms{"000000000",
                                                       "0 0 0 0 0 0 0 0 0",
                                                       "0,0,0,0,0,0,0,0,0",
                                                       "0 0 0/0 0 0/0 0 0",
                                                       "[0,0,0,0,0,0,0,0,0]",
                                                       "[0, 0, 0, 0, 0, 0, 0, 0, 0]",
                                                       "[[0,0,0],[0,0,0],[0,0,0]]",
                                                       "[[0, 0, 0], [0, 0, 0], [0, 0, 0]]"};

// Whether they are `first`, the next number and so on, in some order.
bool count_up_from(int first, std::span<const Tile> tiles) {
  std::vector<bool> seen(tiles.size());
  for (const Tile tile : tiles) {
    if (tile < first || tile - first >= std::ssize(seen) || seen[tile - first]) return false;
    seen[tile - first] = true;
  }
  return true;
}

bool may_repeat(Tile tile, const BoardStyle& style) {
  return style.is_goal || std::ranges::binary_search(style.alike, tile);
}

// Whether Board::with_alike takes them, and the style allows that.
bool are_as_allowed(std::span<const Tile> tiles, const BoardStyle& style) {
  if (!style.is_goal && style.alike.empty() && std::ranges::none_of(tiles, is_wall)) return false;
  const auto blanks = std::ranges::count(tiles, blank_tile);
  const bool is_free = style.is_goal && blanks == 0 && std::ranges::count(tiles, any_tile) > 0;
  std::vector<bool> seen(tiles.size());
  for (const Tile tile : tiles) {
    if (tile == any_tile || tile == wall_tile) continue;
    const Tile number = number_of(tile);
    if (number >= tiles.size() || (seen[number] && !may_repeat(number, style))) return false;
    seen[number] = true;
  }
  return blanks == 1 || is_free;
}

// Why the comments and borders round a grid may be a part of it, if they may: they have whole rows
// or columns of tiles that it lacks, end every row, or stand between its rows with a mark for each
// cell.
Message fault_in_margins(std::span<const Piece> pieces, const std::string& hidden, Shape shape,
                         std::span<const Tile> tiles) {
  if (std::ranges::count(pieces.subspan(1), shape.cols, &Piece::marks_above) > 0) {
    return {"a line of marks inside the grid could be a border or a row of walls",
            "remove it, or write = for a wall, with spaces between"};
  }
  if (hidden.empty()) return {};
  const std::vector<std::string_view> cells = split(hidden, " \t,;/|[]\"'");
  const auto is_new = [&](std::string_view cell) {
    const std::optional<int> number = cell_value(cell);
    return cell == "#" || (number && std::cmp_less(*number, tiles.size() + cells.size()) &&
                           std::ranges::count(tiles, *number) == 0);
  };
  const bool ends_every_row =
      pieces.size() > 1 &&
      std::ranges::none_of(pieces, [](const Piece& piece) { return piece.hidden.empty(); });
  const bool has_lines =
      has_any(hidden, digits) && (cells.size() % shape.cols == 0 || cells.size() % shape.rows == 0);
  if (!(ends_every_row || has_lines) || !std::ranges::all_of(cells, is_new)) return {};
  return {"the comment " + excerpt(trimmed(hidden)) + " looks like a part of the board"};
}

// Beside a ?, no other number stands for it: a goal needs none, and a start must show it.
bool lacks_blank(const Cells& cells) {
  const auto has = [&](Tile tile) { return std::ranges::count(cells.tiles, tile) > 0; };
  return !has(blank_tile) && !has(any_tile);
}

Message not_a_tile(std::string_view text, const Cells& cells) {
  if (contains(lower_case(text), "e+")) {
    return {excerpt(text) + " is a board that a spreadsheet turned into a number",
            "format the column as text, and save it again"};
  }
  if (has_only(text, digits) && text.size() == 9) {
    return {"the board " + excerpt(text) + " shares its line with something else",
            "name the columns in a header line", give(Setting::pairs, "", "if that is its goal")};
  }
  if (has_only(text, digits)) {
    return {excerpt(text) + " is too large for a tile",
            "separate the tiles with spaces, on a board of at most 100x100"};
  }
  if (is_code(text)) return unread_code(text);
  const bool symbols = cells.are_nearly_a_board() || cells.tiles.size() >= 8;
  return {is_not(text, "a tile",
                 symbols ? "write tiles as numbers, the blank as 0 and a wall as ="
                         : "write tiles as numbers and the blank as 0, as in 283104765"),
          "",
          symbols ? give(Setting::blank, "SYMBOL", "for another blank or a board of letters")
                  : Remedy{}};
}

// Where, in a row that is one cell short, the blank was left out.
std::optional<std::size_t> place_of_gap(const Cells& cells, Cells::Range gapped,
                                        Cells::Range whole) {
  const bool before = gapped.row->empty_before > whole.row->empty_before;
  const bool after = gapped.row->empty_after > whole.row->empty_after;
  if (before != after) return before ? 0 : gapped.size;
  if (gapped.row->tokens.front().line == whole.row->tokens.front().line) return std::nullopt;
  std::vector<int> misfit(whole.size);
  for (std::size_t gap = 0; gap < whole.size; ++gap) {
    for (std::size_t cell = 0; cell < gapped.size; ++cell) {
      misfit[gap] += std::abs(cells.columns[gapped.begin + cell] -
                              cells.columns[whole.begin + cell + (cell >= gap ? 1 : 0)]);
    }
  }
  const auto best = std::min_element(misfit.begin(), misfit.end());
  if (*best > static_cast<int>(gapped.size) || std::count(best, misfit.end(), *best) > 1) {
    return std::nullopt;
  }
  return best - misfit.begin();
}

// These two put in a blank that was left out. If there is no shape, they set the fault.
Shape shape_of_grid(Cells& cells, Message& fault) {
  const Cells::Range widest = *std::max_element(cells.ranges.begin(), cells.ranges.end(),
                                                [](auto a, auto b) { return a.size < b.size; });
  const Shape shape{static_cast<int>(cells.ranges.size()), static_cast<int>(widest.size)};
  const auto row = std::find_if(cells.ranges.begin(), cells.ranges.end(),
                                [&](auto range) { return range.size < widest.size; });
  if (row == cells.ranges.end() || !shape.is_valid()) return shape;
  const bool one_short = std::ssize(cells.tiles) + 1 == shape.cells() &&
                         std::ranges::count(cells.tiles, blank_tile) == 0;
  if (const auto gap = one_short ? place_of_gap(cells, *row, widest) : std::nullopt) {
    cells.tiles.insert(cells.tiles.begin() + static_cast<int>(row->begin + *gap), blank_tile);
  } else {
    // If one row has just its share of the cells, that one is right.
    const std::size_t share = cells.tiles.size() / cells.ranges.size();
    const bool has_fair_row = cells.tiles.size() % cells.ranges.size() == 0 &&
                              std::ranges::count(cells.ranges, share, &Cells::Range::size) > 0;
    const std::size_t width = has_fair_row ? share : widest.size;
    const auto wrong =
        std::ranges::find_if(cells.ranges, [&](auto range) { return range.size != width; });
    fault = {"row " + std::to_string(wrong - cells.ranges.begin() + 1) + " has " +
                 counted(wrong->size, "cell") + " and another has " + std::to_string(width),
             "give every row all its cells, with 0 for the blank"};
  }
  return shape;
}

Message shapeless(std::span<const Tile> tiles, const BoardStyle& style) {
  const auto count = static_cast<int>(tiles.size());
  if (count == 8 && count_up_from(1, tiles)) {
    return {"1 to 8 with no blank is probably a 3x3 board whose leading 0 a spreadsheet dropped",
            "put the 0 back", give(Setting::shape, "3x3"), Code::ambiguous};
  }
  if (const auto side = static_cast<int>(std::lround(std::sqrt(count + 1)));
      side > 3 && side * side == count + 1 && count_up_from(1, tiles)) {
    return {"1 to " + std::to_string(count) + " is a " + to_string(Shape{side, side}) +
                " board without its blank",
            "write 0 where the blank is",
            give(Setting::shape, "ROWSxCOLS", "if the largest number is the blank"),
            Code::ambiguous};
  }
  const bool whole =
      count_up_from(0, tiles) || count_up_from(1, tiles) || are_as_allowed(tiles, style);
  for (int rows = static_cast<int>(std::sqrt(count)); whole && rows >= min_side; --rows) {
    if (count % rows != 0) continue;
    return {"a flat list of " + counted(count, "cell") + " has no shape: it could be " +
                to_string(Shape{rows, count / rows}) + " or " +
                to_string(Shape{count / rows, rows}),
            "split the rows with /", give(Setting::shape, "ROWSxCOLS"), Code::ambiguous};
  }
  if (count >= 8 && std::ranges::count(tiles, blank_tile) == 2) {
    return {"this has " + counted(count, "cell") + " and two blanks, as two boards would",
            "put each on a line of its own", give(Setting::pairs, "", "if the second is the goal")};
  }
  return {"this has " + counted(count, "cell") +
              ", which is the wrong length: 3x3 has 9 and 4x4 has 16",
          "give every tile and 0 for the blank, and split other shapes into rows with /"};
}

Shape shape_of_list(Cells& cells, const BoardStyle& style, Message& fault) {
  const auto shape_of = [&](int count) {
    if (const auto [rows, cols] = style.shape.value_or(Shape{}); rows + cols > 0) {
      return Shape{rows > 0 ? rows : count / cols, cols > 0 ? cols : count / rows};
    }
    if (style.usual_shape && style.usual_shape->cells() == count) return *style.usual_shape;
    const auto side = static_cast<int>(std::lround(std::sqrt(count)));
    return side >= min_side && side * side == count ? Shape{side, side} : Shape{};
  };
  const auto count = static_cast<int>(cells.tiles.size());
  const Row& row = *cells.ranges.front().row;
  if (shape_of(count + 1).cells() == count + 1 &&
      (style.is_goal ? lacks_blank(cells) : std::ranges::count(cells.tiles, blank_tile) == 0)) {
    const bool dropped_zero = style.shape && row.tokens.size() == 1 && cells.ranges.size() == 1;
    if (row.empty_before > row.empty_after || dropped_zero) {
      cells.tiles.insert(cells.tiles.begin(), blank_tile);
    } else if (row.empty_before < row.empty_after) {
      cells.tiles.push_back(blank_tile);
    }
  }
  const Shape shape = shape_of(static_cast<int>(cells.tiles.size()));
  if (shape == Shape{}) fault = shapeless(cells.tiles, style);
  if (style.column_major && shape.cells() == std::ssize(cells.tiles)) {
    const std::vector<Tile> listed = cells.tiles;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      cells.tiles[cell] = listed[shape.col_of(cell) * shape.rows + shape.row_of(cell)];
    }
  }
  return shape;
}

std::string_view with_examples_spelled(std::string_view text) {
  const std::string name = lower_case(trimmed(text).substr(0, 3));
  if (name == "a1") return "283/104/765";
  if (name == "a2") return "283/164/705";
  return name == "b" ? "123/804/765" : text;
}

}  // namespace

bool is_example(std::string_view text) { return with_examples_spelled(text) != text; }

Reading::Reading(std::string_view text, const BoardStyle& style)
    : board_(board_of_digits(text, style)) {
  if (board_) {
    shape_ = board_->shape();
    is_flat_ = !shows_rows(text);
    return;
  }
  const std::vector<Piece> pieces = pieces_of(with_examples_spelled(text), style.blank);
  read(pieces, style);
  const bool has_top_line = !is_board() && pieces.size() > 1 && !pieces[1].is_tied;
  const std::optional<Shape> size = has_top_line ? size_in(pieces[0].text()) : std::nullopt;
  if (size && (size->is_valid() || *size == Shape{1, 1})) {
    BoardStyle sized = style;
    if (size->is_valid()) sized.shape = size;  // or else it is a count of one
    Reading rest(std::span<const Piece>(pieces).subspan(1), sized);
    if (rest.is_board() || pieces[1].tokens() > 2) *this = std::move(rest);
  }
  try {
    for (const Piece& piece : pieces) {
      if (is_board()) require_size_agrees(piece.label, shape_);
    }
  } catch (const InputError& error) {
    fault_ = error.message();
    board_.reset();
  }
}

void Reading::read(std::span<const Piece> pieces, const BoardStyle& given) {
  BoardStyle style = given;
  std::string hidden;
  for (const Piece& piece : pieces) {
    if (piece.fault) fault_ = *piece.fault;
    if (piece.shape) style.shape = piece.shape;
    hidden += piece.hidden;
  }
  has_hash_ = !hidden.empty();
  locked_ = style.locked;
  if (!fault_.cause.empty()) return;
  Cells cells(pieces, style.blank);
  has_unnamed_ = std::ranges::count(cells.tiles, any_tile) > 0;
  is_flat_ = cells.ranges.size() == 1 || cells.ranges.size() == cells.tiles.size();
  if (cells.tiles.empty()) {
    fault_ = {"there is no board", "write one as in 283104765"};
  } else if (cells.stray) {
    fault_ = not_a_tile(*cells.stray, cells);
  } else if (has_unnamed_ && !may_repeat(any_tile, style)) {
    fault_ = {"'?' is a tile only where the goal has some", "",
              give(Setting::blank, "?", "if it is the blank")};
  } else {
    shape_ = is_flat_ ? shape_of_list(cells, style, fault_) : shape_of_grid(cells, fault_);
  }
  const auto [height, width] = style.shape.value_or(Shape{});
  const Shape wanted{height > 0 ? height : shape_.rows, width > 0 ? width : shape_.cols};
  if (fault_.cause.empty() && wanted != shape_) {
    fault_ = {"the board has " + in_words(shape_) + " where " + in_words(wanted) + " are expected",
              "give boards of one shape, and state it rows first"};
  }
  if (fault_.cause.empty() && !is_flat_)
    fault_ = fault_in_margins(pieces, hidden, shape_, cells.tiles);
  if (fault_.cause.empty() && shape_.is_valid() && shape_.cells() == std::ssize(cells.tiles)) {
    // 9 on a 3x3 board. Other shapes must be stated, or a board that lost a row would pass for one.
    const bool known = style.shape || shape_ == style.usual_shape;
    if (lacks_blank(cells) && (known || (shape_.rows == shape_.cols && shape_.rows > 2))) {
      std::ranges::replace(cells.tiles, static_cast<Tile>(shape_.cells()), blank_tile);
    }
    if (count_up_from(0, cells.tiles)) {
      board_.emplace(shape_, std::move(cells.tiles));
      return;
    }
    if (are_as_allowed(cells.tiles, style)) {
      board_ = Board::with_alike(shape_, std::move(cells.tiles));
      return;
    }
    const auto has_cross = [](const Piece& piece) { return has_any(piece.text(), "xX"); };
    if (std::ranges::count(cells.tiles, blank_tile) > 1 && std::ranges::any_of(pieces, has_cross)) {
      fault_ = {"X is read as the blank, and a board has only one blank", "write = for a wall"};
    } else if (!is_flat_ && std::ranges::count(cells.tiles, blank_tile) > 1) {
      fault_ = {"the blank appears more than once, and a board has only one blank",
                "write = for a wall, or if boards stand side by side, put one below the other"};
    }
  }
  may_be_alike_ = style.is_goal || !style.alike.empty();
  is_near_ = cells.are_nearly_a_board();
  tiles_ = std::move(cells.tiles);
}

Board Reading::board() && {
  if (board_) return locked_.empty() ? std::move(*board_) : with_locked(*board_, locked_);
  try {
    if (!fault_.cause.empty()) throw InputError(std::move(fault_));
    return with_locked(may_be_alike_ ? Board::with_alike(shape_, std::move(tiles_))
                                     : Board(shape_, std::move(tiles_)),
                       locked_);
  } catch (const InputError& error) {
    if (!has_hash_) throw;
    const std::string& cause = error.message().cause;
    throw InputError({cause.substr(0, cause.find(';')), std::string(hash_is_no_wall)});
  }
}

Board parse_board(std::string_view text, std::optional<Shape> shape) {
  if (shape) require_valid(*shape);
  return Reading(text, {shape}).board();
}

Shape parse_shape(std::string_view text) {
  const std::optional<Shape> shape = size_in(text);
  if (!shape || has_only(trimmed(folded(text)), digits)) {
    throw InputError(is_not(text, "a shape", "write ROWSxCOLS, such as 3x3"));
  }
  require_valid(*shape);
  return *shape;
}

void require_size_agrees(std::string_view text, Shape shape) {
  for (const std::string_view word : split(text, " \t,;:()[]_-")) {
    const Shape size = has_any(word, "xX") ? size_in(word).value_or(shape) : shape;
    if (!size.is_valid() || size.tall() == shape.tall()) continue;
    throw InputError({excerpt(text) + " says " + to_string(size) + ", but the board is read as " +
                          to_string(shape),
                      "", give(Setting::shape, "ROWSxCOLS"), Code::ambiguous});
  }
}

std::optional<Board> board_of_digits(std::string_view text, const BoardStyle& style) {
  text = trimmed(text);
  constexpr Shape square{3, 3};
  const bool is_plain_style = style.shape.value_or(square) == square && style.blank.empty() &&
                              !style.column_major && style.locked.empty();
  if (!is_plain_style) return std::nullopt;
  const auto fits = [&](std::string_view form) {
    return std::ranges::equal(text, form,
                              [](char c, char d) { return d == '0' ? is_digit(c) : c == d; });
  };
  if (std::ranges::none_of(common_forms, fits)) return std::nullopt;
  std::vector<Tile> tiles(square.cells());
  unsigned seen = 0;
  for (auto tile = tiles.begin(); const char c : text) {
    if (is_digit(c)) seen |= 1U << (*tile++ = static_cast<Tile>(c - '0'));
  }
  if (seen + 1 != 1U << square.cells()) return std::nullopt;
  return Board(square, std::move(tiles));
}

std::string parse_blank(std::string_view symbol) {
  std::string blank = lower_case(folded(symbol));
  const std::vector<Piece> pieces = pieces_of(blank, "#");
  if (pieces.size() == 1 && pieces[0].tokens() == 1 && pieces[0].text() == blank) return blank;
  throw InputError(is_not(symbol, "a symbol for the blank", "it must not separate tiles or rows"));
}

}  // namespace tilebase

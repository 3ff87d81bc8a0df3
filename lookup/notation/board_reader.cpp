#include "lookup/notation/board_reader.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>
#include <utility>

#include "lookup/notation/cells.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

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

// Ascending. any_tile counts even if it comes once.
std::vector<Tile> repeats_in(std::span<const Tile> tiles) {
  std::set<Tile> seen{any_tile};
  std::set<Tile> repeats;
  for (const Tile tile : tiles) {
    if (!seen.insert(tile).second) repeats.insert(tile);
  }
  return {repeats.begin(), repeats.end()};
}

// Whether Board::with_alike takes them, and the style allows that.
bool are_alike_as_allowed(std::span<const Tile> tiles, const BoardStyle& style) {
  if (!style.is_goal && style.alike.empty()) return false;
  const auto blanks = std::ranges::count(tiles, blank_tile);
  const bool is_free = style.is_goal && blanks == 0 && std::ranges::count(tiles, any_tile) > 0;
  std::vector<bool> seen(tiles.size());
  for (const Tile tile : tiles) {
    if (tile == any_tile) continue;
    if (tile >= tiles.size() || (seen[tile] && !may_repeat(tile, style))) return false;
    seen[tile] = true;
  }
  return blanks == 1 || is_free;
}

bool has_blank(const Cells& cells) {
  return std::find(cells.tiles.begin(), cells.tiles.end(), blank_tile) != cells.tiles.end();
}

bool has_unnamed(const Cells& cells) { return std::ranges::count(cells.tiles, any_tile) > 0; }

Message not_a_tile(std::string_view text, const Cells& cells) {
  if (text == "?") {
    return {"'?' is a tile only where the goal has some", "",
            give(Setting::blank, "?", "if it is the blank")};
  }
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
  const bool symbols = cells.are_nearly_a_board() || cells.tiles.size() >= 8;
  return {is_not(text, "a tile", "write tiles as numbers and the blank as 0, as in 283104765"), "",
          symbols ? give(Setting::blank, "SYMBOL", "for another blank or a board of letters")
                  : Remedy{}};
}

// Where, in a row that is one cell short, the blank was left out.
std::optional<std::size_t> place_of_gap(const Cells& cells, Cells::Range gapped,
                                        Cells::Range whole) {
  const bool before = gapped.row->empty_before > whole.row->empty_before;
  const bool after = gapped.row->empty_after > whole.row->empty_after;
  if (before != after) return before ? 0 : gapped.size;
  if (cells.columns.empty() || gapped.row->shares_line) return std::nullopt;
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
  const bool one_short = std::ssize(cells.tiles) + 1 == shape.cells() && !has_blank(cells);
  if (const auto gap = one_short ? place_of_gap(cells, *row, widest) : std::nullopt) {
    cells.tiles.insert(cells.tiles.begin() + static_cast<int>(row->begin + *gap), blank_tile);
  } else {
    fault = {"row " + std::to_string(row - cells.ranges.begin() + 1) + " has " +
                 counted(row->size, "cell") + " and another has " + std::to_string(widest.size),
             "give every row all its cells, with 0 for the blank"};
  }
  return shape;
}

Message shapeless(std::span<const Tile> tiles, const BoardStyle& style) {
  const auto count = static_cast<int>(tiles.size());
  if (count > max_side * max_side) {
    return {"a board of " + counted(count, "cell") + " is past the limit of 100x100"};
  }
  if (count == 8 && count_up_from(1, tiles)) {
    return {"1 to 8 with no blank is probably a 3x3 board whose leading 0 a spreadsheet dropped",
            "put the 0 back", give(Setting::shape, "3x3"), Code::ambiguous};
  }
  const bool whole =
      count_up_from(0, tiles) || count_up_from(1, tiles) || are_alike_as_allowed(tiles, style);
  for (int rows = static_cast<int>(std::sqrt(count)); whole && rows >= min_side; --rows) {
    if (count % rows != 0) continue;
    return {"a flat list of " + counted(count, "cell") + " has no shape: it could be " +
                to_string(Shape{rows, count / rows}) + " or " +
                to_string(Shape{count / rows, rows}),
            "split the rows with /", give(Setting::shape, "ROWSxCOLS"), Code::ambiguous};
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
  if (shape_of(count + 1).cells() == count + 1 && !has_blank(cells) &&
      !(style.is_goal && has_unnamed(cells))) {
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

Reading::Reading(std::span<const Row> rows, const BoardStyle& style, std::string_view label) {
  read(rows, style);
  const std::optional<Shape> size = is_board() ? size_named(label) : std::nullopt;
  if (!size || is_either_way(*size, shape_)) return;
  fault_ = {
      "the label says " + to_string(*size) + ", but the board is read as " + to_string(shape_), "",
      give(Setting::shape, "ROWSxCOLS"), Code::ambiguous};
  board_.reset();
}

Reading::Reading(std::string_view text, const BoardStyle& style)
    : board_(board_of_digits(text, style)) {
  if (board_) shape_ = board_->shape();
  if (text.size() > max_board_bytes) fault_ = too_long(max_board_bytes);
  if (board_ || !fault_.cause.empty()) return;
  Tokenizer tokenize(style.blank);
  std::vector<Row> rows;
  std::string label;
  for (const std::string_view line : split(with_examples_spelled(text), "\r\n")) {
    Tokens tokens = tokenize(line);
    if (tokens.fault) fault_ = *tokens.fault;
    if (!tokens.label.empty()) label = tokens.label;
    std::move(tokens.rows.begin(), tokens.rows.end(), std::back_inserter(rows));
  }
  if (!fault_.cause.empty()) return;
  *this = Reading(rows, style, label);
  if (is_board() || rows.size() < 2 || rows.front().shares_line) return;
  const std::optional<Shape> size = size_in({rows.data(), 1});
  if (!size || (!size->is_valid() && *size != Shape{1, 1})) return;
  BoardStyle sized = style;
  if (!style.shape && size->is_valid()) sized.shape = size;  // or else it is a count of one
  Reading rest(std::span<const Row>(rows).subspan(1), sized);
  if (rest.is_board() || rows[1].tokens.size() > 2) *this = std::move(rest);
}

void Reading::read(std::span<const Row> rows, const BoardStyle& style) {
  if (rows.empty()) {
    fault_ = {"there is no board", "write one as in 283104765"};
    return;
  }
  Cells cells(rows, style.blank, may_repeat(any_tile, style));
  const bool flat = cells.ranges.size() == 1 || cells.ranges.size() == cells.tiles.size();
  if (cells.stray) {
    fault_ = not_a_tile(*cells.stray, cells);
  } else {
    shape_ = flat ? shape_of_list(cells, style, fault_) : shape_of_grid(cells, fault_);
  }
  const auto [height, width] = style.shape.value_or(Shape{});
  const Shape wanted{height > 0 ? height : shape_.rows, width > 0 ? width : shape_.cols};
  if (fault_.cause.empty() && wanted != shape_) {
    fault_ = {"the board has " + in_words(shape_) + " where " + in_words(wanted) + " are expected",
              "give boards of one shape, and state it rows first"};
  }
  if (fault_.cause.empty() && shape_.is_valid() && shape_.cells() == std::ssize(cells.tiles)) {
    // 9 on a 3x3 board. Other shapes must be stated, or a board that lost a row would pass for one.
    const bool known = style.shape || shape_ == style.usual_shape;
    const bool needs_blank = !has_blank(cells) && !(style.is_goal && has_unnamed(cells));
    if (needs_blank && (known || (shape_.rows == shape_.cols && shape_.rows > 2))) {
      std::replace(cells.tiles.begin(), cells.tiles.end(), static_cast<Tile>(shape_.cells()),
                   blank_tile);
    }
    if (count_up_from(0, cells.tiles)) {
      board_.emplace(shape_, std::move(cells.tiles));
      return;
    }
    if (are_alike_as_allowed(cells.tiles, style)) {
      board_ = Board::with_alike(shape_, std::move(cells.tiles));
      return;
    }
  }
  may_be_alike_ = style.is_goal || !style.alike.empty();
  near_ = cells.are_nearly_a_board();
  tiles_ = std::move(cells.tiles);
}

Board Reading::board() && {
  if (!fault_.cause.empty()) throw InputError(std::move(fault_));
  if (board_) return std::move(*board_);
  return may_be_alike_ ? Board::with_alike(shape_, std::move(tiles_))
                       : Board(shape_, std::move(tiles_));
}

std::vector<Tile> alike_in(const Goal& goal) {
  if (const auto* board = std::get_if<Board>(&goal)) return repeats_in(board->tiles());
  return std::get<NamedGoal>(goal) >= NamedGoal::row ? std::vector{any_tile} : std::vector<Tile>{};
}

Board parse_board(std::string_view text, std::optional<Shape> shape) {
  if (shape) require_valid(*shape);
  return Reading(text, {shape}).board();
}

Goal parse_goal(std::string_view text, BoardStyle style) {
  if (const std::optional<NamedGoal> name = parse_goal_name(text)) return *name;
  style.is_goal = true;
  try {
    return Reading(text, style).board();
  } catch (const InputError& error) {
    if (!has_any(text, digits) && style.blank.empty()) {
      throw InputError(is_not(
          text, "a goal", "give a board, standard, blank-first, spiral, row, column or fringe"));
    }
    Message message = error.message();
    message.cause.insert(0, "in the goal, ");
    throw InputError(std::move(message));
  }
}

WrittenGoal::WrittenGoal(std::string text, BoardStyle style)
    : text_(std::move(text)), style_(std::move(style)) {
  if (style_.shape) require_valid(*style_.shape);
  style_.alike.clear();
  if (const std::optional<NamedGoal> name = parse_goal_name(text_)) {
    style_.alike = alike_in(*name);
    return;
  }
  BoardStyle own = style_;
  own.is_goal = true;
  const Reading reading(text_, own);
  style_.alike = repeats_in(reading.tiles());
  if (contains(folded(text_), "?") && style_.blank != "?" && !may_repeat(any_tile, style_))
    style_.alike.push_back(any_tile);
  if (reading.is_whole() && !reading.is_board()) return;
  const Shape shape = std::get<Board>(parse_goal(text_, style_)).shape();
  if (shape.rows != shape.cols) style_.usual_shape = shape;
}

Board WrittenGoal::parse_start(std::string_view text) const {
  return Reading(text, style_).board();
}

Board WrittenGoal::on(Shape shape) const {
  BoardStyle style = style_;
  style.usual_shape = shape;
  Board goal = goal_board(parse_goal(text_, style), shape);
  require_same_shape(Board::in_order(shape, 0), goal);
  return goal;
}

std::optional<NamedGoal> parse_goal_name(std::string_view text) {
  std::string name = lower_case(trimmed(text));
  std::erase_if(name, [](char c) { return c == '-' || c == '_' || c == ' '; });
  if (is_one_of(name, {"standard", "blanklast", "zerolast"})) return NamedGoal::standard;
  if (is_one_of(name, {"blankfirst", "zerofirst"})) return NamedGoal::blank_first;
  if (is_one_of(name, {"spiral", "snail"})) return NamedGoal::spiral;
  if (name == "row") return NamedGoal::row;
  if (name == "column") return NamedGoal::column;
  if (name == "fringe") return NamedGoal::fringe;
  return std::nullopt;
}

Shape parse_shape(std::string_view text) {
  const std::optional<Shape> shape = size_in(Tokenizer()(text).rows);
  if (!shape || has_only(trimmed(folded(text)), digits)) {
    throw InputError(is_not(text, "a shape", "write ROWSxCOLS, such as 3x3"));
  }
  require_valid(*shape);
  return *shape;
}

std::optional<Shape> size_in(std::span<const Row> rows) {
  if (rows.size() != 1 || rows.front().tokens.size() > 3) return std::nullopt;
  std::string text;
  for (const Token& token : rows.front().tokens) text += (text.empty() ? "" : " ") + token.text;
  const std::vector<std::string_view> sides = split(text, "xX* ");
  if (sides.empty() || sides.size() > 2 || !is_digit(text.front()) || !is_digit(text.back()) ||
      std::count_if(text.begin(), text.end(), is_letter) > 1) {
    return std::nullopt;
  }
  const auto side = [](std::string_view number) {
    return static_cast<int>(std::min<std::uint64_t>(parse_number(number).value_or(0), 1 << 30));
  };
  const Shape shape{side(sides.front()), side(sides.back())};
  return shape.rows > 0 && shape.cols > 0 ? std::optional(shape) : std::nullopt;
}

std::optional<Shape> size_named(std::string_view text) {
  const bool is_crossed = text.size() <= 7 && has_any(text, "xX") && has_only(text, "0123456789xX");
  const std::optional<Shape> size = is_crossed ? size_in(Tokenizer()(text).rows) : std::nullopt;
  return size && size->is_valid() ? size : std::nullopt;
}

std::optional<Board> board_of_digits(std::string_view text, const BoardStyle& style) {
  text = trimmed(text);
  constexpr Shape square{3, 3};
  const bool is_plain_style =
      style.shape.value_or(square) == square && style.blank.empty() && !style.column_major;
  const std::size_t step = text.size() == 17 ? 2 : 1;  // with a space or a comma between
  if (text.size() != 8 * step + 1 || !is_plain_style) return std::nullopt;
  std::vector<Tile> tiles(square.cells());
  unsigned seen = 0;
  for (std::size_t at = 0; at < text.size() && is_digit(text[at]); at += step) {
    if (step == 2 && at > 0 && text[at - 1] != ' ' && text[at - 1] != ',') break;
    tiles[at / step] = static_cast<Tile>(text[at] - '0');
    seen |= 1U << tiles[at / step];
  }
  if (seen + 1 != 1U << square.cells()) return std::nullopt;
  return Board(square, std::move(tiles));
}

std::string parse_blank(std::string_view symbol) {
  std::string blank = lower_case(folded(symbol));
  const std::vector<Row> rows = Tokenizer("#")(blank).rows;
  if (rows.size() == 1 && rows.front().tokens.front().text == blank) return blank;
  throw InputError(is_not(symbol, "a symbol for the blank", "it must not separate tiles or rows"));
}

}  // namespace tilebase

#include "tilebase/lookup/text/board_reader.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstdlib>
#include <string>
#include <utility>

#include "tilebase/lookup/text/characters.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr int largest_tile = max_side * max_side;

// What a field holds.
enum class Grain : std::uint8_t {
  cell,        // 2 8 3
  characters,  // 283
  dashed,      // 2-8-3
};

// The cells of one row, as a range of all the board's.
struct Span {
  const Row* row;
  std::size_t begin;
  std::size_t size;
};

struct Cells {
  std::vector<Tile> tiles;
  std::vector<int> columns;  // only if there are several rows
  std::vector<Span> rows;
};

// A run of tiles without the 0x of hexadecimal, or the .0 of a number that became a float.
std::string_view bare_run(std::string_view text) {
  if (text.size() >= 10 && text.ends_with(".0")) return text.substr(0, text.size() - 2);
  const bool prefixed = text.size() > 10 && (text.starts_with("0x") || text.starts_with("0X"));
  return prefixed ? text.substr(2) : text;
}

[[noreturn]] void reject_field(std::string_view text) {
  if (text.find("E+") != std::string_view::npos || text.find("e+") != std::string_view::npos) {
    throw InputError(excerpt(text) +
                     " is a board that a spreadsheet turned into a number; format the column as "
                     "text, and save it again");
  }
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_digit)) {
    if (text.size() == 9) {
      throw InputError("the board " + excerpt(text) +
                       " shares its line with something else; give --pairs if that is its "
                       "goal, or a header line that names the columns");
    }
    throw InputError(
        excerpt(text) +
        " is too large for a tile; separate the tiles with spaces, on a board of at most 100x100");
  }
  throw InputError(excerpt(text) + " is not a tile; write tiles as numbers and the blank as 0, " +
                   "as in 283104765 or '2 8 3/1 0 4/7 6 5'");
}

Grain grain_of(const std::vector<Row>& rows) {
  std::size_t fields = 0;
  std::size_t characters = 0;
  std::size_t dashes = 0;
  std::size_t largest = 0;
  std::size_t longest = 0;
  std::bitset<256> digits;
  for (const Row& row : rows) {
    for (const Field& field : row.fields) {
      const std::string& text = field.text;
      ++fields;
      characters += text.size();
      longest = std::max(longest, text.size());
      for (const char c : text) digits[static_cast<unsigned char>(c)] = true;
      if (text.size() > 2) dashes += std::count(text.begin() + 1, text.end() - 1, '-');
      largest = std::max<std::size_t>(largest, cell_value(text).value_or(largest_tile));
    }
  }
  if (dashes >= 2) return Grain::dashed;
  // Runs are numbers too large for so few fields. Pairs of digits that repeat are rather a row.
  const bool long_or_distinct = characters > 2 * fields || digits.count() + 1 >= characters;
  const bool runs = fields == 1 || (largest > fields && longest <= 8 && characters <= 16 &&
                                    2 * characters > 3 * fields && long_or_distinct);
  return runs ? Grain::characters : Grain::cell;
}

void add_cell(std::optional<int> value, std::string_view field, Cells& cells) {
  if (!value) reject_field(field);
  cells.tiles.push_back(static_cast<Tile>(*value));
}

void add_field(const Field& field, Grain grain, bool hex, Cells& cells) {
  std::string_view text = field.text;
  if (grain == Grain::characters && !text.empty()) {
    for (const char c : bare_run(text)) {
      if (is_digit(c) || (hex && is_letter(c) && (c | 32) <= 'f')) {
        cells.tiles.push_back(static_cast<Tile>(is_digit(c) ? c - '0' : (c | 32) - 'a' + 10));
      } else {
        add_cell(cell_value({&c, 1}), text, cells);
      }
    }
    return;
  }
  for (std::size_t dash = 0;
       grain == Grain::dashed && (dash = text.find('-', 1)) != std::string_view::npos;) {
    add_cell(cell_value(text.substr(0, dash)), field.text, cells);
    text.remove_prefix(dash + 1);
  }
  add_cell(cell_value(text), field.text, cells);
}

Cells cells_of(const std::vector<Row>& rows) {
  const Grain grain = grain_of(rows);
  const bool hex = std::any_of(rows.begin(), rows.end(), [](const Row& row) {
    return std::any_of(row.fields.begin(), row.fields.end(), [](const Field& field) {
      return field.text.size() >= 4 && std::any_of(field.text.begin(), field.text.end(),
                                                   [](char c) { return (c | 32) == 'a'; });
    });
  });
  const bool fields_are_rows = rows.size() == 1 && grain != Grain::cell;  // 283 104 765
  const bool cell_a_line =
      grain == Grain::cell && rows.front().after_lone_bracket &&
      std::all_of(rows.begin(), rows.end(), [](const Row& row) { return row.fields.size() == 1; });
  Cells cells;
  cells.tiles.reserve(16);
  for (const Row& row : rows) {
    for (const Field& field : row.fields) {
      const std::size_t begin = cells.tiles.size();
      const bool continues_row = cell_a_line && !row.after_lone_bracket;
      if (fields_are_rows || (&field == row.fields.data() && !continues_row)) {
        cells.rows.push_back({&row, begin, 0});
      }
      add_field(field, grain, hex, cells);
      const std::size_t added = cells.tiles.size() - begin;
      cells.rows.back().size += added;
      for (std::size_t left = added; rows.size() > 1 && left-- > 0;) {
        cells.columns.push_back(field.column - static_cast<int>(left));
      }
    }
  }
  return cells;
}

// Where, in a row that is one cell short, the blank was left out.
std::optional<std::size_t> place_of_gap(const Cells& cells, const Span& gapped, const Span& whole) {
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

bool has_blank(const Cells& cells) {
  return std::find(cells.tiles.begin(), cells.tiles.end(), blank_tile) != cells.tiles.end();
}

Shape shape_of_grid(Cells& cells) {
  const Span widest =
      *std::max_element(cells.rows.begin(), cells.rows.end(),
                        [](const Span& a, const Span& b) { return a.size < b.size; });
  const Shape shape{static_cast<int>(cells.rows.size()), static_cast<int>(widest.size)};
  require_valid(shape);
  for (const Span& row : cells.rows) {
    if (row.size == widest.size) continue;
    const bool one_short = std::ssize(cells.tiles) + 1 == shape.cells() && !has_blank(cells);
    const std::optional<std::size_t> gap =
        one_short ? place_of_gap(cells, row, widest) : std::nullopt;
    if (!gap) {
      throw InputError("row " + std::to_string(&row - cells.rows.data() + 1) + " has " +
                       counted(row.size, "cell") + " and another has " +
                       std::to_string(widest.size) +
                       "; give every row all its cells, with 0 for the blank");
    }
    cells.tiles.insert(cells.tiles.begin() + static_cast<std::ptrdiff_t>(row.begin + *gap),
                       blank_tile);
  }
  return shape;
}

std::optional<Shape> square_of(int count) {
  const auto side = static_cast<int>(std::lround(std::sqrt(count)));
  return side >= min_side && side * side == count ? std::optional(Shape{side, side}) : std::nullopt;
}

[[noreturn]] void reject_shapeless(std::vector<Tile> tiles) {
  const auto count = static_cast<int>(tiles.size());
  if (count > largest_tile) {
    throw InputError("a board of " + counted(count, "cell") + " is past the limit of 100x100");
  }
  std::sort(tiles.begin(), tiles.end());
  const bool distinct = std::adjacent_find(tiles.begin(), tiles.end()) == tiles.end();
  const bool whole = distinct && tiles.front() <= 1 && tiles.back() - tiles.front() == count - 1;
  if (whole && count == 8 && tiles.front() == 1) {
    throw AmbiguousBoard(
        "1 to 8 with no blank is probably a 3x3 board whose leading 0 a spreadsheet dropped; "
        "put the 0 back, or give --shape 3x3");
  }
  for (int rows = static_cast<int>(std::sqrt(count)); whole && rows >= min_side; --rows) {
    if (count % rows != 0) continue;
    const Shape shape{rows, count / rows};
    throw AmbiguousBoard("a flat list of " + counted(count, "cell") +
                         " has no shape: it could be " + to_string(shape) + " or " +
                         to_string(shape.transposed()) +
                         "; give --shape ROWSxCOLS, or split the rows with /");
  }
  throw InputError("this has " + counted(count, "cell") +
                   ", which is the wrong length: 3x3 has 9 and 4x4 has 16; give every tile and 0 "
                   "for the blank, and split other shapes into rows with /");
}

Shape shape_of_list(Cells& cells, std::optional<Shape> given) {
  const auto count = static_cast<int>(cells.tiles.size());
  const Row& row = *cells.rows.front().row;
  const bool one_short = given ? given->cells() == count + 1 : square_of(count + 1).has_value();
  if (one_short && !has_blank(cells)) {
    const bool dropped_zero = given && row.fields.size() == 1 && cells.rows.size() == 1;
    if (row.empty_before > row.empty_after || dropped_zero) {
      cells.tiles.insert(cells.tiles.begin(), blank_tile);
    } else if (row.empty_before < row.empty_after) {
      cells.tiles.push_back(blank_tile);
    }
  }
  if (given) return *given;
  if (const auto square = square_of(static_cast<int>(cells.tiles.size()))) return *square;
  reject_shapeless(cells.tiles);
}

}  // namespace

std::optional<int> cell_value(std::string_view field) {
  int value = 0;
  std::size_t digits = 0;
  for (; digits < field.size() && is_digit(field[digits]); ++digits) {
    value = value * 10 + field[digits] - '0';
    if (value > largest_tile) return std::nullopt;
  }
  if (digits > 0) {  // 7, or as a float: 7. and 7.0
    const std::string_view rest = field.substr(digits);
    const bool whole = rest.empty() || (rest.front() == '.' &&
                                        rest.find_first_not_of('0', 1) == std::string_view::npos);
    return whole ? std::optional(value) : std::nullopt;
  }
  constexpr std::array<std::string_view, 13> blanks{
      "x", ".", "*", "-", "--", "b", "-1", "none", "null", "nil", "nan", "blank", "空"};
  const bool underline = field.find_first_not_of('_') == std::string_view::npos;
  return underline || is_one_of(lower_case(field), blanks) ? std::optional(0) : std::nullopt;
}

Board board_from_rows(const std::vector<Row>& rows, std::optional<Shape> shape) {
  if (rows.empty()) throw InputError("there is no board; write one as in 283104765");
  Cells cells = cells_of(rows);
  const bool flat = cells.rows.size() == 1 || cells.rows.size() == cells.tiles.size();
  const Shape found = flat ? shape_of_list(cells, shape) : shape_of_grid(cells);
  if (shape && *shape != found) {
    throw InputError("the board has " + in_words(found) + " where " + in_words(*shape) +
                     " are expected; give boards of one shape, and --shape as ROWSxCOLS");
  }
  // 9 on a 3x3 board. Other shapes must be stated, or a board that lost a row would pass for one.
  if (!has_blank(cells) && (shape || (found.rows == found.cols && found.rows > 2))) {
    std::replace(cells.tiles.begin(), cells.tiles.end(), static_cast<Tile>(found.cells()),
                 blank_tile);
  }
  return {found, std::move(cells.tiles)};
}

std::optional<Board> try_board(const std::vector<Row>& rows, std::optional<Shape> shape) {
  try {
    return board_from_rows(rows, shape);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool looks_like_board(const std::vector<Row>& rows, std::optional<Shape> shape) {
  try {
    board_from_rows(rows, shape);
    return true;
  } catch (const AmbiguousBoard&) {
    return true;
  } catch (const InputError&) {
    return false;
  }
}

Shape parse_shape(std::string_view text) {
  const std::string plain = lower_case(folded(text));
  const std::size_t cross = plain.find_first_of("x*");
  const auto side = [](std::string_view digits) {
    return static_cast<int>(
        std::min<std::uint64_t>(parse_number(trimmed(digits)).value_or(0), 1'000'000));
  };
  const Shape shape{side(plain.substr(0, cross)), side(plain.substr(cross + 1))};
  if (cross == std::string::npos || shape.rows == 0 || shape.cols == 0) {
    throw InputError(excerpt(text) + " is not a shape; write ROWSxCOLS, such as 3x3");
  }
  require_valid(shape);
  return shape;
}

std::optional<NamedGoal> parse_goal_name(std::string_view text) {
  std::string name = lower_case(trimmed(text));
  std::erase_if(name, [](char c) { return c == '-' || c == '_' || c == ' '; });
  if (name == "standard" || name == "blanklast" || name == "zerolast") return NamedGoal::standard;
  if (name == "blankfirst" || name == "zerofirst") return NamedGoal::blank_first;
  if (name == "spiral" || name == "snail") return NamedGoal::spiral;
  return std::nullopt;
}

}  // namespace tilebase

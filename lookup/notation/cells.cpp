#include "lookup/notation/cells.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <set>
#include <string>

#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr int largest_tile = max_side * max_side;
constexpr Tile no_tile = UINT16_MAX;

// What a token holds.
enum class Grain : std::uint8_t {
  cell,        // 2 8 3
  characters,  // 283
  dashed,      // 2-8-3
};

// How one board is spelled, judged from all its tokens.
struct Spelling {
  Spelling(std::span<const Row* const> rows, std::string_view own_blank) : blank(own_blank) {
    std::size_t tokens = 0;
    std::size_t characters = 0;
    std::size_t dashes = 0;
    std::size_t largest = 0;
    std::size_t longest = 0;
    std::bitset<256> used;
    bool lone_a = false;
    for (const Row* row : rows) {
      for (const auto& [text, line, column] : row->tokens) {
        ++tokens;
        characters += text.size();
        longest = std::max(longest, text.size());
        for (const char c : text) used[static_cast<unsigned char>(c)] = true;
        if (text.size() > 2) dashes += std::count(text.begin() + 1, text.end() - 1, '-');
        const std::string_view number =
            std::string_view(text).substr(text.starts_with('=') ? 1 : 0);
        largest = std::max<std::size_t>(largest, cell_value(number).value_or(largest_tile));
        lone_a |= text == "a" || text == "A";
      }
    }
    // Runs are numbers too large for so few tokens. Pairs of digits that repeat are rather a row.
    const bool long_or_distinct = characters > 2 * tokens || used.count() + 1 >= characters;
    const bool runs = tokens == 1 || (largest > tokens && longest <= 8 && characters <= 16 &&
                                      2 * characters > 3 * tokens && long_or_distinct);
    grain = dashes >= 2 ? Grain::dashed : runs ? Grain::characters : Grain::cell;
    const bool numbers = used['1'] || used['2'];
    const bool has_a = grain == Grain::characters ? used['a'] || used['A'] : lone_a;
    if (numbers ? has_a : !blank.empty()) value_of_a = numbers ? 10 : 1;
  }

  Tile tile_of(std::string_view text) const {
    if (!blank.empty() && lower_case(text) == blank) return blank_tile;
    if (text == "?") return any_tile;
    if (text.starts_with('=') && has_only(text.substr(1), digits)) {
      const int number = cell_value(text.substr(1)).value_or(0);
      return number == 0 && text != "=" ? no_tile : locked(static_cast<Tile>(number));
    }
    const int letter = text.size() == 1 && is_letter(text.front()) ? text.front() | 32 : 0;
    if (letter != 0 && value_of_a != 0 && (letter != 'x' || value_of_a == 1)) {
      return static_cast<Tile>(letter - 'a' + value_of_a);
    }
    return static_cast<Tile>(cell_value(text).value_or(no_tile));
  }

  void append(std::string_view text, std::vector<Tile>& tiles) const {
    if (grain == Grain::characters) {
      if (text.size() >= 10 && text.ends_with(".0")) text.remove_suffix(2);  // it became a float
      if (text.size() > 10 && lower_case(text).starts_with("0x")) text.remove_prefix(2);
    }
    do {
      std::size_t size = grain == Grain::dashed ? text.find('-', 1) : text.size();
      if (grain == Grain::characters)
        size = text.starts_with(blank) ? std::max(blank.size(), one) : 1;
      tiles.push_back(tile_of(text.substr(0, size)));
      if (grain == Grain::dashed && size < text.size()) {
        if (++size == text.size()) tiles.push_back(blank_tile);
      }
      text.remove_prefix(std::min(size, text.size()));
    } while (!text.empty());
  }

  static constexpr std::size_t one = 1;

  std::string_view blank;
  Grain grain;
  int value_of_a = 0;  // 10 in hexadecimal, 1 on a board of letters, and 0 if letters are no tiles
};

// Whether a list is laid out as a grid, and not just wrapped.
bool has_even_lines(const Row& row) {
  const std::vector<Token>& tokens = row.tokens;
  const auto width =
      static_cast<std::size_t>(std::ranges::count(tokens, tokens[0].line, &Token::line));
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if ((tokens[at].line != tokens[at - 1].line) != (at % width == 0)) return false;
  }
  return tokens.size() % width == 0;
}

}  // namespace

std::optional<int> cell_value(std::string_view token) {
  int value = 0;
  std::size_t length = 0;
  for (; length < token.size() && is_digit(token[length]); ++length) {
    value = value * 10 + token[length] - '0';
    if (value > largest_tile) return std::nullopt;
  }
  if (length > 0 && length < token.size() && (contains(token, "e+") || contains(token, "E+"))) {
    const double real = parse_real(token).value_or(-1);  // 7.000e+00, as numpy saves it
    return real >= 0 && real <= largest_tile && real == std::floor(real)
               ? std::optional(static_cast<int>(real))
               : std::nullopt;
  }
  if (length > 0) {  // 7, or as a float: 7. and 7.0
    const bool whole =
        length == token.size() || (token[length] == '.' && has_only(token.substr(length + 1), "0"));
    return whole ? std::optional(value) : std::nullopt;
  }
  const bool blank = has_only(token, "_") ||
                     is_one_of(lower_case(token), {"x", ".", "*", "-", "--", "b", "-1", "none",
                                                   "null", "nil", "nan", "blank", "空"});
  return blank ? std::optional(0) : std::nullopt;
}

bool could_be_tiles(std::string_view token, std::string_view blank) {
  if (token.size() == 1 || cell_value(token)) return true;
  std::string run = lower_case(token);
  if (!blank.empty()) replace_all(run, blank, "0");
  if (has_any(run, "0123456789?=") && has_only(run, "0123456789abcdefx._*-?=")) return true;
  if (run.size() == 4 && has_only(run, "abcdefx")) return true;  // a row in hexadecimal
  // A run of letters is in one case and has none twice, unlike most words.
  constexpr std::string_view letters = "0abcdefghijklmnopqrstuvwxyz";
  const bool is_one_case = token == lower_case(token) || !has_any(token, letters.substr(1));
  return !blank.empty() && has_only(run, letters) && is_one_case &&
         std::set(run.begin(), run.end()).size() == run.size();
}

Cells::Cells(std::span<const Piece> pieces, std::string_view blank) {
  std::vector<const Row*> rows;
  for (const Piece& piece : pieces) {
    for (const Row& row : piece.rows) rows.push_back(&row);
  }
  const Spelling spelling(rows, blank);
  const bool tokens_are_rows = rows.size() == 1 && spelling.grain != Grain::cell;  // 283 104 765
  const bool lines_are_rows = rows.size() == 1 && has_even_lines(*rows.front());
  tiles.reserve(16);
  for (const Row* row : rows) {
    for (const Token& token : row->tokens) {
      const std::size_t begin = tiles.size();
      if (tokens_are_rows || &token == row->tokens.data() ||
          (lines_are_rows && token.line != (&token)[-1].line)) {
        ranges.push_back({row, begin, 0});
      }
      spelling.append(token.text, tiles);
      ranges.back().size += tiles.size() - begin;
      for (std::size_t at = begin; at < tiles.size(); ++at) {
        if (rows.size() > 1) columns.push_back(token.column - static_cast<int>(tiles.size() - at));
        if (tiles[at] == no_tile && !stray) stray = token.text;
      }
    }
  }
}

bool Cells::are_nearly_a_board() const {
  std::vector<bool> seen(tiles.size() + 1);
  for (const Tile tile : tiles) {
    if (tile < seen.size()) seen[tile] = true;
  }
  const auto different = static_cast<std::size_t>(std::count(seen.begin(), seen.end(), true));
  return different >= 4 &&
         4 * different > 3 * (tiles.size() - std::ranges::count_if(tiles, is_wall));
}

}  // namespace tilebase

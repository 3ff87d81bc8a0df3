#include "tilebase/lookup/notation.hpp"

#include <algorithm>

namespace tilebase {
namespace {

using Spellings = std::array<std::string_view, 8>;

constexpr Spellings letters{"L", "U", "R", "D", "UL", "UR", "DL", "DR"};
constexpr std::array<Spellings, style_names.size()> spellings{
    letters,
    {"l", "u", "r", "d", "ul", "ur", "dl", "dr"},
    {"Left", "Up", "Right", "Down", "Up-Left", "Up-Right", "Down-Left", "Down-Right"},
    {"←", "↑", "→", "↓", "↖", "↗", "↙", "↘"},
    {"左", "上", "右", "下", "左上", "右上", "左下", "右下"},
    letters};

void append_directions(std::span<const Move> path, Rules rules, Notation notation,
                       std::string& out) {
  const bool spaced = rules != Rules::single || notation.style == Style::words;
  // Under multi rules a count is the length of one move, so runs are not joined.
  const bool join = notation.style == Style::runs && rules != Rules::multi;
  if (!spaced && notation.style == Style::letters) {  // the usual case, a character a move
    const std::string_view names = notation.convention == Convention::tile ? "RDLU" : "LURD";
    out.resize(out.size() + path.size());
    std::transform(path.begin(), path.end(), out.end() - std::ssize(path),
                   [&](Move move) { return names[static_cast<int>(move.direction)]; });
    return;
  }
  for (std::size_t at = 0; at < path.size(); ++at) {
    if (spaced && at > 0) out += ' ';
    const Move move = notation.convention == Convention::tile ? path[at].reversed() : path[at];
    out += spelling(move.direction, notation.style);
    int count = move.length;
    for (; join && at + 1 < path.size() && path[at + 1] == path[at]; ++at) ++count;
    if (count > 1) out += std::to_string(count);
  }
}

}  // namespace

std::string_view spelling(Direction direction, Style style) {
  return spellings[static_cast<int>(style)][static_cast<int>(direction)];
}

std::string name_of(Move move) {
  return std::string(spelling(move.direction, Style::letters)) +
         (move.length > 1 ? std::to_string(move.length) : "");
}

std::string_view meaning_of(Convention convention) {
  constexpr std::array<std::string_view, 4> meanings{"the way the blank goes",
                                                     "the way the tile goes", "the tiles to move",
                                                     "the board after each"};
  return meanings[static_cast<int>(convention)];
}

void append_path(const Board& start, std::span<const Move> path, Rules rules, Notation notation,
                 std::string& out) {
  if (notation.convention == Convention::blank || notation.convention == Convention::tile) {
    append_directions(path, rules, notation, out);
    return;
  }
  const bool numbers = notation.convention == Convention::numbers;
  if (numbers && start.has_alike_tiles()) {
    throw InputError({"a number cannot say which of several alike tiles moves", "",
                      give(Setting::moves, "blank")});
  }
  Board board = start;
  for (const Move& move : path) {
    if (&move != path.data()) out += numbers ? " " : " -> ";
    const Tile tile = board.tile_moved_by(move);
    board.apply_unchecked(move);
    out += numbers ? std::to_string(tile) : to_string(board);
  }
}

Notation for_captions(const Board& start, Notation notation) {
  if (notation.convention != Convention::boards) return notation;
  return {start.has_alike_tiles() ? Convention::blank : Convention::numbers};
}

std::string to_string(const Board& start, std::span<const Move> path, Rules rules,
                      Notation notation) {
  after_path(start, path, rules);  // throws unless it is legal
  std::string text;
  append_path(start, path, rules, notation, text);
  return text;
}

}  // namespace tilebase

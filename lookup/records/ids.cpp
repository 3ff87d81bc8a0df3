#include "lookup/records/ids.hpp"

#include <algorithm>
#include <set>

#include "lookup/notation/cells.hpp"

namespace tilebase {
namespace {

constexpr std::size_t max_fields_after_board = 8;

// Whether most are different tiles that the board is too small for, and the whole line is not.
bool could_be_tiles_of_line(const IdLine& line, std::size_t cells) {
  std::vector<std::string> others = line.rest;
  others.push_back(line.id);
  std::set<std::size_t> larger;
  for (const std::string& other : others) {
    const auto value = static_cast<std::size_t>(cell_value(other).value_or(0));
    if (value >= cells && value <= cells + others.size()) larger.insert(value);
  }
  return others.size() > 2 && 2 * larger.size() > others.size();
}

bool could_have_no_id(Piece line, const BoardStyle& style) {
  if (Reading(line, style).is_whole()) return true;
  line.rows.back().tokens.pop_back();
  return board_after(0, line, style).has_value();
}

}  // namespace

std::optional<IdLine> board_after(std::size_t skipped, const Piece& line, const BoardStyle& style) {
  if (line.rows.empty() || line.is_bracketed || line.rows.front().tokens.size() <= skipped) {
    return std::nullopt;
  }
  IdLine parts{skipped == 0 ? "" : line.rows.front().tokens.front().text, line};
  std::vector<Token>& first = parts.board.rows.front().tokens;
  first.erase(first.begin(), first.begin() + static_cast<std::ptrdiff_t>(skipped));
  // The board is the longest that fits: with its rows, a square or the stated shape, or one run.
  std::vector<Token>& last = parts.board.rows.back().tokens;
  for (; !last.empty() && parts.rest.size() <= max_fields_after_board; last.pop_back()) {
    const Reading reading(parts.board, style);
    // Many a year, or a piece of a row, is a 2x2 board.
    const bool is_too_small =
        reading.cells() == 4 && !style.shape && (!parts.rest.empty() || parts.board.tokens() == 1);
    if (reading.is_board() && !is_too_small) {
      parts.rest_could_be_tiles = last.size() > 1 && could_be_tiles_of_line(parts, reading.cells());
      return parts;
    }
    parts.rest.insert(parts.rest.begin(), last.back().text);
  }
  return std::nullopt;
}

std::optional<IdLine> Ids::split(Entries& entries, const BoardStyle& style) {
  const Entry& line = *entries.peek();
  const Reading whole(line, style);
  if (whole.is_board() && (!are_there() || !line.label.empty())) {
    if (line.tokens() > 1 && line.label.empty()) are_there_ = false;
    return std::nullopt;
  }
  // A label is an id already, and a run of digits shows where its board is.
  std::optional<IdLine> parts = board_after(0, line, style);
  if (parts && (parts->board.tokens() == 1 || (!line.label.empty() && !parts->rest_could_be_tiles)))
    return parts;
  parts = board_after(1, line, style);
  if (!parts || parts->board.tokens() == 1) return parts;
  // Scores may look like tiles by chance, so only a line of another length is in doubt.
  if (are_there_ == false || (parts->rest_could_be_tiles && line.tokens() != tokens_))
    return std::nullopt;
  for (std::size_t at = 0; !are_there() && at < 8 && entries.peek(at) != nullptr; ++at) {
    const Entry& later = *entries.peek(at);
    if (board_after(1, later, style) && !could_have_no_id(later, style)) are_there_ = true;
  }
  if (are_there()) {
    tokens_ = line.tokens();
    return parts;
  }
  if (whole.is_whole() || std::ranges::count(whole.tiles(), blank_tile) == 2) return std::nullopt;
  throw InputError({"this is a board both with its first number and without", "",
                    give(Setting::input, "ids", "if that is an id"), Code::ambiguous});
}

}  // namespace tilebase

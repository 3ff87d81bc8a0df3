// Moves from text to text: inverted or simplified, with their board or without.
#include <algorithm>
#include <utility>

#include "lookup/notation/directions.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/notation/reply.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

enum class Rewrite : std::uint8_t { invert, simplify };

WrittenAnswer read_legal(std::string_view text, const Board& start, Rules rules,
                         Convention convention, const BoardStyle& style) {
  WrittenAnswer read = read_answer(text, start, rules, convention, style);
  if (read.is_missing || read.claims_unsolvable)
    throw InputError({excerpt(text) + " names no moves", "give a path"});
  if (read.illegal.empty()) return read;
  throw InputError({"at move " + std::to_string(read.moves.size() + 1) + ", " + read.illegal,
                    "check the start, the rules, and whether directions are the blank's"});
}

[[noreturn]] void ask_for_start(const std::string& cause) {
  throw InputError({cause, "give the start too"});
}

WrittenPath from_start(Rewrite rewrite, std::string_view text, Board start,
                       const RewriteOptions& options, bool shows_start) {
  const Convention given = options.convention.value_or(Convention::blank);
  const WrittenAnswer read = read_legal(text, start, options.rules, given, options.board_style);
  const Convention convention =
      options.convention || options.style ? given : read.convention.value_or(given);
  const Path path =
      rewrite == Rewrite::invert ? inverted(read.moves) : simplified(read.moves, options.rules);
  if (rewrite == Rewrite::invert) start = after_path(start, read.moves, options.rules);
  std::string written;
  if (shows_start && convention == Convention::boards) {
    written = to_string(start) + (path.empty() ? "" : " -> ");
  }
  append_path(start, path, options.rules, {convention, options.style.value_or(Style::letters)},
              written);
  return {written, convention, path.size()};
}

// Where one tile moves at a time, moving it again undoes that on any board.
WrittenPath from_tiles(Rewrite rewrite, const std::vector<std::string>& tiles,
                       const RewriteOptions& options) {
  if (options.rules == Rules::multi) ask_for_start("which tiles slide depends on the board");
  if (options.style || options.convention.value_or(Convention::numbers) != Convention::numbers) {
    ask_for_start("the way that a tile goes depends on the board");
  }
  if (tiles.size() == 1 && tiles.front().size() > 2) {
    ask_for_start(excerpt(tiles.front()) + " may be one tile or several");
  }
  std::vector<std::string_view> kept;
  for (const std::string& tile : tiles) {
    if (rewrite == Rewrite::simplify && !kept.empty() && kept.back() == tile) {
      kept.pop_back();
    } else {
      kept.emplace_back(tile);
    }
  }
  if (rewrite == Rewrite::invert) std::reverse(kept.begin(), kept.end());
  std::string written;
  for (const std::string_view tile : kept) (written += written.empty() ? "" : " ") += tile;
  return {written, Convention::numbers, kept.size()};
}

WrittenPath rewritten(Rewrite rewrite, std::string_view text, const RewriteOptions& options) {
  if (options.start) return from_start(rewrite, text, *options.start, options, false);
  if (const auto tiles = read_tile_numbers(text); !tiles.empty()) {
    return from_tiles(rewrite, tiles, options);
  }
  const std::string_view first = text.substr(0, std::min(text.find("->"), text.find("→")));
  if (Reading reading(first.substr(0, 1 << 20), options.board_style); reading.is_board()) {
    return from_start(rewrite, text, std::move(reading).board(), options, true);
  }
  const Notation notation{options.convention.value_or(Convention::blank),
                          options.style.value_or(Style::letters)};
  if (has_only(first, "0123456789 ,/") && has_any(first, digits)) {
    ask_for_start(excerpt(first) + " is neither a list of tiles nor one board");
  }
  const Path read = read_directions(text, options.rules, notation.convention);
  if (notation.convention > Convention::tile)
    ask_for_start("which tiles move depends on the board");
  const Path path = rewrite == Rewrite::invert ? inverted(read) : simplified(read, options.rules);
  std::string written;
  append_path(Board::in_order({2, 2}, 0), path, options.rules, notation,
              written);  // any board does
  return {written, notation.convention, path.size()};
}

}  // namespace

Path parse_path(std::string_view text, const Board& start, Rules rules, Convention convention,
                const BoardStyle& style) {
  return read_legal(marked_answer(text), start, rules, convention, style).moves;
}

WrittenPath invert_moves(std::string_view text, const RewriteOptions& options) {
  return rewritten(Rewrite::invert, marked_answer(text), options);
}

WrittenPath simplify_moves(std::string_view text, const RewriteOptions& options) {
  return rewritten(Rewrite::simplify, marked_answer(text), options);
}

}  // namespace tilebase

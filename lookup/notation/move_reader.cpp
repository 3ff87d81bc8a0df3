#include "lookup/notation/move_reader.hpp"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "lookup/notation/answer_text.hpp"
#include "lookup/notation/directions.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr std::size_t max_bytes_of_boards = 16 << 20;

// These take what they name from the front of the text.
bool take_any(std::string_view characters, std::string_view& text) {
  const std::size_t count = std::min(text.find_first_not_of(characters), text.size());
  text.remove_prefix(count);
  return count > 0;
}

std::optional<std::uint64_t> take_number(std::string_view& text) {
  const std::string_view whole = text;
  take_any(digits, text);
  return parse_number(whole.substr(0, whole.size() - text.size()));
}

// Follows an answer across the board until a move is illegal.
struct Replay {
  void make(Move move) {
    append_move(move, answer.moves);
    board.apply(move);
  }

  void go(MoveRun run, bool of_tile) {
    answer.convention = of_tile ? Convention::tile : Convention::blank;
    const Move move = move_of(run, rules, of_tile);
    std::uint64_t left = rules == Rules::multi ? 1 : run.count;
    for (; left > 0 && answer.illegal.empty() && board.allows(move, rules); --left) make(move);
    if (left == 0 || !answer.illegal.empty()) return;
    answer.illegal =
        name_of(Move{run.direction}) + (move.length > 1 ? std::to_string(run.count) : "");
    answer.illegal += why_illegal(move, of_tile);
  }

  std::string why_illegal(Move move, bool of_tile) const {
    if (is_diagonal(move.direction) && rules != Rules::diagonal) return " needs diagonal rules";
    if (!is_legal(board.shape(), board.blank(), move, rules))
      return of_tile ? " has no tile to move" : " takes the blank off the board";
    int cell = board.blank();
    while (!is_wall(board[cell])) cell += cell_step(board.shape(), move.direction);
    if (board[cell] != wall_tile)
      return " would move tile " + name_of_tile(board[cell]) + ", which is locked";
    return of_tile ? " would move a wall" : " takes the blank into a wall";
  }

  // Makes the legal move that `matches` accepts.
  void choose(const std::function<bool(Move)>& matches, std::string_view otherwise) {
    if (!answer.illegal.empty()) return;
    std::vector<Move> moves = legal_moves(board, board.blank(), rules);
    std::erase_if(moves, std::not_fn(matches));
    if (moves.size() > 1) {
      throw InputError({"move " + std::to_string(answer.moves.size() + 1) +
                            " could be either of two tiles that are alike",
                        "write directions"});
    }
    if (moves.empty()) answer.illegal = otherwise;
    if (!moves.empty()) make(moves.front());
  }

  Board board;
  Rules rules;
  WrittenAnswer answer{};
};

// The boards in the text, however they are separated; none if it is not all boards.
std::vector<Board> boards_of(std::string text, const Board& start, BoardStyle style) {
  style = {.shape = start.shape(),
           .blank = style.blank,
           .column_major = style.column_major,
           .alike = alike_in(start),
           .locked = locked_in(start)};
  replace_all(text, "array(", "(");
  for (const char* empty : {"''", "\"\""}) replace_all(text, empty, "_");
  // Only a board of letters has an R, so a long path is turned away at little cost.
  const bool could_be_tiles =
      !style.blank.empty() ||
      (has_any(text, style.alike.empty() && !start.has_walls() ? "1" : "0.") &&
       !contains(text, "r"));
  // A board's reader would pass over labels and comments.
  const bool has_label_or_comment = has_any(text, style.blank == "#" ? ":" : ":#") ||
                                    (contains(text, "=") && !start.has_walls()) ||
                                    contains(text, "//");
  if (!could_be_tiles || has_label_or_comment) return {};
  if (text.size() > max_bytes_of_boards) throw InputError(too_long(max_bytes_of_boards));
  const auto cells = static_cast<std::size_t>(start.shape().cells());
  std::vector<Board> boards;
  const char* begin = nullptr;
  std::size_t tokens = 0;
  std::size_t characters = 0;
  for (const std::string_view word :
       split(text, move_separators.substr(0, move_separators.size() - 1))) {
    if (word.size() >= 3 && has_only(word, "-+")) continue;  // the border of a box
    if (tokens++ == 0) begin = word.data();
    characters += word.size();
    if (tokens != cells && characters != cells) continue;
    Reading reading(std::string_view(begin, word.data() + word.size() - begin), style);
    if (!reading.is_board() && tokens == cells) return {};
    if (!reading.is_board()) continue;
    boards.push_back(std::move(reading).board());
    tokens = characters = 0;
  }
  return tokens == 0 ? boards : std::vector<Board>{};
}

struct TileMove {
  std::uint64_t tile;
  Direction direction;  // the tile's
};

// "7L 8L", "7D-4D", "7 left, 8 left"; none if the text is anything else.
std::vector<TileMove> tile_moves_of(std::string_view text, Rules rules) {
  const std::string gaps = std::string(move_separators) + "-_:";
  std::vector<TileMove> moves;
  for (take_any(gaps, text); !text.empty() && moves.size() <= max_answer_moves;) {
    const std::optional<std::uint64_t> tile = take_number(text);
    const bool is_spaced = take_any(gaps, text);
    std::optional<Direction> direction = take_direction(text);
    if (!tile || !direction) return {};
    std::string_view rest = text.substr(text.starts_with('-') ? 1 : 0);
    const std::optional<Direction> second =
        rules == Rules::diagonal ? take_direction(rest) : std::nullopt;
    if (second && row_step(*direction) != 0 && row_step(*second) == 0 && !is_diagonal(*direction)) {
      direction = direction_of(row_step(*direction), col_step(*second));
      text = rest;
    }
    // "5 R2U2L" is a length, and then runs.
    if (!take_any(gaps, text) && is_spaced && !text.empty()) return {};
    moves.push_back({*tile, *direction});
  }
  return moves;
}

// Takes the number of moves that an answer may begin with. Before tile numbers or boards, it must
// be marked, as in "2 moves: 7 8", or have its line to itself, or be no tile that can move.
std::optional<std::uint64_t> take_length(std::string_view& text, const Board& start, Rules rules) {
  std::string_view rest = trimmed(text);
  const std::optional<std::uint64_t> length = take_number(rest);
  if (!length || *length > max_answer_moves) return std::nullopt;
  const bool is_spaced = take_any(" \t,;", rest) || has_any(rest.substr(0, 1), "\r\n");
  bool is_marked = *length == 0 && rest.empty();
  for (const std::string_view mark : {"moves", "move", "steps", "step", "步", ":"}) {
    is_marked |= rest.starts_with(mark);
    if (rest.starts_with(mark)) rest.remove_prefix(mark.size());
  }
  const bool ends_line = take_any("\r\n", rest);
  const std::string_view line = trimmed(rest.substr(0, rest.find('\n')));
  const std::vector<TileMove> pairs = tile_moves_of(text, rules);
  if (pairs.size() == 1 && *length == 1 && is_spaced && !is_marked) {
    const Move move{opposite(pairs[0].direction)};
    if (start.allows(move, rules) && start.tile_moved_by(move) == 1) {
      throw InputError(
          Message{"the 1 could be the length or the tile that moves", "write the direction alone"});
    }
    is_marked = true;
  }
  if (has_only(rest, "0123456789 ,") && words_of(rest).size() == *length && *length > 0) {
    const auto is_that_tile = [&](Move move) { return start.tile_moved_by(move) == *length; };
    is_marked |=
        is_spaced && std::ranges::none_of(legal_moves(start, start.blank(), rules), is_that_tile);
  }
  std::string_view first = rest;
  take_any(move_separators, first);
  take_any(digits, first);
  const bool has_directions = take_direction(first) || !tile_moves_of(rest, rules).empty();
  const bool stands_apart = ends_line && (words_of(line).size() > 1 || line.size() > 5);
  if (!is_marked && (!is_spaced || !pairs.empty() || !(has_directions || stands_apart)))
    return std::nullopt;
  text = rest;
  return length;
}

void replay_numbers(const std::vector<std::string_view>& words, Replay& replay) {
  const bool one_digit_each = replay.board.shape().cells() <= 10;  // 8218
  const std::vector<Tile> locks = locked_in(replay.board);
  for (const std::string_view word : words) {
    replay.answer.convention = Convention::numbers;
    const std::size_t length = one_digit_each ? 1 : word.size();
    for (std::size_t at = 0; at < word.size(); at += length) {
      const std::optional<std::uint64_t> tile = parse_number(word.substr(at, length));
      replay.choose([&](Move move) { return replay.board.tile_moved_by(move) == tile; },
                    "tile " + excerpt(word.substr(at, length)) +
                        (std::ranges::count(locks, tile) > 0 ? " is locked"
                                                             : " cannot slide into the blank"));
    }
  }
}

void replay_tile_moves(std::span<const TileMove> moves, Replay& replay) {
  replay.answer.convention = Convention::numbers;
  for (const TileMove& written : moves) {
    if (!replay.answer.illegal.empty()) return;
    replay.choose(
        [&](Move move) {
          return move.direction == opposite(written.direction) &&
                 replay.board.tile_moved_by(move) == written.tile;
        },
        "tile " + std::to_string(written.tile) + " cannot slide " +
            lower_case(spelling(written.direction, Style::words)));
  }
}

// moves = { board } | { tile } | { tile direction } | { direction [ count ] }
void replay_moves(std::string_view text, Convention convention, const BoardStyle& style,
                  Replay& replay) {
  const Board start = replay.board;
  const std::vector<std::string_view> words = words_of(text);
  const bool numeric = std::ranges::all_of(words, [](auto word) { return has_only(word, digits); });
  // Tile numbers never name a blank, and boards nearly always do.
  const bool has_zero = start.shape().cells() <= 10 ? has_any(text, "09._")
                                                    : is_one_of("0", words) || has_any(text, ".");
  const std::vector<Board> boards =
      !numeric || has_zero ? boards_of(std::string(text), start, style) : std::vector<Board>{};
  for (const Board& next : boards) {
    replay.answer.convention = Convention::boards;
    if (&next == boards.data() && next == start) continue;
    replay.choose([&](Move move) { return replay.board.after(move) == next; },
                  "that board is not one move from the one before");
  }
  if (!boards.empty()) return;
  reject_marks(text);
  if (numeric) return replay_numbers(words, replay);
  if (const auto moves = tile_moves_of(text, replay.rules); !moves.empty())
    return replay_tile_moves(moves, replay);
  for (const MoveRun run : runs_of(text, replay.rules))
    replay.go(run, convention == Convention::tile);
}

}  // namespace

// answer = claim | [ length ] moves
WrittenAnswer read_answer(std::string_view text, const Board& start, Rules rules,
                          Convention convention, const BoardStyle& style) {
  if (text.size() > max_answer_bytes) throw InputError(too_long(max_answer_bytes));
  const std::string plain = bare_answer(text, convention);
  if (is_missing(plain)) return {.is_missing = true};
  if (claims_unsolvable(plain)) return {.claims_unsolvable = true};
  std::string_view moves = plain;
  const std::optional<std::uint64_t> length = take_length(moves, start, rules);
  Replay replay{start, rules};
  replay_moves(moves, convention, style, replay);
  if (length && replay.answer.illegal.empty() && length != replay.answer.moves.size()) {
    throw InputError({"the answer begins with the length " + std::to_string(*length) +
                          ", but has " + counted(replay.answer.moves.size(), "move"),
                      "correct the number, or leave it out"});
  }
  return std::move(replay.answer);
}

std::vector<std::string> read_tile_numbers(std::string_view text) {
  const std::string plain = bare_answer(text, Convention::numbers);
  std::vector<std::string> tiles;
  for (const std::string_view word : words_of(plain)) {
    const std::uint64_t tile = parse_number(word).value_or(0);
    if (tile == blank_tile || tile >= std::uint64_t{max_side} * max_side) return {};
    tiles.push_back(std::to_string(tile));
  }
  return tiles;
}

}  // namespace tilebase

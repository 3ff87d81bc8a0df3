#include "lookup/notation/move_reader.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>
#include <vector>

#include "lookup/notation/answer_text.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr std::size_t max_bytes_of_boards = 16 << 20;

struct Run {
  Direction direction;
  std::uint64_t count = 1;
};

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words = split(text, " \t\r\n,;[](){}\"'`/|>.");
  std::erase_if(words, [](std::string_view word) { return word == "-" || word == "*"; });
  return words;
}

// Takes the longest spelling of a direction from the front of a lower-case word.
std::optional<Direction> take_direction(std::string_view& word) {
  static const auto names = [] {
    std::vector<std::pair<std::string, Direction>> longest_first;
    for (const Style style : {Style::words, Style::chinese, Style::arrows, Style::lower}) {
      for (const Direction direction : default_order) {
        if (is_diagonal(direction) && style != Style::arrows) continue;
        longest_first.emplace_back(lower_case(spelling(direction, style)), direction);
      }
    }
    return longest_first;
  }();
  for (const auto& [name, direction] : names) {
    if (!word.starts_with(name)) continue;
    word.remove_prefix(name.size());
    return direction;
  }
  return std::nullopt;
}

// With diagonal moves, "UL" and "LU" are one move, and a longer word that holds either is unclear.
void join_diagonal(std::string_view word, std::span<Run> parts, std::vector<Run>& runs) {
  const auto crossing = std::adjacent_find(parts.begin(), parts.end(), [](Run a, Run b) {
    const bool straight = !is_diagonal(a.direction) && !is_diagonal(b.direction);
    return straight && a.count == 1 && (row_step(a.direction) == 0) != (row_step(b.direction) == 0);
  });
  if (crossing == parts.end()) return;
  if (parts.size() > 2) {
    throw InputError(excerpt(word) +
                     " is ambiguous under diagonal rules, where UL is one move and " +
                     "U L two; separate the moves with spaces");
  }
  const Run last = parts[1];
  runs.pop_back();
  runs.back() = {direction_of(row_step(parts[0].direction) + row_step(last.direction),
                              col_step(parts[0].direction) + col_step(last.direction)),
                 last.count};
}

[[noreturn]] void reject(std::string_view word) {
  throw InputError(is_not(word, "a move", "write U, D, L and R, or the tiles' numbers"));
}

// Quotes and full stops only separate moves, but R' and R... mean something else.
void reject_marks(std::string_view text) {
  if (contains(text, "..")) reject("...");
  bool quoted = false;
  for (std::size_t at = 0; (at = text.find('\'', at)) < text.size(); ++at, quoted = !quoted) {
    if (!quoted && at > 0 && !words_of(text.substr(at - 1, 1)).empty()) {
      reject(text.substr(at - 1, 2));
    }
  }
}

std::vector<Run> runs_of(std::string_view text, Rules rules) {
  std::vector<Run> runs;
  const std::vector<std::string_view> words = words_of(text);
  for (const std::string_view& word : words) {
    const bool in_list = words.front() == "1" && &word != &words.back();
    if (in_list && parse_number(word) == runs.size() + 1) continue;
    const std::size_t first = runs.size();
    for (std::string_view rest = word; !rest.empty();) {
      const std::optional<Direction> direction = take_direction(rest);
      const std::string_view number = rest.substr(0, rest.find_first_not_of(digits));
      const std::uint64_t count = number.empty() ? 1 : parse_number(number).value_or(0);
      if (!direction || count == 0) reject(word);
      runs.push_back({*direction, count});
      rest.remove_prefix(number.size());
      if (rest.starts_with('-') || rest.starts_with('_')) rest.remove_prefix(1);
    }
    const bool arrows = word.starts_with('\xe2');  // which have signs of their own for diagonals
    if (rules == Rules::diagonal && !arrows) {
      join_diagonal(word, std::span(runs).subspan(first), runs);
    }
  }
  return runs;
}

// The move that a run repeats. Under multi rules, the run is one slide.
Move move_of(Run run, Rules rules, bool of_tile) {
  const std::uint64_t length = rules == Rules::multi ? std::min<std::uint64_t>(run.count, 255) : 1;
  return {of_tile ? opposite(run.direction) : run.direction, static_cast<std::uint8_t>(length)};
}

void append_move(Move move, Path& path) {
  if (path.size() == max_answer_moves) {
    throw InputError("the answer is longer than the limit of " + counted(max_answer_moves, "move"));
  }
  path.push_back(move);
}

// Follows an answer across the board until a move is illegal.
struct Replay {
  void make(Move move) {
    append_move(move, answer.moves);
    board.apply(move);
  }

  void go(Run run, bool of_tile) {
    answer.convention = of_tile ? Convention::tile : Convention::blank;
    const Move move = move_of(run, rules, of_tile);
    std::uint64_t left = rules == Rules::multi ? 1 : run.count;
    for (; left > 0 && answer.illegal.empty() && board.allows(move, rules); --left) make(move);
    if (left == 0 || !answer.illegal.empty()) return;
    answer.illegal =
        name_of(Move{run.direction}) + (move.length > 1 ? std::to_string(run.count) : "");
    answer.illegal += is_diagonal(move.direction) && rules != Rules::diagonal
                          ? " needs diagonal rules"
                      : of_tile ? " has no tile to move"
                                : " takes the blank off the board";
  }

  // Makes the legal move that `matches` accepts.
  void choose(const std::function<bool(Move)>& matches, std::string_view otherwise) {
    if (!answer.illegal.empty()) return;
    std::vector<Move> moves = legal_moves(board.shape(), board.blank(), rules);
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
std::vector<Board> boards_of(std::string text, const BoardStyle& style) {
  replace_all(text, "array(", "(");
  // Only a board of letters has an R, so a long path is turned away at little cost.
  const bool could_be_tiles =
      !style.blank.empty() ||
      (has_any(text, style.alike.empty() ? "1" : "0.") && !contains(text, "r"));
  // The tokenizer passes over labels, comments and the names of functions, which here are words.
  const bool has_label_or_comment =
      has_any(text, style.blank == "#" ? ":=" : ":=#") || contains(text, "//");
  if (!could_be_tiles || has_label_or_comment) return {};
  for (const std::string bracket : {"(", "["}) replace_all(text, bracket, " " + bracket);
  for (const char* gap : {"\n", "\r", ">"}) replace_all(text, gap, " ");
  const int cells = style.shape.value().cells();
  std::vector<Board> boards;
  std::vector<Row> pending;
  int tokens = 0;
  int characters = 0;
  for (const Row& row : Tokenizer(style.blank, max_bytes_of_boards)(text).rows) {
    for (const Token& token : row.tokens) {
      if (pending.empty() || &token == row.tokens.data()) pending.emplace_back();
      pending.back().tokens.push_back(token);
      characters += static_cast<int>(token.text.size());
      if (++tokens != cells && characters != cells) continue;
      Reading reading(pending, style);
      if (!reading.is_board() && tokens == cells) return {};
      if (!reading.is_board()) continue;
      boards.push_back(std::move(reading).board());
      pending.clear();
      tokens = characters = 0;
    }
  }
  return pending.empty() ? boards : std::vector<Board>{};
}

void replay_numbers(const std::vector<std::string_view>& words, Replay& replay) {
  const bool one_digit_each = replay.board.shape().cells() <= 10;  // 8218
  for (const std::string_view word : words) {
    replay.answer.convention = Convention::numbers;
    const std::size_t length = one_digit_each ? 1 : word.size();
    for (std::size_t at = 0; at < word.size(); at += length) {
      const std::optional<std::uint64_t> tile = parse_number(word.substr(at, length));
      replay.choose([&](Move move) { return replay.board.tile_moved_by(move) == tile; },
                    "tile " + excerpt(word.substr(at, length)) + " cannot slide into the blank");
    }
  }
}

}  // namespace

WrittenAnswer read_answer(std::string_view text, const Board& start, Rules rules,
                          Convention convention, const BoardStyle& style) {
  if (text.size() > max_answer_bytes) throw InputError(too_long(max_answer_bytes));
  const std::string plain = bare_answer(text, convention);
  if (claims_unsolvable(plain)) return {true};
  Replay replay{start, rules};
  const std::vector<std::string_view> words = words_of(plain);
  const bool numeric = std::ranges::all_of(words, [](auto word) { return has_only(word, digits); });
  // Tile numbers never name a blank, and boards nearly always do.
  const bool has_zero = start.shape().cells() <= 10
                            ? plain.find_first_of("09._") != std::string::npos
                            : is_one_of("0", words) || plain.find('.') != std::string::npos;
  const std::vector<Board> boards =
      !numeric || has_zero
          ? boards_of(plain, {start.shape(), {}, style.blank, style.column_major, alike_in(start)})
          : std::vector<Board>{};
  for (const Board& next : boards) {
    replay.answer.convention = Convention::boards;
    if (&next == boards.data() && next == start) continue;
    replay.choose([&](Move move) { return replay.board.after(move) == next; },
                  "that board is not one move from the one before");
  }
  if (boards.empty()) reject_marks(plain);
  if (boards.empty() && numeric) replay_numbers(words, replay);
  if (boards.empty() && !numeric) {
    for (const Run run : runs_of(plain, rules)) replay.go(run, convention == Convention::tile);
  }
  return std::move(replay.answer);
}

Path read_directions(std::string_view text, Rules rules, Convention convention) {
  const std::string plain = bare_answer(text, convention);
  reject_marks(plain);
  Path path;
  for (const Run run : runs_of(plain, rules)) {
    const Move move = move_of(run, rules, convention == Convention::tile);
    if (is_diagonal(move.direction) && rules != Rules::diagonal) {
      throw InputError({name_of(Move{run.direction}) + " is a diagonal move", "",
                        give(Setting::rules, "diagonal")});
    }
    if (move.length >= max_side) {
      throw InputError("no board has room for a slide of " + counted(run.count, "tile"));
    }
    for (auto left = rules == Rules::multi ? 1 : run.count; left > 0; --left)
      append_move(move, path);
  }
  return path;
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

bool is_directions(std::string_view text) {
  const std::string plain = bare_answer(text, Convention::blank);
  const std::vector<std::string_view> words = words_of(plain);
  return !words.empty() && std::all_of(words.begin(), words.end(), [](std::string_view word) {
    while (take_direction(word)) {
    }
    return word.empty();
  });
}

MoveOrder parse_order(std::string_view text) {
  const std::string plain = lower_case(folded(text));
  std::vector<Direction> order;
  for (const std::string_view word : words_of(plain)) {
    const bool diagonal = word.size() == 2 || word.find('-') != std::string_view::npos;
    for (const Run run : runs_of(word, diagonal ? Rules::diagonal : Rules::single)) {
      order.push_back(run.direction);
    }
  }
  for (const Direction direction : default_order) {
    const auto copies = std::count(order.begin(), order.end(), direction);
    if (copies > 1 || (copies == 0 && !is_diagonal(direction))) {
      throw InputError(excerpt(text) +
                       " is not an order; give each of L, U, R and D once, as in DLRU");
    }
    if (copies == 0) order.push_back(direction);
  }
  MoveOrder result{};
  std::copy(order.begin(), order.end(), result.begin());
  return result;
}

}  // namespace tilebase

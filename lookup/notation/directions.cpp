#include "lookup/notation/directions.hpp"

#include <algorithm>

#include "lookup/notation/answer_text.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// With diagonal moves, "UL" and "LU" are one move, and a longer word that holds either is unclear.
void join_diagonal(std::string_view word, std::span<MoveRun> parts, std::vector<MoveRun>& runs) {
  const auto crossing = std::adjacent_find(parts.begin(), parts.end(), [](MoveRun a, MoveRun b) {
    const bool straight = !is_diagonal(a.direction) && !is_diagonal(b.direction);
    return straight && a.count == 1 && (row_step(a.direction) == 0) != (row_step(b.direction) == 0);
  });
  if (crossing == parts.end()) return;
  if (parts.size() > 2) {
    throw InputError(excerpt(word) +
                     " is ambiguous under diagonal rules, where UL is one move and " +
                     "U L two; separate the moves with spaces");
  }
  const MoveRun last = parts[1];
  runs.pop_back();
  runs.back() = {direction_of(row_step(parts[0].direction) + row_step(last.direction),
                              col_step(parts[0].direction) + col_step(last.direction)),
                 last.count};
}

[[noreturn]] void reject(std::string_view word) {
  throw InputError(is_not(word, "a move", "write U, D, L and R, or the tiles' numbers"));
}

}  // namespace

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words = split(text, move_separators);
  std::erase_if(words, [](std::string_view word) { return word == "-" || word == "*"; });
  return words;
}

std::optional<Direction> take_direction(std::string_view& word) {
  for (const Style style : {Style::words, Style::chinese, Style::arrows, Style::lower}) {
    for (const Direction direction : default_order) {
      const std::string_view name = spelling(direction, style);
      if (is_diagonal(direction) && style != Style::arrows) break;
      if (!word.starts_with(static_cast<char>(name[0] | (is_letter(name[0]) ? 32 : 0))) ||
          !word.substr(1).starts_with(name.substr(1)))
        continue;
      word.remove_prefix(name.size());
      return direction;
    }
  }
  return std::nullopt;
}

void reject_marks(std::string_view text) {
  if (contains(text, "..")) reject("...");
  bool quoted = false;
  for (std::size_t at = 0; (at = text.find('\'', at)) < text.size(); ++at, quoted = !quoted) {
    if (!quoted && at > 0 && !words_of(text.substr(at - 1, 1)).empty()) {
      reject(text.substr(at - 1, 2));
    }
  }
}

std::vector<MoveRun> runs_of(std::string_view text, Rules rules) {
  std::vector<MoveRun> runs;
  for (const std::string_view word : words_of(text)) {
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

Move move_of(MoveRun run, Rules rules, bool of_tile) {
  const std::uint64_t length = rules == Rules::multi ? std::min<std::uint64_t>(run.count, 255) : 1;
  return {of_tile ? opposite(run.direction) : run.direction, static_cast<std::uint8_t>(length)};
}

void append_move(Move move, Path& path) {
  if (path.size() == max_answer_moves) {
    throw InputError("the answer is longer than the limit of " + counted(max_answer_moves, "move"));
  }
  path.push_back(move);
}

Path read_directions(std::string_view text, Rules rules, Convention convention) {
  const std::string plain = bare_answer(text, convention);
  reject_marks(plain);
  Path path;
  for (const MoveRun run : runs_of(plain, rules)) {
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

std::size_t directions_in(std::string_view text) {
  // "Lulu" is a name.
  if (text.size() > 1 && has_any(text.substr(0, 1), "LURD") && has_only(text.substr(1), "lurd"))
    return 0;
  const std::string plain = bare_answer(text, Convention::blank);
  const bool has_one_word = words_of(plain).size() == 1;
  std::size_t count = 0;
  for (std::string_view word : split(plain, std::string(move_separators) + "0123456789-:")) {
    for (; take_direction(word); ++count) {
    }
    if (!word.empty()) return 0;
  }
  return count == 1 && has_one_word && has_any(plain, digits) ? 0 : count;  // "r2" is rather an id
}

MoveOrder parse_order(std::string_view text) {
  const std::string plain = lower_case(folded(text));
  std::vector<Direction> order;
  for (const std::string_view word : words_of(plain)) {
    const bool diagonal = word.size() == 2 || word.find('-') != std::string_view::npos;
    for (const MoveRun run : runs_of(word, diagonal ? Rules::diagonal : Rules::single)) {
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

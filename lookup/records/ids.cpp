#include "lookup/records/ids.hpp"

#include <set>
#include <utility>

#include "lookup/notation/cells.hpp"

namespace tilebase {
namespace {

constexpr std::size_t max_tokens_after_board = 8;

// Keeps `count` tokens after the first; with 0, all of them.
std::vector<Row> without_id(std::vector<Row> rows, std::size_t count) {
  std::vector<Token>& tokens = rows.front().tokens;
  tokens.erase(tokens.begin());
  if (tokens.empty()) rows.erase(rows.begin());
  if (count != 0 && rows.size() == 1 && count < rows[0].tokens.size()) rows[0].tokens.resize(count);
  return rows;
}

// Whether what without_id leaves over is another board, or the rest of a larger one.
bool leaves_tiles(const std::vector<Row>& rows, std::size_t count) {
  const std::vector<Token>& tokens = rows.front().tokens;
  if (count == 0 || rows.size() > 1 || tokens.size() <= count + 1) return false;
  if (tokens.size() > 1 + count + max_tokens_after_board) return true;
  std::vector<Token> left(tokens.begin() + static_cast<std::ptrdiff_t>(1 + count), tokens.end());
  left.push_back(tokens.front());
  std::set<std::size_t> larger_tiles;
  for (const Token& token : left) {
    if (token.text.size() >= 9 && Reading(token.text, {}).is_near()) return true;
    const auto value = static_cast<std::size_t>(cell_value(token.text).value_or(0));
    if (value >= count && value <= tokens.size()) larger_tiles.insert(value);
  }
  return count > 1 && left.size() > 2 && 2 * larger_tiles.size() > left.size();
}

// Whether it could as well be the last token that does not belong.
bool is_board_and_more(std::vector<Row> rows, const BoardStyle& style) {
  rows.back().tokens.pop_back();
  return !rows.back().tokens.empty() && Reading(rows, style).is_whole();
}

}  // namespace

std::optional<IdPrefix> IdPrefix::vote(std::span<const Entry> lines, const BoardStyle& style,
                                       bool is_sure) {
  for (const std::size_t count : {0, style.shape.value_or(Shape{5, 5}).cells(), 16, 9, 1}) {
    IdPrefix prefix{count};
    std::size_t without = 0;
    for (const Entry& line : lines) {
      if (Reading(line.rows, style).is_whole()) {
        ++without;
      } else if (!line.rows.empty() && Reading(without_id(line.rows, count), style).is_whole() &&
                 !is_board_and_more(line.rows, style) && !leaves_tiles(line.rows, count)) {
        ++prefix.votes;
        prefix.line_tokens = line.width();
      }
    }
    if (prefix.votes > without) return prefix;
    if (without > 0 && prefix.votes == without && !is_sure) {
      throw InputError({"some lines are a board after an id, and as many are a board with none",
                        "mend the lines that are wrong", give(Setting::input, "ids|lines"),
                        Code::ambiguous});
    }
  }
  return std::nullopt;
}

void IdPrefix::strip(Entry& line) const {
  if (line.rows.empty()) return;
  // Scores may look like tiles by chance, so only a line of another length is in doubt.
  const bool is_usual = line.width() == line_tokens && board_tokens > 1;
  const bool keep_all = !is_usual && leaves_tiles(line.rows, board_tokens);
  if (line.label.empty()) line.label = line.rows.front().tokens.front().text;
  line.rows = without_id(std::move(line.rows), keep_all ? 0 : board_tokens);
}

}  // namespace tilebase

// Why a board cannot reach a goal, in words that a person can check.
#include "tilebase/lookup/notation.hpp"

#include <algorithm>

#include "lookup/puzzle/rooms.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// "1, 2, 3", or "1, 2, 3, ..." if there are many.
std::string some_of(std::span<const Tile> tiles) {
  constexpr std::size_t most = 12;
  std::string text;
  for (const Tile tile : tiles.first(std::min(tiles.size(), most)))
    text += (text.empty() ? "" : ", ") + name_of_tile(tile);
  return tiles.size() > most ? text + ", ..." : text;
}

// Both lists begin at the same tile, and skip the part in which they agree if it is long.
std::string ring_in_words(std::vector<Tile> tiles, std::vector<Tile> wanted) {
  for (std::vector<Tile>* ring : {&tiles, &wanted})
    std::rotate(ring->begin(), std::ranges::min_element(*ring), ring->end());
  const auto agreed = std::ranges::mismatch(tiles, wanted).in1 - tiles.begin();
  const std::size_t skipped = agreed > 8 ? agreed - 1 : 0;
  return "tiles in a ring can only go round it, and these follow each other as " +
         some_of(std::span(tiles).subspan(skipped)) + ", but in the goal as " +
         some_of(std::span(wanted).subspan(skipped));
}

std::string in_words(Obstacle obstacle, Shape shape) {
  using Kind = Obstacle::Kind;
  const std::string place = in_words(shape, obstacle.cell);
  const std::string tile = obstacle.tiles.empty() ? "" : "tile " + name_of_tile(obstacle.tiles[0]);
  if (obstacle.kind == Kind::blank_cut_off)
    return "walls keep the blank from its place in the goal, " + place;
  if (obstacle.kind == Kind::tile_cut_off) {
    return "walls keep the blank from " + place + ", so " +
           (obstacle.tiles[0] == any_tile
                ? "tile " + name_of_tile(obstacle.wanted[0]) + " cannot get there"
                : tile + " cannot leave it");
  }
  if (obstacle.kind == Kind::wrong_room) {
    return tile + (obstacle.room == Room::Kind::corridor
                       ? " cannot leave its corridor, or pass another tile in it"
                       : std::string(" cannot leave its ") +
                             (obstacle.room == Room::Kind::ring ? "ring" : "part of the board") +
                             ", since it would block the blank's only way back in");
  }
  if (obstacle.kind == Kind::ring_order) return ring_in_words(obstacle.tiles, obstacle.wanted);
  std::ranges::sort(obstacle.tiles);
  return "with the blank moved home, the tiles " + some_of(obstacle.tiles) +
         " are an odd number of exchanges from the goal, and no move changes that parity; "
         "exchanging any two of them would mend it";
}

}  // namespace

std::string parity_in_words(const Board& board) {
  const std::int64_t inversions = count_inversions(board);
  const int row = board.shape().row_of(board.blank()) + 1;
  const bool row_counts = board.shape().cols % 2 == 0;
  std::string text = counted(inversions, "inversion");
  if (row_counts) text += " + the blank in row " + std::to_string(row);
  return text + ((inversions + (row_counts ? row : 0)) % 2 == 0 ? " (even)" : " (odd)");
}

std::vector<NamedGoal> goals_reached_by(const Board& start) {
  std::vector<NamedGoal> reached;
  for (const NamedGoal name : named_goals) {
    if (!start.has_walls() && can_reach(start, goal_board(name, start.shape()), Rules::single))
      reached.push_back(name);
  }
  return reached;
}

std::string why_unsolvable(const Board& start, const Board& goal, Rules rules) {
  if (goal.has_walls()) {
    // Of the places where a free blank may end, the one that the start comes nearest to.
    const Graph graph(goal, rules);
    const Board seen = as_seen_by(goal, start);
    std::optional<Obstacle> least;
    for (const Board& solved : solved_boards_apart(goal, graph)) {
      const std::optional<Obstacle> obstacle = obstacle_between(seen, solved, graph);
      if (!obstacle) throw InputError("the board can reach the goal");
      if (!least || obstacle->kind > least->kind) least = obstacle;
    }
    return in_words(least.value(), goal.shape());
  }
  std::string text = "no move changes this parity: the board has " + parity_in_words(start) +
                     ", and the goal " + parity_in_words(solved_boards(goal).front()) +
                     "; exchanging any two tiles would mend that";
  const char* before = ", and as it is it reaches the goal ";
  for (const NamedGoal name : goals_reached_by(start)) {
    text += before + std::string(name_of(name));
    before = " or ";
  }
  return text;
}

}  // namespace tilebase

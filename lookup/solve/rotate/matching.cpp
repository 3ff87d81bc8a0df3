#include "lookup/solve/rotate/matching.hpp"

#include <algorithm>
#include <utility>

namespace tilebase::rotation {
namespace {

// The start with the tiles of each kind numbered as in_order numbers that kind's cells.
Board numbered_for(const Board& start, const Board& solved) {
  const Board in_order = Board::in_order(solved.shape(), solved.blank());
  std::map<Tile, std::vector<Tile>> numbers;
  for (int cell = solved.shape().cells(); cell-- > 0;)
    numbers[solved[cell]].push_back(in_order[cell]);
  const Board seen = as_seen_by(solved, start);
  std::vector<Tile> tiles;
  for (const Tile kind : seen.tiles()) {
    tiles.push_back(numbers[kind].back());
    numbers[kind].pop_back();
  }
  return {solved.shape(), std::move(tiles)};
}

}  // namespace

Matching::Matching(const Board& start, const Board& solved, Rules rules)
    : Matching(numbered_for(start, solved), Board::in_order(solved.shape(), solved.blank()), solved,
               rules) {}

Matching::Matching(const Board& numbered, const Board& in_order, const Board& solved, Rules rules)
    : board_(numbered, in_order, rules),
      is_solvable_(can_reach(numbered, in_order, Rules::single)),
      kind_of_(board_.size()) {
  for (int home = 0, cell = 0; home < board_.size(); ++home) {
    if (!board_.is_open(home)) continue;
    Kind& kind = kinds_[solved[cell++]];
    kind_of_[home] = &kind;
    kind.homes.push_back(static_cast<Cell>(home));
    choices_left_ += ++kind.unsettled > 1 ? 1 : 0;
  }
}

int Matching::nearest_tile(int home) {
  if (kind_of_[board_.tile_at(home)] == kind_of_[home]) return board_.tile_at(home);
  std::vector<Cell>& homes = kind_of_[home]->homes;
  std::erase_if(homes, [&](int other) { return kind_of_[other] == nullptr; });
  return std::ranges::min(homes, {},
                          [&](int tile) { return board_.distance(board_.cell_of(tile), home); });
}

void Matching::settle(int home) {
  Kind* const kind = kind_of_[home];
  if (kind == nullptr) return;
  int tile = nearest_tile(home);
  kind_of_[home] = nullptr;
  if (--kind->unsettled > 0 && --choices_left_ == 0 && board_.rules() != Rules::diagonal) {
    tile = is_solvable_ ? home : *std::ranges::find_if(kind->homes, [&](int other) {
      return kind_of_[other] != nullptr;
    });
  }
  if (tile == home) return;
  board_.exchange_homes(home, tile);
  is_solvable_ = !is_solvable_;
}

}  // namespace tilebase::rotation

#include "lookup/puzzle/pattern_rank.hpp"

#include <algorithm>
#include <cassert>

namespace tilebase {
namespace {

// The next larger number with as many bits set.
constexpr CellSet next_placement(CellSet taken) {
  const CellSet carried = taken + only_cell(std::countr_zero(taken));
  return carried | (taken ^ carried) >> (std::countr_zero(taken) + 2);
}

}  // namespace

PatternState pattern_state(const Board& board, const Puzzle& puzzle, CellSet pattern) {
  assert(board.shape() == puzzle.shape && is_valid_pattern(puzzle, pattern));
  CellSet taken = 0;
  std::uint64_t order = 0;
  for (int cell = board.shape().cells() - 1; cell >= 0; --cell) {
    const int home = home_of(board[cell], puzzle);
    if (board[cell] == blank_tile || !has_cell(pattern, home)) continue;
    taken |= only_cell(cell);
    order = order << 4 | count_of(pattern & cells_before(home));
  }
  return {PatternTiles::of(taken, order), board.blank()};
}

unsigned distance_parity(Shape shape, CellSet from, CellSet to) {
  // With an odd width, cells alternate as their numbers do. Otherwise every other row is shifted.
  CellSet dark = 0x55555555;
  for (int row = 1; row < shape.rows && shape.cols % 2 == 0; row += 2) {
    dark ^= cells_before(shape.cols) << row * shape.cols;
  }
  return count_of((from ^ to) & dark) % 2;
}

PatternRanking::PatternRanking(Shape shape, int tiles)
    : shape_(shape),
      tiles_(tiles),
      plane_(plane_size(tiles)),
      low_rank_(only_cell(low_cells)),
      high_rank_(only_cell(std::max(0, shape.cells() - low_cells))),
      head_bits_(4 * (tiles / 2)),
      head_mask_((std::uint64_t{1} << head_bits_) - 1),
      head_sum_(head_mask_ + 1),
      tail_sum_(std::size_t{1} << (4 * tiles - head_bits_)) {
  for (int row = 0; row < shape.rows; ++row) first_col_ |= only_cell(shape.cell_at(row, 0));
  CellSet high = 0;
  for (CellSet taken = cells_before(tiles); taken >> shape.cells() == 0;
       taken = next_placement(taken)) {
    const auto number = static_cast<std::uint32_t>(placements_.size());
    if (taken >> low_cells != high) high_rank_[high = taken >> low_cells] = number;
    low_rank_[taken & cells_before(low_cells)] = number - high_rank_[high];
    add_placement(taken);
  }
  sum_digits(0, 0, true);
  sum_digits(0, 0, false);
}

void PatternRanking::add_placement(CellSet taken) {
  Placement placement{0, 0, 0, static_cast<std::uint32_t>(zones_.size() << 4)};
  CellSet unseen = cells_before(shape_.cells()) & ~taken;
  for (std::uint32_t zone = 0; unseen != 0; ++zone) {
    CellSet room = 0;
    for (CellSet grown = only_cell(std::countr_zero(unseen)); grown != room;) {
      room = grown;
      grown = (room | around(room)) & unseen;
    }
    zones_.push_back({taken, room});
    unseen &= ~room;
    for (CellSet left = zone == 0 ? 0 : room; left != 0; left &= left - 1) {
      const int cell = std::countr_zero(left);
      placement[cell >> 3] |= zone << 4 * (cell & 7);
    }
  }
  placements_.push_back(placement);
}

// A digit counts the smaller tiles that come later. The tail holds all of those for its own tiles,
// and for the head's they are the smaller ones that do not come earlier.
void PatternRanking::sum_digits(std::uint64_t fields, int filled, bool of_head) {
  const auto tile_at = [&](int at) { return static_cast<int>(fields >> 4 * at & 15); };
  const int first = of_head ? 0 : tiles_ / 2;
  const int length = of_head ? tiles_ / 2 : tiles_ - first;
  CellSet used = 0;
  for (int at = 0; at < filled; ++at) used |= only_cell(tile_at(at));
  if (filled < length) {
    for (std::uint64_t tile = 0; tile < static_cast<std::uint64_t>(tiles_); ++tile) {
      if ((used >> tile & 1) == 0) sum_digits(fields | tile << 4 * filled, filled + 1, of_head);
    }
    return;
  }
  CellSet later = of_head ? cells_before(tiles_) : used;
  std::uint32_t sum = 0;
  for (int at = 0; at < length; ++at) {
    later &= ~only_cell(tile_at(at));
    const auto digit = static_cast<std::uint32_t>(count_of(later & cells_before(tile_at(at))));
    sum = (sum + 4 * digit * digit_worth[tiles_ - 1 - first - at]) ^ (digit & 1);
  }
  (of_head ? head_sum_ : tail_sum_)[fields] = sum;
}

PatternState PatternRanking::unrank(Rank rank) const {
  assert(rank < states());
  const Rank layout = rank / plane_;
  const Zone zone = zones_[layout / 2];
  const std::uint64_t order = unrank_order(rank % plane_, layout % 2 == 1, tiles_);
  return {PatternTiles::of(zone.taken, order), std::countr_zero(zone.room)};
}

}  // namespace tilebase

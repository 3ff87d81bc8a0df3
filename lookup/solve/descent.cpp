#include "lookup/solve/descent.hpp"

#include <algorithm>
#include <utility>

namespace tilebase {

Descent::Descent(std::shared_ptr<const Table> table, const Board& goal, const MoveOrder& order)
    : table_(std::move(table)),
      goal_(goal),
      reduction_(goal, table_->header().puzzle.rules),
      ranking_(table_->header().puzzle) {
  require_whole(table_->file());
  const Puzzle& puzzle = reduction_.puzzle();
  if (puzzle != table_->header().puzzle) {
    throw InputError(table_->file().name() + " does not serve this goal; use the table for " +
                     describe(puzzle));
  }
  stored_goal_ = pack_stored(goal, reduction_);
  for (int cell = 0; cell < goal.shape().cells(); ++cell) {
    Choices& choices = choices_[reduction_.stored_cell(cell)];
    for (const StoredMove step : reduction_.moves(cell, checked(order))) {
      choices.steps[choices.count++] = step;
    }
    for (int set = 1; set < 1 << choices.count; ++set) {
      choices.first_of[set] =
          *std::find_if(choices.steps.begin(), choices.steps.end(),
                        [&](StoredMove step) { return (step.parent_bit & set) != 0; });
    }
  }
}

std::optional<PackedBoard> Descent::stored(const Board& start) const {
  require_same_shape(start, goal_);
  const PackedBoard board = pack_stored(start, reduction_);
  if (!ranking_.reaches_goal(board)) return std::nullopt;
  return board;
}

std::optional<Rank> Descent::rank(const Board& start) const {
  const std::optional<PackedBoard> board = stored(start);
  if (!board) return std::nullopt;
  return ranking_.rank(*board);
}

std::optional<int> Descent::distance(const Board& start) const {
  const std::optional<PackedBoard> board = stored(start);
  if (!board) return std::nullopt;
  if (table_->header().encoding() == Encoding::full) return table_->distance(ranking_.rank(*board));
  Trail trail;
  return walk_compact(*board, trail);
}

std::optional<Path> Descent::path(const Board& start) const {
  const std::optional<PackedBoard> board = stored(start);
  if (!board) return std::nullopt;
  Trail trail;
  const bool full = table_->header().encoding() == Encoding::full;
  const int length = full ? walk_full(*board, trail) : walk_compact(*board, trail);
  return Path(trail.begin(), trail.begin() + length);
}

// Ranking is most of a step, and paths soon merge. So a small table that is walked often remembers
// where each step led.
std::atomic<std::uint32_t>* Descent::hops_for_walk() const {
  constexpr Rank max_states = 400'000;
  constexpr int walks_to_pay_off = 500;
  if (ranking_.states() > max_states) return nullptr;
  if (walks_.load(std::memory_order_relaxed) < walks_to_pay_off) {
    ++walks_;
    return nullptr;
  }
  std::call_once(hops_made_, [&] { hops_ = Hops(ranking_.states()); });
  return hops_.data();
}

// Both walks stop at the table's greatest depth, so that a wrong table cannot send them in circles.
int Descent::walk_full(PackedBoard board, Trail& trail) const {
  const Table& table = *table_;
  const int limit = table.header().max_depth();
  std::atomic<std::uint32_t>* const hops = hops_for_walk();
  int length = 0;
  for (Rank rank = ranking_.rank(board); board.cells != stored_goal_.cells;) {
    const std::uint32_t hop = hops != nullptr ? hops[rank].load(std::memory_order_relaxed) : 0;
    const unsigned parents = hop != 0 ? hop & 255 : table.parents(rank);
    const StoredMove step = choices_[board.blank].first_of[parents];
    if (step.parent_bit == 0 || length == limit) throw_lost();
    trail[length++] = step.move;
    board = board.slid(step.cell_step, step.move.length);
    if (hop != 0) {
      rank = hop >> 8;
      continue;
    }
    const Rank left = std::exchange(rank, ranking_.rank(board));
    if (hops != nullptr) {
      hops[left].store(static_cast<std::uint32_t>(rank << 8 | parents), std::memory_order_relaxed);
    }
  }
  return length;
}

int Descent::walk_compact(PackedBoard board, Trail& trail) const {
  const Table& table = *table_;
  const Puzzle& puzzle = table.header().puzzle;
  const int limit = table.header().max_depth();
  // The distance modulo 3 for multi-tile moves. Otherwise modulo 4: each move is one exchange of
  // two cells, so the low bit is the parity of the order plus the cells that the blank has passed.
  int residue = static_cast<int>(table.code(ranking_.rank(board)));
  const int modulus = puzzle.rules == Rules::multi ? 3 : 4;
  if (modulus == 4) {
    const int odd = static_cast<int>(ranking_.has_odd_order(board));
    residue = 2 * residue + ((odd + board.blank + puzzle.goal_blank) & 1);
  }
  int length = 0;
  PackedBoard child;
  while (board.cells != stored_goal_.cells) {
    residue = (residue == 0 ? modulus : residue) - 1;
    const unsigned wanted = compact_code(puzzle.rules, residue);
    const Choices& choices = choices_[board.blank];
    PackedBoard next;
    const StoredMove* end = choices.steps.data() + choices.count;
    const StoredMove* step = std::find_if(choices.steps.data(), end, [&](const StoredMove& choice) {
      next = board.slid(choice.cell_step, choice.move.length);
      return next.cells != child.cells && table.code(ranking_.rank(next)) == wanted;
    });
    if (step == end || length == limit) throw_lost();
    trail[length++] = step->move;
    child = std::exchange(board, next);
  }
  return length;
}

void Descent::throw_lost() const {
  throw_damaged(table_->file().name(), "its entries do not lead to the goal");
}

}  // namespace tilebase

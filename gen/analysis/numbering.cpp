#include <algorithm>
#include <array>

#include "lookup/puzzle/rank.hpp"
#include "tilebase/gen/census.hpp"

namespace tilebase {

// The states as the table has them, packed for the loops that visit them all.
struct Numbering::Stored {
  static constexpr int max_tail = 5;
  using Order = std::array<std::uint8_t, max_tail>;

  Stored(const Board& goal, Rules rules)
      : reduction(goal, rules), ranking(reduction.puzzle()), cells(goal.shape().cells()) {
    const Reduction as_stored(reduction.puzzle().goal(), rules);
    for (int cell = 0; cell < cells; ++cell) {
      shift_of_own[cell] = 4 * reduction.stored_cell(cell);
      own_tile[reduction.stored_tile(goal[cell])] = goal[cell];
      moves.push_back(as_stored.moves(cell));
    }
    for (Rank index = 0; index < 2 * plane_size(tail); ++index) {
      const std::uint64_t places = unrank_order(index / 2, index % 2 == 1, tail);
      Order& order = orders[index % 2].emplace_back(Order{0, 1, 2, 3, 4});
      for (int place = 0; place < tail; ++place) order[place] = places >> 4 * place & 15;
    }
  }

  // Calls visit(offset, board). It unranks one board in sixty, and rearranges the last five tiles
  // for the rest. In the first of those they are in order, but for the last two if it is odd.
  template <class Visit>
  void for_each(Rank first, std::size_t count, const Visit& visit) const {
    if (count == 1) return visit(0, ranking.unrank(first));
    for (std::size_t offset = 0; offset < count;) {
      const std::size_t skipped = (first + offset) % orders[0].size();
      PackedBoard head = ranking.unrank(first + offset - skipped);
      std::array<std::uint64_t, max_tail> tiles{};  // a shorter tail is padded with zeros
      std::array<int, max_tail> shifts{};
      for (int place = tail, cell = cells; place-- > 0;) {
        if (--cell == head.blank) --cell;
        tiles[place] = head[cell];
        shifts[place] = 4 * cell;
        head.cells ^= tiles[place] << shifts[place];
      }
      const bool odd = tiles[tail - 2] > tiles[tail - 1];
      if (odd) std::swap(tiles[tail - 2], tiles[tail - 1]);
      for (const Order& order : std::span(orders[odd]).subspan(skipped)) {
        PackedBoard board = head;
        for (int place = 0; place < max_tail; ++place) {
          board.cells |= tiles[order[place]] << shifts[place];
        }
        visit(offset, board);
        if (++offset == count) return;
      }
    }
  }

  Reduction reduction;
  Ranking ranking;
  int cells;
  int tail = std::min(max_tail, cells - 1);
  std::array<int, max_ranked_cells> shift_of_own{};
  std::array<std::uint8_t, max_ranked_cells> own_tile{};
  std::vector<std::vector<StoredMove>> moves;
  std::array<std::vector<Order>, 2> orders;  // of the tail, by parity
};

Numbering::Numbering(const Board& goal, Rules rules)
    : goal_(goal), rules_(rules), stored_(std::make_shared<const Stored>(goal, rules)) {}

Rank Numbering::states() const { return stored_->ranking.states(); }

void Numbering::require_ranks(Rank first, std::size_t count) const {
  if (first <= states() && count <= states() - first) return;
  throw InputError("there is no rank " + std::to_string(std::max(first, states())) +
                   "; the last is " + std::to_string(states() - 1));
}

Board Numbering::board(Rank rank) const {
  const Bytes own = tiles(rank, 1);
  return {shape(), {own.begin(), own.end()}};
}

std::optional<Rank> Numbering::rank(const Board& board) const {
  require_same_shape(board, goal_);
  const PackedBoard stored = pack_stored(board, stored_->reduction);
  if (!stored_->ranking.reaches_goal(stored)) return std::nullopt;
  return stored_->ranking.rank(stored);
}

Bytes Numbering::tiles(Rank first, std::size_t count) const {
  require_ranks(first, count);
  const int cells = shape().cells();
  const auto shifts = stored_->shift_of_own;  // copies, which the bytes written cannot alias
  const auto own_tile = stored_->own_tile;
  Bytes all(count * cells);
  stored_->for_each(first, count, [&](std::size_t at, PackedBoard board) {
    std::uint8_t* own = &all[at * cells];
    for (int cell = 0; cell < cells; ++cell) own[cell] = own_tile[board.cells >> shifts[cell] & 15];
  });
  return all;
}

void Numbering::neighbours(Rank first, std::size_t count, const NeighbourWork& visit) const {
  require_ranks(first, count);
  const Rank per_cell = states() / shape().cells();
  stored_->for_each(first, count, [&](std::size_t at, PackedBoard board) {
    std::array<Rank, max_ranked_cells> ranks;
    std::size_t size = 0;
    for (const auto [move, step, bit] : stored_->moves[board.blank]) {
      // A move along a row keeps the order.
      ranks[size++] = row_step(move.direction) == 0
                          ? first + at + per_cell * step * move.length
                          : stored_->ranking.rank(board.slid(step, move.length));
    }
    visit(at, {ranks.data(), size});
  });
}

std::vector<Move> Numbering::moves_to(unsigned parents, int blank) const {
  std::vector<Move> moves;
  for (const StoredMove step : stored_->reduction.moves(blank)) {
    if ((parents & step.parent_bit) != 0) moves.push_back(step.move);
  }
  return moves;
}

void Numbering::scan(std::string_view phase, Job& job, const std::function<void(Run&)>& make,
                     const std::function<void(const Run&)>& use) const {
  std::vector<Run> runs(job.slots());
  job.in_order((states() + block_states - 1) / block_states,
               [&](std::uint64_t index, std::size_t slot) {
                 const Rank first = index * block_states;
                 make(runs[slot] = {first, std::min(block_states, states() - first), {}, {}, slot});
               },
               [&](std::uint64_t, std::size_t slot) {
                 if (use) use(runs[slot]);
                 job.report(phase, runs[slot].first + runs[slot].size, states());
               });
}

}  // namespace tilebase

#include <algorithm>
#include <array>

#include "gen/plan/limits.hpp"
#include "tilebase/gen/census.hpp"

namespace tilebase {
namespace {

std::uint8_t byte_of(Tile tile) {
  return tile == any_tile    ? any_tile_byte
         : tile == wall_tile ? wall_byte
                             : static_cast<std::uint8_t>(number_of(tile));
}

}  // namespace

// The states as the table has them, and the way back to the user's boards.
struct Numbering::Stored {
  Stored(const Board& goal, Rules rules) : reduction(goal, rules), cells(goal.shape().cells()) {
    const Reduction as_stored(reduction.puzzle().goal(), rules);
    const Board own = solved_boards(goal).front();
    const Board stored = reduction.to_stored(own);
    for (int cell = 0; cell < stored.shape().cells(); ++cell) {
      own_tile[byte_of(stored[cell])] = byte_of(own[reduction.own_cell(cell)]);
      moves.push_back(as_stored.moves(cell));
    }
    for (int cell = 0; cell < cells; ++cell) {
      const int source = reduction.stored_cell(cell);
      sources.push_back(std::max(source, 0));
      if (source < 0 || stored[source] == wall_tile) fixed.emplace_back(cell, byte_of(own[cell]));
    }
  }
  Stored(const Stored&) = delete;
  Stored& operator=(const Stored&) = delete;
  virtual ~Stored() = default;

  virtual Rank states() const = 0;
  virtual Rank entry_of(Rank rank) const = 0;
  virtual std::optional<Rank> rank(const Board& board) const = 0;
  virtual void tiles(Rank first, std::size_t count, std::uint8_t* out) const = 0;
  virtual void neighbours(Rank first, std::size_t count, const NeighbourWork& visit) const = 0;

  Reduction reduction;
  int cells;                 // of the user's board
  std::vector<int> sources;  // the stored cell of each
  std::vector<std::pair<int, std::uint8_t>>
      fixed;  // those that never change, whatever their source
  std::array<std::uint8_t, 256> own_tile{};
  std::vector<std::vector<StoredMove>> moves;
};

struct Numbering::WithAlike final : Stored {
  using Stored::Stored;

  Rank states() const override { return ranking.states(); }
  Rank entry_of(Rank rank) const override { return ranking.rank(ranking.numbered(rank)); }

  std::optional<Rank> rank(const Board& board) const override {
    const ClassState state = ranking.state_of(board, reduction);
    return ranking.reaches_goal(state) ? std::optional(ranking.number(state)) : std::nullopt;
  }

  void tiles(Rank first, std::size_t count, std::uint8_t* out) const override {
    for (Rank rank = first; rank < first + count; ++rank) {
      const Board board = ranking.board_of(ranking.numbered(rank));
      for (int cell = 0; cell < cells; ++cell) *out++ = own_tile[byte_of(board[sources[cell]])];
    }
  }

  void neighbours(Rank first, std::size_t count, const NeighbourWork& visit) const override {
    for (std::size_t at = 0; at < count; ++at) {
      const ClassState state = ranking.numbered(first + at);
      std::array<Rank, max_class_cells> ranks;
      std::size_t size = 0;
      for (const auto [move, step, bit] : moves[state.blank])
        ranks[size++] = ranking.number(state.slid(step, move.length));
      visit(at, {ranks.data(), size});
    }
  }

  ClassRanking ranking{reduction.puzzle()};
};

// It gives what WithAlike would, several times as fast.
struct Numbering::Ordinary final : Stored {
  static constexpr int max_tail = 5;
  using Order = std::array<std::uint8_t, max_tail>;

  Ordinary(const Board& goal, Rules rules) : Stored(goal, rules) {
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
      for (int place = tail, cell = ranking.tiles() + 1; place-- > 0;) {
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

  Rank states() const override { return ranking.states(); }
  Rank entry_of(Rank rank) const override { return rank; }

  std::optional<Rank> rank(const Board& board) const override {
    const PackedBoard stored = pack_stored(board, reduction);
    return ranking.reaches_goal(stored) ? std::optional(ranking.rank(stored)) : std::nullopt;
  }

  void tiles(Rank first, std::size_t count, std::uint8_t* out) const override {
    const int size = cells;  // copies, which the bytes written cannot alias
    const auto own = own_tile;
    std::array<int, wall_byte> shifts{};
    for (int cell = 0; cell < size; ++cell) shifts[cell] = 4 * sources[cell];
    for_each(first, count, [&](std::size_t, PackedBoard board) {
      for (int cell = 0; cell < size; ++cell) *out++ = own[board.cells >> shifts[cell] & 15];
    });
  }

  void neighbours(Rank first, std::size_t count, const NeighbourWork& visit) const override {
    const Rank per_cell = states() / (ranking.tiles() + 1);
    for_each(first, count, [&](std::size_t at, PackedBoard board) {
      std::array<Rank, max_ranked_cells> ranks;
      std::size_t size = 0;
      for (const auto [move, step, bit] : moves[board.blank]) {
        // A move along a row keeps the order.
        ranks[size++] = row_step(move.direction) == 0 ? first + at + per_cell * step * move.length
                                                      : ranking.rank(board.slid(step, move.length));
      }
      visit(at, {ranks.data(), size});
    });
  }

  Ranking ranking{reduction.puzzle()};
  int tail = std::min(max_tail, ranking.tiles());
  std::array<std::vector<Order>, 2> orders;  // of the tail, by parity
};

Numbering::Numbering(const Board& goal, Rules rules) : goal_(goal), rules_(rules) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  if (!Extent(puzzle).is_ranked()) with_ranking(puzzle, [](const auto&) {});  // refuses it at once
  SizeLimit{wall_byte, 0, "takes a byte for a cell"}.require("numbering the states", goal.shape());
  if (puzzle.is_ordinary()) {
    stored_ = std::make_shared<const Ordinary>(goal, rules);
  } else {
    stored_ = std::make_shared<const WithAlike>(goal, rules);
  }
}

Rank Numbering::states() const { return stored_->states(); }
Rank Numbering::entry_of(Rank rank) const { return stored_->entry_of(rank); }

void Numbering::require_ranks(Rank first, std::size_t count) const {
  if (first <= states() && count <= states() - first) return;
  throw InputError("there is no rank " + std::to_string(std::max(first, states())) +
                   "; the last is " + std::to_string(states() - 1));
}

Board Numbering::board(Rank rank) const { return board_of(tiles(rank, 1)); }

Board Numbering::board_of(ByteView tiles) const {
  std::vector<Tile> wide(tiles.begin(), tiles.end());
  if (goal_.is_ordinary()) return {shape(), std::move(wide)};
  std::ranges::replace(wide, Tile{any_tile_byte}, any_tile);
  for (const auto& [cell, byte] : stored_->fixed) wide[cell] = goal_[cell];
  return Board::with_alike(shape(), std::move(wide));
}

std::optional<Rank> Numbering::rank(const Board& board) const {
  require_same_tiles(board, goal_);
  if (goal_.has_walls() && !can_reach(board, goal_, rules_)) return std::nullopt;
  return stored_->rank(board);
}

Bytes Numbering::tiles(Rank first, std::size_t count) const {
  require_ranks(first, count);
  Bytes all(count * shape().cells());
  stored_->tiles(first, count, all.data());
  for (const auto& [cell, byte] : stored_->fixed) {
    for (std::size_t at = cell; at < all.size(); at += stored_->cells) all[at] = byte;
  }
  return all;
}

void Numbering::neighbours(Rank first, std::size_t count, const NeighbourWork& visit) const {
  require_ranks(first, count);
  stored_->neighbours(first, count, visit);
}

std::vector<std::vector<std::uint64_t>> Numbering::parent_bits() const {
  const Reduction& reduction = stored_->reduction;
  std::vector<std::vector<std::uint64_t>> bits(shape().cells());
  for (int blank = 0; blank < shape().cells(); ++blank) {
    const std::vector<StoredMove>& legal = stored_->moves[stored_->sources[blank]];
    for (const Move move : all_moves(shape(), rules_)) {
      const auto found = std::ranges::find(legal, reduction.symmetry()(move), &StoredMove::move);
      bits[blank].push_back(found == legal.end() ? 0 : std::uint64_t{1} << (found - legal.begin()));
    }
  }
  return bits;
}

void Numbering::scan(std::string_view phase, Job& job, const std::function<void(Run&)>& make,
                     const std::function<void(const Run&)>& use) const {
  std::vector<Run> runs(job.slots());
  job.in_order((states() + block_states - 1) / block_states,
               [&](std::uint64_t index, std::size_t slot) {
                 const Rank first = index * block_states;
                 const auto size =
                     static_cast<std::size_t>(std::min(block_states, states() - first));
                 make(runs[slot] = {first, size, slot});
               },
               [&](std::uint64_t, std::size_t slot) {
                 if (use) use(runs[slot]);
                 job.report(phase, runs[slot].first + runs[slot].size, states());
               });
}

}  // namespace tilebase

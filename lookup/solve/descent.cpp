#include "lookup/solve/descent.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>
#include <vector>

#include "lookup/notation/puzzle_words.hpp"
#include "lookup/os/lock_free.hpp"
#include "lookup/table/folder.hpp"

namespace tilebase {

template <class Ranks>
class Descent::WalkerBy final : public Walker {
 public:
  WalkerBy(std::shared_ptr<const Table> table, Ranks ranking, const Board& goal,
           const MoveOrder& order)
      : table_(std::move(table)),
        goal_(goal),
        reduction_(goal, table_->header().puzzle.rules),
        ranking_(std::move(ranking)),
        is_full_(table_->header().encoding == Encoding::full),
        choices_(reduction_.puzzle().shape.cells()) {
    for (int cell = 0; cell < std::ssize(choices_); ++cell) {
      Choices& choices = choices_[cell];
      choices.steps = reduction_.moves(reduction_.own_cell(cell), order);
      for (int set = 1; is_full_ && set < 1 << choices.steps.size(); ++set) {
        choices.first_of[set] = *std::ranges::find_if(
            choices.steps, [&](StoredMove step) { return (step.parent_bit & set) != 0; });
      }
    }
  }

  std::optional<Rank> rank(const Board& start) const override {
    const std::optional<State> state = stored(start);
    return state ? std::optional(ranking_.number(*state)) : std::nullopt;
  }

  std::optional<int> distance(const Board& start) const override {
    const std::optional<State> state = stored(start);
    if (!state) return std::nullopt;
    if (is_full_) return table_->distance(ranking_.rank(*state));
    Trail trail;
    return walk_compact(*state, trail);
  }

  std::optional<Path> path(const Board& start) const override {
    const std::optional<State> state = stored(start);
    if (!state) return std::nullopt;
    Trail trail;
    const int length = is_full_ ? walk_full(*state, trail) : walk_compact(*state, trail);
    return Path(trail.begin(), trail.begin() + length);
  }

  std::vector<Move> best_moves(const Board& start) const override {
    std::vector<Move> best;
    const std::optional<State> state = stored(start);
    if (!state || ranking_.is_goal(*state)) return best;
    const Rank rank = ranking_.rank(*state);
    const unsigned wanted =
        is_full_ ? table_->parents(rank)
                 : compact_code(table_->header().entry_bits(), residue_of(*state) + modulus() - 1);
    best.reserve(choices_[state->blank].steps.size());
    for (const auto [move, step, bit] : choices_[state->blank].steps) {
      if (is_full_ ? (wanted & bit) != 0
                   : table_->code(ranking_.rank(state->slid(step, move.length))) == wanted)
        best.push_back(move);
    }
    return best;
  }

 private:
  using State = typename Ranks::State;
  using Trail = std::array<Move, max_table_depth>;
  // By rank: the next rank above a byte of parents, or 0 if not yet known.
  using Hops = std::vector<std::atomic<std::uint32_t>>;

  // The steps from one stored cell, in the user's order.
  struct Choices {
    std::vector<StoredMove> steps;
    std::array<StoredMove, 256> first_of{};  // for each parent set
  };

  std::optional<State> stored(const Board& start) const {
    require_same_tiles(start, goal_);
    if (goal_.has_walls() && !can_reach(start, goal_, reduction_.puzzle().rules))
      return std::nullopt;
    const State state = ranking_.state_of(start, reduction_);
    return ranking_.reaches_goal(state) ? std::optional(state) : std::nullopt;
  }

  // Ranking is most of a step, and paths soon merge. So a small table that is walked often
  // remembers where each step led.
  std::atomic<std::uint32_t>* hops_for_walk() const {
    constexpr Rank max_entries = 400'000;
    constexpr int walks_to_pay_off = 500;
    const Rank entries = table_->header().entries();
    if (entries > max_entries) return nullptr;
    if (walks_.load(std::memory_order_relaxed) < walks_to_pay_off) {
      ++walks_;
      return nullptr;
    }
    return hops_.find_or_add([](const Hops&) { return true; }, [&] { return Hops(entries); })
        .data();
  }

  // Both walks stop at the table's greatest depth, so that a wrong table cannot send them in
  // circles.
  int walk_full(State state, Trail& trail) const {
    const Table& table = *table_;
    const int limit = table.header().max_depth();
    std::atomic<std::uint32_t>* const hops = hops_for_walk();
    int length = 0;
    for (Rank rank = ranking_.rank(state); !ranking_.is_goal(state);) {
      const std::uint32_t hop = hops != nullptr ? hops[rank].load(std::memory_order_relaxed) : 0;
      const unsigned parents = hop != 0 ? hop & 255 : table.parents(rank);
      const StoredMove step = choices_[state.blank].first_of[parents];
      if (step.parent_bit == 0 || length == limit) throw_lost(table_->file());
      trail[length++] = step.move;
      state = state.slid(step.cell_step, step.move.length);
      if (hop != 0) {
        rank = hop >> 8;
        continue;
      }
      const Rank left = std::exchange(rank, ranking_.rank(state));
      if (hops != nullptr) {
        hops[left].store(static_cast<std::uint32_t>(rank << 8 | parents),
                         std::memory_order_relaxed);
      }
    }
    return length;
  }

  // A compact table gives the distance modulo this.
  int modulus() const { return table_->header().entry_bits() == 2 ? 3 : 4; }
  int residue_of(State state) const {
    const auto code = static_cast<int>(table_->code(ranking_.rank(state)));
    return modulus() == 3 ? code : 2 * code + (ranking_.has_odd_distance(state) ? 1 : 0);
  }

  int walk_compact(State state, Trail& trail) const {
    const Table& table = *table_;
    const int bits = table.header().entry_bits();
    const int limit = table.header().max_depth();
    int residue = residue_of(state);
    int length = 0;
    for (int came_from = -1; !ranking_.is_goal(state);) {
      residue = (residue == 0 ? modulus() : residue) - 1;
      const unsigned wanted = compact_code(bits, residue);
      const std::vector<StoredMove>& steps = choices_[state.blank].steps;
      State next;
      const auto step = std::ranges::find_if(steps, [&](const StoredMove& choice) {
        next = state.slid(choice.cell_step, choice.move.length);
        return next.blank != came_from && table.code(ranking_.rank(next)) == wanted;
      });
      if (step == steps.end() || length == limit) throw_lost(table_->file());
      trail[length++] = step->move;
      came_from = std::exchange(state, next).blank;
    }
    return length;
  }

  std::shared_ptr<const Table> table_;
  Board goal_;
  Reduction reduction_;
  Ranks ranking_;
  bool is_full_;
  std::vector<Choices> choices_;
  mutable std::atomic<int> walks_ = 0;
  mutable GrowingList<Hops> hops_;  // one at most
};

Descent::Descent(std::shared_ptr<const Table> table, const Board& goal, const MoveOrder& order)
    : table_(table.get()) {
  require_whole(table->file());
  const Puzzle puzzle = puzzle_for(goal, table->header().puzzle.rules);
  if (puzzle != table->header().puzzle) {
    throw InputError(table->file().name() + " does not serve this goal; use the table for " +
                     describe(puzzle));
  }
  with_ranking(puzzle, [&]<class Ranks>(Ranks ranking) {
    walker_ = std::make_unique<WalkerBy<Ranks>>(std::move(table), std::move(ranking), goal,
                                                checked(order));
  });
}

}  // namespace tilebase

#include "tilebase/lookup/tablebase.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "lookup/os/parallel.hpp"
#include "lookup/solve/goal_tables.hpp"

namespace tilebase {
namespace {

std::uint32_t hash_of_question(const Board& goal, const SolverOptions& options) {
  std::uint32_t hash = goal.shape().rows * 3 + static_cast<int>(options.rules);
  for (const Tile tile : goal.tiles()) hash = hash * 0x01000193 + tile;
  for (const Direction direction : options.order) hash = hash * 31 + static_cast<int>(direction);
  return hash;
}

}  // namespace

// A thread takes a solver out for a moment to copy it. Another that wants it just then makes its
// own.
struct Tablebase::Solvers {
  struct Slot {
    std::atomic<std::uint32_t> hash = 0;
    Spare<Solver> solver;
  };

  std::array<Slot, 64> slots;
  std::atomic<std::size_t> made = 0;  // each takes the oldest one's slot
};

Tablebase::Tablebase(CatalogOptions options)
    : catalog_(std::move(options)), solvers_(std::make_shared<Solvers>()) {}

Solver Tablebase::solver(const Board& goal, const SolverOptions& options) const {
  const std::uint32_t hash = hash_of_question(goal, options);
  for (Solvers::Slot& slot : solvers_->slots) {
    std::unique_ptr<Solver> known = slot.hash == hash ? slot.solver.take() : nullptr;
    if (!known) continue;
    const bool is_same = known->goal() == goal && known->options().rules == options.rules &&
                         known->options().order == options.order;
    const std::shared_ptr<GoalTables> tables = known->tables_;
    slot.solver.put(std::move(known));
    if (!is_same) continue;
    Solver found(tables, options);
    // A table that has just been made must be used at once, but a better one can wait a moment.
    found.has_table() || found.has_patterns() ? tables->refresh_if_stale() : tables->refresh();
    return found;
  }
  auto fresh =
      std::make_unique<Solver>(goal, catalog_, SolverOptions{options.rules, options.order});
  Solver found(fresh->tables_, options);
  Solvers::Slot& slot = solvers_->slots[solvers_->made++ % solvers_->slots.size()];
  slot.solver.put(std::move(fresh));
  slot.hash = hash;
  return found;
}

void Tablebase::distances(const Board& goal, const SolverOptions& options,
                          const std::function<Board(std::size_t)>& start_at,
                          std::span<int> out) const {
  for_each(goal, options, out.size(), [&](const Solver& solver, std::size_t at) {
    out[at] = solver.distance(start_at(at)).value_or(-1);
  });
}

void Tablebase::for_each(const Board& goal, const SolverOptions& options, std::size_t count,
                         const std::function<void(const Solver&, std::size_t)>& ask) const {
  constexpr std::size_t lookups_worth_a_thread = 8192;
  const Solver own = solver(goal, options);
  const Deadline deadline(0, options.stop);
  const std::size_t size = own.has_table() ? lookups_worth_a_thread : 1;
  parallel_for((count + size - 1) / size, options.threads, [&](std::size_t part) {
    for (std::size_t at = part * size; at < std::min(count, (part + 1) * size); ++at) {
      deadline.throw_if_stopped();
      try {
        ask(own, at);
      } catch (const OutOfReach&) {
        deadline.throw_if_stopped();
        throw;
      }
    }
  });
  deadline.throw_if_stopped();  // or the last search's best so far would pass for its answer
}

}  // namespace tilebase

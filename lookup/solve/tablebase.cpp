#include "tilebase/lookup/tablebase.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <utility>

namespace tilebase {

struct Tablebase::Solvers {
  static constexpr std::size_t most = 64;

  std::mutex mutex;
  std::deque<Solver> made;  // the newest first
};

Tablebase::Tablebase(CatalogOptions options)
    : catalog_(std::move(options)), solvers_(std::make_shared<Solvers>()) {}

Solver Tablebase::solver(const Board& goal, const SolverOptions& options) const {
  std::unique_lock lock(solvers_->mutex);
  std::deque<Solver>& made = solvers_->made;
  const auto known = std::find_if(made.begin(), made.end(), [&](const Solver& other) {
    return other.goal() == goal && other.options().rules == options.rules &&
           other.options().order == options.order;
  });
  if (known == made.end()) {
    if (made.size() == Solvers::most) made.pop_back();
    return {made.emplace_front(goal, catalog_, SolverOptions{options.rules, options.order}),
            options};
  }
  Solver found(*known, options);
  lock.unlock();
  found.look_for_tables();  // they may have been made since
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
  const Solver own = solver(goal, options);
  const Deadline deadline(0, options.stop);
  std::vector<std::pair<std::size_t, std::size_t>> ranges;
  const auto answer = [&](std::size_t slot) {
    for (auto [at, end] = ranges[slot]; at < end; ++at) {
      deadline.throw_if_stopped();
      try {
        ask(own, at);
      } catch (const OutOfReach&) {
        deadline.throw_if_stopped();
        throw;
      }
    }
  };
  Batch batch(options.threads, answer, [&](std::size_t slot) { ranges[slot] = {}; });
  ranges.resize(batch.slots());
  for (std::size_t at = 0; at < count;) {
    const bool searches = !own.has_table();
    auto& [begin, end] = ranges[batch.slot()];
    if (begin == end) begin = at;
    // A distance from a table is less work than most answers.
    end = at = std::min(count, at + (searches ? 1 : 16));
    batch.add(searches);
  }
  batch.drain();
}

}  // namespace tilebase

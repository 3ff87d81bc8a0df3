#include "tilebase/lookup/tablebase.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <utility>

#include "lookup/puzzle/symmetry.hpp"

namespace tilebase {

struct Tablebase::Solvers {
  static constexpr std::size_t most = 64;

  std::mutex mutex;
  std::deque<Solver> made;  // the newest first
};

Tablebase::Tablebase(CatalogOptions options)
    : catalog_(std::move(options)), solvers_(std::make_shared<Solvers>()) {}

Solver Tablebase::solver(const Board& goal, const SolverOptions& options) const {
  const std::lock_guard lock(solvers_->mutex);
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
  // Its tables may have been made since.
  const Puzzle puzzle = puzzle_for(goal, options.rules);
  if (!known->has_table() &&
      (catalog_.find(puzzle) || (!known->has_patterns() && catalog_.find_patterns(puzzle)))) {
    *known = Solver(goal, catalog_, known->options());
  }
  return {*known, options};
}

void Tablebase::distances(const Board& goal, const SolverOptions& options,
                          const std::function<Board(std::size_t)>& start_at,
                          std::span<int> out) const {
  const Solver own = solver(goal, options);
  const Deadline deadline(0, options.stop);
  std::vector<std::pair<std::size_t, std::size_t>> ranges;
  const auto answer = [&](std::size_t slot) {
    for (auto [at, end] = ranges[slot]; at < end; ++at) {
      deadline.throw_if_stopped();
      try {
        out[at] = own.distance(start_at(at)).value_or(-1);
      } catch (const OutOfReach&) {
        deadline.throw_if_stopped();
        throw;
      }
    }
  };
  Batch batch(options.threads, answer, [&](std::size_t slot) { ranges[slot] = {}; });
  ranges.resize(batch.slots());
  const std::size_t step = own.has_table() ? 16 : 1;  // a distance is less work than most answers
  for (std::size_t at = 0; at < out.size(); at += step) {
    auto& [begin, end] = ranges[batch.slot()];
    if (begin == end) begin = at;
    end = std::min(out.size(), at + step);
    batch.add(!own.has_table());
  }
  batch.drain();
}

}  // namespace tilebase

#include "tilebase/lookup/tablebase.hpp"

#include <algorithm>
#include <array>
#include <mutex>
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

constexpr std::size_t lookups_worth_a_thread = 8192;

std::size_t bundles_of(std::size_t count, std::size_t size) { return (count + size - 1) / size; }

// Calls work(i) for each i below `count`. One thread takes each bundle of that size, in order.
template <class Work>
void for_bundles(std::size_t count, std::size_t size, const SolverOptions& options,
                 const Work& work) {
  const Deadline deadline(0, options.stop);
  parallel_for(bundles_of(count, size), options.threads, [&](std::size_t bundle) {
    for (std::size_t at = bundle * size; at < std::min(count, (bundle + 1) * size); ++at) {
      deadline.throw_if_stopped();
      try {
        work(at);
      } catch (const OutOfReach&) {
        deadline.throw_if_stopped();
        throw;
      }
    }
  });
  deadline.throw_if_stopped();  // or the last search's best so far would pass for its answer
}

}  // namespace

BatchGoal::BatchGoal(const Board& board, std::optional<NamedGoal> name)
    : goal_(name ? Goal(*name) : Goal(board)),
      shape_(board.shape()),
      is_ordinary_(board.is_ordinary()),
      takes_alike_(board.has_alike_tiles() || std::ranges::count(board.tiles(), any_tile) > 0),
      locked_(locked_in(board)) {}

Board BatchGoal::start_of(std::vector<Tile> tiles) const {
  Board start =
      takes_alike_ ? Board::with_alike(shape_, std::move(tiles)) : Board(shape_, std::move(tiles));
  if (is_ordinary_ && start.is_ordinary()) return start;
  if (!locked_.empty()) start = with_locked(start, locked_);
  require_same_tiles(start, goal_for(goal_, start));
  return start;
}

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

std::vector<Unanswered> Tablebase::ask_each(const Goal& goal, const SolverOptions& options,
                                            const Starts& starts, const Question& ask) const {
  if (starts.count == 0) return {};
  const Solver first = solver(goal_for(goal, starts.at(0)), options);
  const auto is_like_first = [&](const Board& start) {
    if (!start.has_walls() && !first.goal().has_walls() && start.shape() == first.goal().shape())
      return true;
    return goal_for(goal, start) == first.goal();
  };
  std::atomic<std::size_t> done = 0;
  const auto count_done = [&](std::size_t more) {
    if (starts.on_progress) starts.on_progress(done += more);
  };

  // What the first start's table can answer goes in bundles, and the rest is put off.
  std::vector<std::vector<std::size_t>> put_off(bundles_of(starts.count, lookups_worth_a_thread));
  const bool has_table = first.has_table();
  for_bundles(starts.count, lookups_worth_a_thread, options, [&](std::size_t at) {
    std::vector<std::size_t>& later = put_off[at / lookups_worth_a_thread];
    const Board start = starts.at(at);
    has_table&& is_like_first(start) ? ask(first, start, at) : later.push_back(at);
    const std::size_t read = at % lookups_worth_a_thread + 1;
    if (read == lookups_worth_a_thread || at + 1 == starts.count) count_done(read - later.size());
  });

  std::vector<std::size_t> rest;
  for (const auto& later : put_off) rest.insert(rest.end(), later.begin(), later.end());
  std::vector<Unanswered> missing;
  std::mutex mutex;  // guards that
  for_bundles(rest.size(), 1, options, [&](std::size_t place) {
    const std::size_t at = rest[place];
    const Board start = starts.at(at);
    try {
      ask(is_like_first(start) ? first : solver(goal_for(goal, start), options), start, at);
    } catch (const OutOfReach& shown) {
      const std::lock_guard lock(mutex);
      missing.push_back({at, shown.lower_bound, shown.upper_bound});
    }
    count_done(1);
  });
  std::sort(missing.begin(), missing.end(),
            [](const Unanswered& one, const Unanswered& other) { return one.index < other.index; });
  return missing;
}

std::vector<Unanswered> Tablebase::distances(
    const Goal& goal, const SolverOptions& options,
    const std::function<Board(std::size_t)>& start_at, std::span<int> out,
    const std::function<void(std::size_t)>& on_progress) const {
  std::vector<Unanswered> missing =
      ask_each(goal, options, {out.size(), start_at, on_progress},
               [&](const Solver& own, const Board& start, std::size_t at) {
                 out[at] = own.distance(start).value_or(unsolvable_mark);
               });
  for (const Unanswered& one : missing) out[one.index] = out_of_reach_mark;
  return missing;
}

void Tablebase::for_each(const Board& goal, const SolverOptions& options, std::size_t count,
                         const std::function<void(const Solver&, std::size_t)>& ask) const {
  const Solver own = solver(goal, options);
  for_bundles(count, own.has_table() ? lookups_worth_a_thread : 1, options,
              [&](std::size_t at) { ask(own, at); });
}

}  // namespace tilebase

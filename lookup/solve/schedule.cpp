#include "lookup/solve/schedule.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include "lookup/solve/beam/shortener.hpp"
#include "lookup/solve/optimal_search.hpp"
#include "lookup/solve/rotate/rotate.hpp"

namespace tilebase {
namespace {

// Shares of the time limit.
constexpr double first_try = 0.1;          // for IDA*, before any other method
constexpr double longest_first_try = 0.3;  // if that earns the tables
constexpr double kept_back = 0.1;          // from IDA* with tables, for some other path
constexpr double quick_path = 0.03;        // to find a path by which to judge the board
constexpr double most_quick_beam = 0.2;    // the same with pattern databases
constexpr double least_quick_beam = 0.05;
constexpr double when_hopeless = 0.2;  // all that is spent, if no limit was asked for
constexpr double mending = 0.3;        // of the beams' time, for the stretches of a known path

// Seconds.
constexpr double quick_beam = 0.5;
constexpr double after_stop = 0.2;  // to find any path at all

// A multi-tile answer must be no longer than the single-tile one written as runs, so that gets a
// share of the time left. On a small board it can be optimal. Beyond, the multi-tile beam does
// better, unless the goal is partial and the board so large that the beam has too many moves to
// try.
constexpr double single_if_small = 0.5;
constexpr double single_if_partial = 0.3;
constexpr double single_if_partial_and_large = 0.95;
constexpr int large_board_cells = 64;

// After the first try there is time for two more rounds of IDA*, which raise the bound by 4. A
// quick beam is seldom more than 2 moves too long, and a quick path more than a quarter.
constexpr int reachable_rise = 4;
constexpr int beam_excess = 2;
constexpr double path_excess = 1.25;

// Before a beam of a given width, IDA* has so many nodes for each board of it: enough for a board
// near its goal, and little beside the beam.
constexpr std::uint64_t nodes_a_board = 50;
constexpr std::uint64_t most_nodes_before_beam = 5'000'000;

// Enough to find most detours in a known path.
constexpr int mending_width = 64;

using Reach = beam::Shortener::Reach;

// In seconds; 0 is none.
double limit_of(const SolverOptions& options) {
  const double asked = options.time_limit.value_or(default_time_limit);
  return std::isinf(asked) ? 0 : asked;
}

// From the known path, or else from that of last resort. It works on the cropped board.
beam::Shortener shortener_for(const GoalTables& tables, const Board& start,
                              const SolverOptions& options, const std::optional<Path>& known) {
  const Board cropped = tables.cropped(start);
  const Board& goal = tables.cropped_goal();
  return {cropped, goal, options.rules,
          known ? *known : rotate_into_place(cropped, goal, options.rules), options.threads};
}

// With each run of moves as one.
Path single_tile_path(const GoalTables& tables, const Board& start, SolverOptions options) {
  options = {.order = options.order,
             .time_limit = options.time_limit,
             .threads = options.threads,
             .stop = options.stop,
             .width = options.width};
  GoalTables single(tables.folders(), tables.goal(), Rules::single, options.order);
  const Solution found = options.width ? find_beam_path(single, start, options)
                                       : find_best_path(single, start, options);
  return simplified(found.path, Rules::multi);
}

class Schedule {
 public:
  Schedule(GoalTables& tables, const Board& start, const SolverOptions& options,
           std::optional<Path> known)
      : tables_(tables),
        start_(start),
        options_(options),
        known_(std::move(known)),
        best_(known_),
        search_(tables, start, options, best_ ? static_cast<int>(best_->size()) - 1 : INT_MAX,
                search_end_) {}

  Solution run() && {
    // 1. With no tables, or weak ones, try briefly. That is enough for a board near its goal, and
    //    it may earn the tables.
    const Deadline for_tables = end_.within(limit_ * longest_first_try);
    if (limit_ > 0 && (!has_patterns() || search_.has_tables_by(for_tables))) {
      search(end_.within(limit_ * first_try), for_tables);
    }

    // 2. With tables, or with no limit, search in earnest. On a large board that may take days, so
    //    there it is brief too.
    if (limit_ == 0 || has_patterns()) {
      const bool is_doubtful = limit_ > 0 && !is_small();
      search(is_doubtful ? search_end_.within(limit_ * first_try) : search_end_);
    }

    // 3. Failing that, find some path, and give the time left to whichever is more use: a shorter
    //    path, or the search.
    if (!is_optimal() && end_.has_passed()) {
      shorten(Deadline(limit_ == 0 ? after_stop : std::min(after_stop, limit_ * kept_back)));
    } else if (!is_optimal()) {
      if (options_.rules == Rules::multi) offer(runs_of_single_moves());
      shorten_or_search();
    }

    // 4. A path that meets the bound is optimal, but only the search finds the first in the order.
    if (is_optimal() && !end_.has_passed()) search(end_);

    // 5. Mending a known path tells its author more than another path of the same length does.
    if (known_ && !shortener_ && best_->size() < known_->size()) {
      shortener_ = shortener_for(tables_, start_, options_, known_);
      shortener_->shorten(Reach::windows, mending_width, length(), end_);
      if (std::ssize(shortener_->path()) == length()) best_ = shortener_->path();
    }

    const bool may_be_out_of_order = is_optimal() && !search_.progress().is_finished;
    SearchStats stats = search_.progress().stats;
    if (shortener_) shortener_->add_counts_to(stats);
    return {std::move(best_.value()), lower_bound(), may_be_out_of_order, std::move(stats)};
  }

 private:
  void shorten_or_search() {
    if (has_patterns() && options_.rules == Rules::single) {
      shorten(
          end_.within(std::clamp(quick_beam, limit_ * least_quick_beam, limit_ * most_quick_beam)));
      if (length() - beam_excess > lower_bound() + reachable_rise) shorten(end_);
      search(end_);
    } else if (has_patterns()) {
      shorten(end_);
    } else {
      shorten(end_.within(limit_ * quick_path));
      const bool is_hopeless =
          static_cast<int>(length() / path_excess) > lower_bound() + reachable_rise;
      is_hopeless ? shorten(early_end_) : search(end_);
    }
  }

  void search(const Deadline& deadline) { search(deadline, deadline); }
  void search(const Deadline& deadline, const Deadline& for_tables) {
    if (best_) search_.offer(*best_);
    search_.run(deadline, for_tables);
    if (search_.progress().path) best_ = search_.progress().path;
  }

  void shorten(const Deadline& deadline) {
    if (!shortener_) {
      shortener_ = shortener_for(tables_, start_, options_, known_);
      if (known_) {
        shortener_->widen(Reach::windows, lower_bound(),
                          deadline.within(deadline.seconds_left() * mending));
        shortener_->offer(shortener_for(tables_, start_, options_, std::nullopt).path());
      }
    }
    if (best_) shortener_->offer(*best_);
    shortener_->widen(Reach::whole, lower_bound(), deadline);
    offer(shortener_->path());
  }

  Path runs_of_single_moves() const {
    const Board& goal = tables_.cropped_goal();
    const bool is_large = goal.shape().cells() > large_board_cells;
    const double seconds = is_small()                ? end_.seconds_left() * single_if_small
                           : !goal.has_alike_tiles() ? end_.seconds_left() * quick_path
                           : is_large ? early_end_.seconds_left() * single_if_partial_and_large
                                      : early_end_.seconds_left() * single_if_partial;
    SolverOptions options = options_;
    options.time_limit = std::max(seconds, 1e-3);
    return single_tile_path(tables_, start_, options);
  }

  void offer(Path path) {
    if (!best_ || path.size() < best_->size()) best_ = std::move(path);
  }

  int length() const { return static_cast<int>(best_.value().size()); }
  int lower_bound() const { return search_.progress().lower_bound; }
  bool is_optimal() const { return best_ && length() == lower_bound(); }
  bool is_small() const { return tables_.cropped_goal().shape().cells() <= small_board_cells; }
  bool has_patterns() const { return tables_.patterns() != nullptr; }

  GoalTables& tables_;
  const Board& start_;
  const SolverOptions& options_;
  double limit_ = limit_of(options_);
  Deadline end_{limit_, options_.stop};
  Deadline search_end_{limit_ * (1 - kept_back), options_.stop};
  Deadline early_end_ = options_.time_limit ? end_ : end_.within(limit_ * when_hopeless);
  std::optional<Path> known_;
  std::optional<Path> best_;
  std::optional<beam::Shortener> shortener_;
  OptimalSearch search_;
};

}  // namespace

Deadline deadline_of(const SolverOptions& options) {
  return Deadline(limit_of(options), options.stop);
}

Solution find_best_path(GoalTables& tables, const Board& start, const SolverOptions& options,
                        std::optional<Path> known) {
  tables.refresh_if_stale();
  return Schedule(tables, start, options, std::move(known)).run();
}

Solution find_beam_path(GoalTables& tables, const Board& start, const SolverOptions& options,
                        const std::optional<Path>& known) {
  const int width = options.width.value();
  const Deadline deadline(options.time_limit.value_or(0), options.stop);
  const GoalTables& fixed = options.patterns ? tables : tables.without_tables();
  const int most = known ? static_cast<int>(known->size()) - 1 : INT_MAX;
  ida::Progress proof =
      ida::ida_star(fixed.heuristic(), fixed.cropped(start), {options.rules, options.order, {}, 1},
                    most, deadline, {}, std::min(nodes_a_board * width, most_nodes_before_beam));
  proof.stats.heuristic = fixed.estimates().name_of({});
  const int bound = proof.lower_bound;
  if (proof.path && !known) return {std::move(*proof.path), bound, false, std::move(proof.stats)};

  beam::Shortener shortener = shortener_for(fixed, start, options, known);
  if (known) shortener.shorten(Reach::windows, width, bound, deadline);
  if (proof.path) shortener.offer(std::move(*proof.path));
  shortener.shorten(Reach::whole, width, bound, deadline);
  if (options.rules == Rules::multi && std::ssize(shortener.path()) > bound &&
      !deadline.has_passed()) {
    SolverOptions rest = options;
    rest.time_limit = std::max(deadline.seconds_left(), a_moment);
    shortener.offer(single_tile_path(fixed, start, rest));
  }
  shortener.add_counts_to(proof.stats);
  const bool may_be_out_of_order = std::ssize(shortener.path()) == bound && !proof.is_finished;
  return {shortener.path(), bound, may_be_out_of_order, std::move(proof.stats)};
}

ida::Progress find_optimal_path(GoalTables& tables, const Board& start,
                                const SolverOptions& options, int most, const Deadline& deadline) {
  if (tables.descent() == nullptr) tables.refresh_if_stale();
  OptimalSearch search(tables, start, options, most, deadline);
  search.run(deadline, deadline);
  return search.progress();
}

bool sees_to_tables(GoalTables& tables, const SolverOptions& options) {
  const Deadline end = deadline_of(options);
  const TableMaking making(tables, options, end);
  return making.is_blocked() || making.seconds_until_due() < end.seconds_left() * longest_first_try;
}

}  // namespace tilebase

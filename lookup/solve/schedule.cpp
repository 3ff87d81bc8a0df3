#include "lookup/solve/schedule.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <utility>

#include "lookup/notation/partition.hpp"
#include "lookup/os/atomic_file.hpp"
#include "lookup/os/file_lock.hpp"
#include "lookup/os/parallel.hpp"
#include "lookup/os/platform.hpp"
#include "lookup/os/wait.hpp"
#include "lookup/puzzle/stage.hpp"
#include "lookup/solve/rotate/rotate.hpp"
#include "lookup/table/missing.hpp"

namespace tilebase {
namespace {

// Shares of the time limit.
constexpr double first_try = 0.1;          // for IDA*, before any other method
constexpr double longest_first_try = 0.3;  // if that earns the tables
constexpr double kept_back = 0.1;          // from IDA* with tables, for some other path
constexpr double quick_path = 0.03;        // to find a path by which to judge the board
constexpr double quick_beam = 0.2;         // the same with pattern databases
constexpr double when_hopeless = 0.2;      // all that is spent, if no limit was asked for

// Seconds.
constexpr double longest_quick_beam = 0.5;
constexpr double before_beam = 0.002;  // for a path that bounds it
constexpr double after_stop = 0.2;     // to find any path at all

// A multi-tile answer must be no longer than the single-tile one written as runs, so that gets a
// share of the time left. On a small board it can be optimal. Beyond, the multi-tile beam does
// better, unless the goal is partial and the board so large that the beam has too many moves to
// try.
constexpr double single_if_small = 0.5;
constexpr double single_if_partial = 0.3;
constexpr double single_if_partial_and_large = 0.95;
constexpr int large_board_cells = 64;

// With tables, IDA* solves any board of so many cells in seconds, and a beam would only delay that.
constexpr int small_board_cells = 16;

// After the first try there is time for two more rounds of IDA*, which raise the bound by 4. A
// quick beam is seldom more than 2 moves too long, and a quick path more than a quarter.
constexpr int reachable_rise = 4;
constexpr int beam_excess = 2;
constexpr double path_excess = 1.25;

// Missing tables are made once searches have taken as long as making them would. Then no series of
// questions takes much over twice the time of the better choice.
constexpr double least_search = 0.1;            // seconds; a shorter one has kept nobody waiting
constexpr double most_memory_unasked = 500e6;   // bytes
constexpr double core_seconds_a_byte = 4.5e-9;  // of that memory, to within a factor of two
constexpr double serial_share = 0.2;            // of that time
constexpr double longest_wait = 30;  // seconds; after it, another maker is taken to be suspended
constexpr double a_moment = 0.01;    // tables that are due so soon are due now

// In seconds; 0 is none.
double limit_of(const SolverOptions& options) {
  const double asked = options.time_limit.value_or(default_time_limit);
  return std::isinf(asked) ? 0 : asked;
}

// When to make the tables that a goal lacks. They must be ready by the deadline.
class TableMaking {
 public:
  TableMaking(GoalTables& tables, const SolverOptions& options, const Deadline& deadline)
      : tables_(tables), folders_(*tables.folders()), options_(options), deadline_(deadline) {
    if (folders_.options().provider && tables.lacks_usual_tables() &&
        has_modest_tables(tables.goal(), options.rules)) {
      record_ = &folders_.making_record(tables.puzzle());
    }
  }

  bool is_blocked() const { return record_ != nullptr && record_->state == State::blocked; }

  // How much more searching earns the next step. Infinite if there is to be none.
  double seconds_until_due() const {
    if (!is_wanted()) return INFINITY;
    double making = record_->core_seconds;
    if (making > 0) {
      const int threads = std::min(threads_or_cores(options_.threads), threads_or_cores(0));
      making *= serial_share + (1 - serial_share) / threads;
    }
    const double due = std::max(0.0, std::max(making, least_search) - record_->seconds_searched);
    return due + making * sweep_slowdown < deadline_.seconds_left() ? due : INFINITY;
  }

  // Searches that run side by side count once, as they keep the user waiting once.
  template <class Search>
  void count(const Search& search) {
    if (record_ == nullptr) return search();
    double known = record_->seconds_searched;
    const double start = seconds_now() - known;
    search();
    const double total = seconds_now() - start;
    while (known < total && !record_->seconds_searched.compare_exchange_weak(known, total)) {
    }
  }

  // The first step asks the planner, and the second makes them.
  void take_step() {
    const State before = record_->state;
    tables_.refresh();
    if (!is_wanted()) return;
    if (before == State::unplanned) return plan();
    make();
    if (is_wanted()) record_->seconds_searched = 0;  // they must be earned again
  }

 private:
  using State = MakingRecord::State;

  bool is_wanted() const {
    return record_ != nullptr && record_->state <= State::planned && tables_.lacks_usual_tables();
  }

  TableRequest request() const {
    return {tables_.goal(), options_.rules, folders_.options().folder, options_.threads, deadline_};
  }

  void plan() {
    const TableProvider::Plan& planner = folders_.options().provider.plan;
    double total = 0;
    double peak = 0;
    for (const double bytes : planner ? planner(request()) : std::vector<double>{}) {
      total += bytes;
      peak = std::max(peak, bytes);
    }
    if (deadline_.has_passed()) return;  // which may have cut the answer short
    record_->core_seconds = total * core_seconds_a_byte;
    State before = State::unplanned;  // unless another thread has gone further
    record_->state.compare_exchange_strong(
        before, peak <= most_memory_unasked ? State::planned : State::given_up);
  }

  void make() {
    if (const auto obstacle = folders_.obstacle_to_making(tables_.goal(), options_.rules)) {
      return block(*obstacle);
    }
    std::optional<FileLock> lock;
    try {
      create_folder(folders_.options().folder);
      lock.emplace(folders_.options().folder / ".tilebase-lock", deadline_.within(longest_wait));
    } catch (const SystemError& error) {
      return block(error.message().cause);
    }
    tables_.refresh();
    if (!*lock || !is_wanted()) return;
    try {
      folders_.options().provider(request());
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the search goes on without them
    }
    tables_.refresh();
    if (!is_wanted() || deadline_.is_stopped()) return;
    if (deadline_.has_passed()) {  // they take longer on this machine than was thought
      record_->core_seconds = 2 * std::max(record_->core_seconds.load(), least_search);
    } else {
      record_->state = State::given_up;
    }
  }

  void block(const std::string& obstacle) {
    record_->state = State::blocked;
    folders_.warn({"no table was made: " + obstacle, "",
                   give(Setting::tables, "DIR", "(a folder that you can write in)"),
                   Code::failed_io});
  }

  GoalTables& tables_;
  TableFolders& folders_;
  const SolverOptions& options_;
  Deadline deadline_;
  MakingRecord* record_ = nullptr;  // null if none are to be made
};

// The search for an optimal path from one start, by the best means that there is at each moment. It
// can be stopped and taken up again.
class OptimalSearch {
 public:
  OptimalSearch(GoalTables& tables, const Board& start, const SolverOptions& options, int most,
                const Deadline& tables_by)
      : tables_(tables),
        start_(start),
        options_(options),
        most_(most),
        making_(tables, options, tables_by) {}

  const ida::Progress& progress() const { return progress_; }
  bool has_tables_by(const Deadline& time) const {
    return making_.seconds_until_due() < time.seconds_left();
  }

  // It goes on past the deadline if that earns tables before `for_tables`.
  void run(const Deadline& deadline, const Deadline& for_tables) {
    while (!progress_.is_finished) {
      const double due = making_.seconds_until_due();
      if (due < a_moment) {
        making_.take_step();
        continue;
      }
      const Deadline& end = due < for_tables.seconds_left() ? for_tables : deadline;
      making_.count([&] { advance(end.within(due)); });
      const bool has_news = tables_.descent() != nullptr || making_.seconds_until_due() < a_moment;
      if (deadline.has_passed() && !has_news) return;
    }
  }

 private:
  void advance(const Deadline& deadline) {
    if (const Descent* descent = tables_.descent()) {
      Path path = descent->path(start_).value();
      progress_.stats.heuristic = "table";
      progress_.stats.estimate = progress_.lower_bound = static_cast<int>(path.size());
      progress_.is_finished = true;
      if (progress_.lower_bound <= most_) progress_.path = std::move(path);
    } else {
      progress_ = ida::ida_star(tables_.heuristic(), start_, options_, most_, deadline, progress_);
    }
  }

  GoalTables& tables_;
  const Board& start_;
  const SolverOptions& options_;
  int most_;
  TableMaking making_;
  ida::Progress progress_;
};

class Schedule {
 public:
  Schedule(GoalTables& tables, const Board& start, const SolverOptions& options,
           std::optional<Path> known)
      : tables_(tables),
        start_(start),
        options_(options),
        best_(std::move(known)),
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
      const bool is_doubtful = limit_ > 0 && has_pattern_beam() && !is_small();
      search(is_doubtful ? search_end_.within(limit_ * first_try) : search_end_);
    }

    // 3. Failing that, find some path, and give the time left to whichever is more use: a shorter
    //    path, or the search.
    if (!is_optimal() && end_.has_passed()) {
      shorten(Deadline(limit_ == 0 ? after_stop : std::min(after_stop, limit_ * kept_back)));
    } else if (!is_optimal()) {
      if (options_.rules == Rules::multi) offer(single_tile_path());
      shorten_or_search();
    }

    // 4. A path that meets the bound is optimal, but only the search finds the first in the order.
    if (is_optimal() && !end_.has_passed()) search(end_);

    const bool may_be_out_of_order = is_optimal() && !search_.progress().is_finished;
    return {std::move(best_.value()), lower_bound(), may_be_out_of_order, search_.progress().stats};
  }

 private:
  void shorten_or_search() {
    if (has_pattern_beam()) {
      shorten(end_.within(std::min(limit_ * quick_beam, longest_quick_beam)));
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
    search_.run(deadline, for_tables);
    if (search_.progress().path) best_ = search_.progress().path;
  }

  void shorten(const Deadline& deadline) {
    const bool has_beam = has_pattern_beam();
    offer(shortest_found(start_, tables_.goal(), options_.rules,
                         has_beam ? deadline.within(before_beam) : deadline));
    if (!has_beam) return;
    offer(ida::beam_search(tables_.heuristic(), start_, options_, lower_bound(), deadline,
                           best_.value()));
  }

  // With each run of moves as one.
  Path single_tile_path() const {
    const Board& goal = tables_.goal();
    const bool is_large = goal.shape().cells() > large_board_cells;
    const double seconds = is_small()           ? end_.seconds_left() * single_if_small
                           : goal.is_ordinary() ? end_.seconds_left() * quick_path
                           : is_large ? early_end_.seconds_left() * single_if_partial_and_large
                                      : early_end_.seconds_left() * single_if_partial;
    const SolverOptions options{Rules::single, options_.order, std::max(seconds, 1e-3),
                                options_.threads, options_.stop};
    GoalTables tables(tables_.folders(), goal, options.rules, options.order);
    return simplified(find_best_path(tables, start_, options).path, Rules::multi);
  }

  void offer(Path path) {
    if (!best_ || path.size() < best_->size()) best_ = std::move(path);
  }

  int length() const { return static_cast<int>(best_.value().size()); }
  int lower_bound() const { return search_.progress().lower_bound; }
  bool is_optimal() const { return best_ && length() == lower_bound(); }
  bool is_small() const { return tables_.goal().shape().cells() <= small_board_cells; }
  bool has_patterns() const { return tables_.patterns() != nullptr; }
  bool has_pattern_beam() const { return has_patterns() && options_.rules == Rules::single; }

  GoalTables& tables_;
  const Board& start_;
  const SolverOptions& options_;
  double limit_ = limit_of(options_);
  Deadline end_{limit_, options_.stop};
  Deadline search_end_{limit_ * (1 - kept_back), options_.stop};
  Deadline early_end_ = options_.time_limit ? end_ : end_.within(limit_ * when_hopeless);
  std::optional<Path> best_;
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

std::shared_ptr<GoalTables> with_patterns(GoalTables& tables, const std::string& partition,
                                          const SolverOptions& options) {
  const Board& goal = tables.goal();
  const bool has_stages = partition.empty() && !stages_of(tables.puzzle()).empty();
  const std::shared_ptr<GoalTables>& chosen =
      tables.choosing(has_stages ? Partition{} : parse_partition(partition, goal, options.rules));
  const auto is_missing = [&] {
    chosen->refresh();
    return chosen->patterns() == nullptr;
  };
  const CatalogOptions& catalog = tables.folders()->options();
  const Deadline no_limit(0, options.stop);
  if (is_missing() && catalog.provider && !catalog.folder.empty()) {
    create_folder(catalog.folder);
    const FileLock lock(catalog.folder / ".tilebase-lock", no_limit.within(longest_wait));
    no_limit.throw_if_stopped();
    if (is_missing()) {
      catalog.provider({goal, options.rules, catalog.folder, options.threads, no_limit, partition});
    }
  }
  if (!is_missing()) return chosen;
  no_limit.throw_if_stopped();
  Remedy remedy = generating(goal, options.rules);
  remedy.choices.push_back({Setting::patterns, partition});
  throw TableError({"those pattern databases are missing", "", in_folder(remedy, catalog.folder),
                    Code::missing_table});
}

void make_tables_now(GoalTables& tables, const SolverOptions& options) {
  TableMaking making(tables, options, Deadline(0, options.stop));
  for (int step = 0; step < 2 && std::isfinite(making.seconds_until_due()); ++step) {
    making.take_step();
  }
}

}  // namespace tilebase

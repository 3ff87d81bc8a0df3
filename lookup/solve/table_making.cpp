#include "lookup/solve/table_making.hpp"

#include <algorithm>
#include <cmath>

#include "lookup/notation/partition.hpp"
#include "lookup/os/atomic_file.hpp"
#include "lookup/os/file_lock.hpp"
#include "lookup/os/parallel.hpp"
#include "lookup/os/platform.hpp"
#include "lookup/os/wait.hpp"
#include "lookup/puzzle/stage.hpp"
#include "lookup/table/missing.hpp"

namespace tilebase {
namespace {

constexpr double least_search = 0.1;            // seconds; a shorter one has kept nobody waiting
constexpr double most_memory_unasked = 500e6;   // bytes
constexpr double core_seconds_a_byte = 4.5e-9;  // of that memory, to within a factor of two
constexpr double serial_share = 0.2;            // of that time
constexpr double longest_wait = 30;  // seconds; after it, another maker is taken to be suspended

// The extra patterns take some seconds to make, and a search must then have time to gain by them.
constexpr double least_seconds_for_extra = 30;

constexpr const char* lock_name = ".tilebase-lock";

// For those patterns, unless they are there, or another process makes them meanwhile.
void ask_provider(const GoalTables& tables, const std::string& patterns,
                  const SolverOptions& options, const Deadline& deadline,
                  const std::function<bool()>& is_missing) {
  const CatalogOptions& catalog = tables.folders()->options();
  if (!catalog.provider || catalog.folder.empty() || !is_missing()) return;
  create_folder(catalog.folder);
  const FileLock lock(catalog.folder / lock_name, deadline.within(longest_wait));
  if (deadline.has_passed() || !is_missing()) return;
  catalog.provider(
      {tables.goal(), options.rules, catalog.folder, options.threads, deadline, patterns});
}

}  // namespace

TableMaking::TableMaking(GoalTables& tables, const SolverOptions& options, const Deadline& deadline)
    : tables_(tables), folders_(*tables.folders()), options_(options), deadline_(deadline) {
  if (folders_.options().provider && tables.lacks_usual_tables() &&
      has_modest_tables(tables.goal(), options.rules)) {
    record_ = &folders_.making_record(tables.puzzle());
  }
}

double TableMaking::seconds_until_due() const {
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
void TableMaking::count(const std::function<void()>& search) {
  if (record_ == nullptr) return search();
  double known = record_->seconds_searched;
  const double start = seconds_now() - known;
  search();
  const double total = seconds_now() - start;
  while (known < total && !record_->seconds_searched.compare_exchange_weak(known, total)) {
  }
}

void TableMaking::take_step() {
  const State before = record_->state;
  tables_.refresh();
  if (!is_wanted()) return;
  if (before == State::unplanned) return plan();
  make();
  if (is_wanted()) record_->seconds_searched = 0;  // they must be earned again
}

bool TableMaking::is_wanted() const {
  return record_ != nullptr && record_->state <= State::planned && tables_.lacks_usual_tables();
}

TableRequest TableMaking::request() const {
  return {tables_.goal(), options_.rules, folders_.options().folder, options_.threads, deadline_};
}

void TableMaking::plan() {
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

void TableMaking::make() {
  if (const auto obstacle = folders_.obstacle_to_making(tables_.goal(), options_.rules)) {
    return block(*obstacle);
  }
  std::optional<FileLock> lock;
  try {
    create_folder(folders_.options().folder);
    lock.emplace(folders_.options().folder / lock_name, deadline_.within(longest_wait));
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

void TableMaking::block(const std::string& obstacle) {
  record_->state = State::blocked;
  folders_.warn({"no table was made: " + obstacle, "",
                 give(Setting::tables, "DIR", "(a folder that you can write in)"),
                 Code::failed_io});
}

void make_tables_now(GoalTables& tables, const SolverOptions& options) {
  TableMaking making(tables, options, Deadline(0, options.stop));
  for (int step = 0; step < 2 && std::isfinite(making.seconds_until_due()); ++step) {
    making.take_step();
  }
}

void make_extra_patterns(GoalTables& tables, const SolverOptions& options,
                         const Deadline& deadline) {
  TableFolders& folders = *tables.folders();
  const auto is_missing = [&] { return tables.lacks_extra_patterns(); };
  if (deadline.seconds_left() < least_seconds_for_extra * sweep_slowdown || !is_missing() ||
      folders.obstacle_to_making(tables.goal(), options.rules) ||
      folders.making_record(tables.puzzle()).has_tried_extra_patterns.exchange(true)) {
    return;
  }
  try {
    ask_provider(tables, std::string(extra_patterns_word), options, deadline, is_missing);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the search goes on without them
  }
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
  const Deadline no_limit(0, options.stop);
  ask_provider(tables, partition, options, no_limit, is_missing);
  if (!is_missing()) return chosen;
  no_limit.throw_if_stopped();
  const Remedy remedy = generating_patterns(goal, options.rules, partition);
  throw TableError({"those pattern databases are missing", "",
                    in_folder(remedy, tables.folders()->options().folder), Code::missing_table});
}

}  // namespace tilebase

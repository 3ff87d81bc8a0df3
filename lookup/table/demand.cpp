#include "lookup/table/demand.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cmath>
#include <thread>

#include "lookup/os/descriptor.hpp"
#include "lookup/os/machine.hpp"
#include "lookup/os/platform.hpp"

namespace tilebase {
namespace {

// The most that is spent unasked.
constexpr double max_seconds = 10;
constexpr double max_bytes = 500e6;

// A search that ends sooner has kept nobody waiting, however cheap its table is.
constexpr double least_search = 0.1;

// After this, whoever holds the folder is taken to be suspended, and the search goes on.
constexpr double longest_wait = 3 * max_seconds;

// The lock is on the folder itself, so it leaves no file, and it ends with the process that has it.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder) {
    std::error_code left_to_the_provider;
    std::filesystem::create_directories(folder, left_to_the_provider);
    folder_ = Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { flock(folder_.get(), LOCK_UN); }  // a forked child may share the descriptor

  // True too where there are no locks: a table that is made twice is still whole.
  bool try_lock() { return flock(folder_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

 private:
  Descriptor folder_;
};

template <class Lock>
bool lock_by(Lock& lock, const Deadline& deadline) {
  while (!lock.try_lock()) {
    if (deadline.has_passed()) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace

void Demand::count_searches(int change) {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (searches_ > 0) searched_ += std::chrono::duration<double>(now - counted_until_).count();
  counted_until_ = now;
  searches_ += change;
}

double Demand::seconds_until_due(int threads, const Deadline& deadline) {
  if (state_ != State::wanted) return state_ == State::met ? 0 : INFINITY;
  static const int cores = usable_cores();
  constexpr double serial_share = 0.2;
  const int working = threads > 0 ? std::min(threads, cores) : cores;
  count_searches(0);
  const std::lock_guard lock(mutex_);
  const double making = cost_.seconds * (serial_share + (1 - serial_share) / working);
  const double due = std::max(0.0, std::max(making, least_search) - searched_);
  const bool is_cheap = making <= max_seconds && cost_.bytes <= max_bytes;
  return is_cheap && due + making * sweep_slowdown <= deadline.seconds_left() ? due : INFINITY;
}

void Demand::meet(const TableRequest& request, const std::function<bool()>& are_there) {
  const Deadline patience = request.deadline.within(longest_wait);
  std::unique_lock turn(turn_, std::defer_lock);
  if (are_there()) {
    state_ = State::met;
    return;
  }
  FolderLock folder(request.folder);
  const bool is_ours = lock_by(turn, patience) && state_ != State::failed &&
                       lock_by(folder, patience) && !are_there();
  try {
    if (is_ours) provider_(request);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // The search goes on without them.
  }
  if (are_there()) {
    state_ = State::met;
  } else if (is_ours && !request.deadline.has_passed()) {
    state_ = State::failed;
  }
  // If they are still wanted, they must be earned again; and if time ran out, they cost more here.
  const std::lock_guard lock(mutex_);
  searched_ = 0;
  if (is_ours && !request.deadline.is_stopped()) cost_.seconds *= 2;
}

}  // namespace tilebase

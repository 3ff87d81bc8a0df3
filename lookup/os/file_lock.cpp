#include "lookup/os/file_lock.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <atomic>
#include <thread>
#include <utility>

#include "lookup/os/descriptor.hpp"
#include "lookup/os/wait.hpp"

namespace tilebase {
namespace {

// A forked child closes its copies of these descriptors, which would keep a lock alive after its
// holder was killed.
constinit std::array<std::atomic<const Descriptor*>, 256> lock_files{};

void close_lock_files() {
  for (std::atomic<const Descriptor*>& slot : lock_files) {
    if (const Descriptor* file = slot.exchange(nullptr)) close(file->get());
  }
}

void replace_lock_file(const Descriptor* old_file, const Descriptor* new_file) {
  static constinit std::atomic<bool> heeds_forks = false;
  if (!heeds_forks.exchange(true)) pthread_atfork(nullptr, nullptr, close_lock_files);
  for (std::atomic<const Descriptor*>& slot : lock_files) {
    if (const Descriptor* found = old_file; slot.compare_exchange_strong(found, new_file)) return;
  }
}

}  // namespace

class FileLock::File {
 public:
  explicit File(const std::filesystem::path& path)
      : file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)) {
    if (!file_ || fstat(file_.get(), &status_) != 0) throw_system_error("write", path.string());
    // Whoever may write in the folder must be able to wait, whatever this user's umask.
    if (status_.st_size == 0 && status_.st_nlink == 1) fchmod(file_.get(), 0666);
    replace_lock_file(nullptr, &file_);
  }

  // Closing is not enough: a child that was forked as the file was opened still has it.
  ~File() {
    flock(file_.get(), LOCK_UN);
    replace_lock_file(&file_, nullptr);
  }

  // False if another has it, or a signal came.
  bool lock(int flags = 0) {
    is_locked_ =
        flock(file_.get(), LOCK_EX | flags) == 0 || (errno != EWOULDBLOCK && errno != EINTR);
    return is_locked_;
  }

  bool is_locked() const { return is_locked_; }

  bool is_at(const std::filesystem::path& path) const {
    struct stat named {};
    return stat(path.c_str(), &named) == 0 && named.st_ino == status_.st_ino;
  }

 private:
  Descriptor file_;
  struct stat status_ {};
  std::atomic<bool> is_locked_ = false;
};

// The call that waits has no time limit, so it gets a thread that can be left behind, and that then
// lets the lock go as soon as it has it.
FileLock::FileLock(std::filesystem::path path, const Deadline& deadline) : path_(std::move(path)) {
  while (!file_ && !deadline.has_passed()) {
    const auto file = std::make_shared<File>(path_);
    const auto wait = [file] {
      while (!file->lock()) {
      }
    };
    try {
      if (!file->lock(LOCK_NB)) std::thread(wait).detach();
    } catch (const std::system_error&) {  // no thread is to be had, so it does not wait
      return;
    }
    // The last holder will have removed the file that was waited for.
    if (wait_until(deadline, [&] { return file->is_locked(); }) && file->is_at(path_)) file_ = file;
  }
}

FileLock::~FileLock() {
  if (file_) unlink(path_.c_str());
}

}  // namespace tilebase

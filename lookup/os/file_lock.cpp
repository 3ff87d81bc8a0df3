#include "lookup/os/file_lock.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <memory>
#include <thread>
#include <utility>

#include "lookup/os/wait.hpp"

namespace tilebase {
namespace {

// False if another process has it, or a signal came.
bool lock_whole(const Descriptor& file, int command) {
  struct flock whole {};
  whole.l_type = F_WRLCK;
  whole.l_whence = SEEK_SET;
  return fcntl(file.get(), command, &whole) == 0 ||
         (errno != EAGAIN && errno != EACCES && errno != EINTR);
}

// The file once it is locked, or none at the deadline. The call that waits has no time limit, so it
// gets a thread that can be left behind, and that then lets the lock go as soon as it has it.
Descriptor locked(Descriptor file, const Deadline& deadline) {
  if (lock_whole(file, F_SETLK)) return file;
  struct Wait {
    Descriptor file;
    std::atomic<bool> is_over = false;
  };
  const auto wait = std::make_shared<Wait>();
  wait->file = std::move(file);
  try {
    std::thread([wait] {
      while (!lock_whole(wait->file, F_SETLKW)) {
      }
      wait->is_over = true;
    }).detach();
  } catch (const std::system_error&) {  // no thread is to be had, so it does not wait
    return Descriptor();
  }
  if (!wait_until(deadline, [&] { return wait->is_over.load(); })) return Descriptor();
  return std::move(wait->file);
}

bool was_removed(const Descriptor& file, const std::filesystem::path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(file.get(), &opened) != 0 || stat(path.c_str(), &named) != 0 ||
         opened.st_ino != named.st_ino;
}

}  // namespace

FileLock::FileLock(std::filesystem::path path, const Deadline& deadline) : path_(std::move(path)) {
  while (!file_ && !deadline.has_passed()) {
    Descriptor file(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
    if (!file) throw_system_error("write", path_.string());
    // Whoever may write in the folder must be able to wait, whatever this user's umask.
    struct stat status {};
    if (fstat(file.get(), &status) == 0 && status.st_size == 0 && status.st_nlink == 1) {
      fchmod(file.get(), 0666);
    }
    file = locked(std::move(file), deadline);
    if (!file) return;
    if (!was_removed(file, path_)) file_ = std::move(file);  // as the last holder will have done
  }
}

FileLock::~FileLock() {
  if (file_) unlink(path_.c_str());
}

}  // namespace tilebase

// A lock among processes, on this machine or on any that shares the file system.
#pragma once

#include <filesystem>

#include "lookup/os/descriptor.hpp"
#include "tilebase/lookup/deadline.hpp"

namespace tilebase {

// It is a POSIX lock on a file that is open for writing. That kind reaches an NFS server, ends with
// its process, and is not inherited by a forked child; but it does not keep apart the threads of
// one process. The file is there only while the lock is held.
class FileLock {
 public:
  // Waits for it, but not past the deadline. Throws SystemError if the file cannot be made.
  FileLock(std::filesystem::path path, const Deadline& deadline);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  // Whether it came in time. On a file system that has no locks, it always does.
  explicit operator bool() const { return static_cast<bool>(file_); }

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace tilebase

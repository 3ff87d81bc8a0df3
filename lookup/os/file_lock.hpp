// A lock among threads and processes, on this machine or on any that shares the file system.
#pragma once

#include <filesystem>
#include <memory>

#include "tilebase/lookup/deadline.hpp"

namespace tilebase {

// It is flock on a file that is open for writing, which reaches an NFS server. The file is there
// only while the lock is held. It ends with its process, and a forked child has no share in it.
class FileLock {
 public:
  // Waits for it, but not past the deadline. Throws SystemError if the file cannot be made.
  FileLock(std::filesystem::path path, const Deadline& deadline);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  // Whether it came in time. On a file system that has no locks, it always does.
  explicit operator bool() const { return file_ != nullptr; }

 private:
  class File;

  std::filesystem::path path_;
  std::shared_ptr<File> file_;
};

}  // namespace tilebase

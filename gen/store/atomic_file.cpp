#include "tilebase/gen/store/atomic_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdio>
#include <random>
#include <string>

namespace tilebase {
namespace {

namespace fs = std::filesystem;

// Writing starts for the disk in steps of this size, and at most `max_unflushed` stays ahead of it.
// So the last sync is short, and a stop does not wait for it.
constexpr std::uint64_t flush_step = std::uint64_t{8} << 20;
constexpr std::uint64_t max_unflushed = std::uint64_t{256} << 20;

// A writer holds a lock on its temporary for as long as it lives.
void remove_abandoned(const fs::path& folder, const std::string& prefix) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (!entry.path().filename().string().starts_with(prefix)) continue;
    const Descriptor file(open(entry.path().c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW));
    if (file && flock(file.get(), LOCK_EX | LOCK_NB) == 0) fs::remove(entry.path(), ignored);
  }
}

// False if another run took the new file for an abandoned one before it was locked.
bool claim(const Descriptor& file) {
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat status {};
  return fstat(file.get(), &status) != 0 || status.st_nlink > 0;
}

}  // namespace

AtomicFile::AtomicFile(const fs::path& target) : name_(target.string()) {
  std::error_code error;
  target_ = fs::weakly_canonical(fs::absolute(target, error), error);  // a link stays a link
  if (error) throw_system_error("write", name_, error.value());
  const fs::file_status status = fs::status(target_, error);
  if (!target_.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
    throw SystemError("cannot write " + name_ + ": it is not an ordinary file; give a file's name");
  }
  const std::string prefix = "." + target_.filename().string().substr(0, 200) + ".tilebase-part-";
  remove_abandoned(folder(), prefix);
  std::random_device random;
  do {
    temporary_ = folder() / (prefix + std::to_string(random()));
    const int number = open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (number < 0 && errno != EEXIST) throw_system_error("write", name_);
    file_ = Descriptor(number);
  } while (!file_ || !claim(file_));
}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::uint64_t offset, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t done =
        pwrite(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) throw_system_error("write", name_, done < 0 ? errno : ENOSPC);
    bytes = bytes.subspan(done);
    offset += done;
  }
  write_behind(offset);
}

void AtomicFile::write_behind([[maybe_unused]] std::uint64_t end) {
#ifdef SYNC_FILE_RANGE_WRITE
  const auto sync = [&](std::uint64_t offset, unsigned flags) {
    // An error that is reported here is not reported again by fsync.
    if (sync_file_range(file_.get(), static_cast<off_t>(offset), flush_step, flags) != 0 &&
        (errno == EIO || errno == ENOSPC || errno == EDQUOT)) {
      throw_system_error("write", name_);
    }
  };
  for (; flushing_ + flush_step <= end; flushing_ += flush_step) {
    sync(flushing_, SYNC_FILE_RANGE_WRITE);
    if (flushing_ >= max_unflushed) sync(flushing_ - max_unflushed, SYNC_FILE_RANGE_WAIT_BEFORE);
  }
#endif
}

void AtomicFile::commit() {
  if (fsync(file_.get()) != 0 || std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    throw_system_error("write", name_);
  }
  temporary_.clear();
  // This makes the new name last. Some file systems refuse, and the table is whole either way.
  const Descriptor directory(open(folder().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (directory) fsync(directory.get());
}

}  // namespace tilebase

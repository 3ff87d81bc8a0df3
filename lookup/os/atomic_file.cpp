#include "lookup/os/atomic_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <string>

namespace tilebase {
namespace {

namespace fs = std::filesystem;

// Writing starts for the disk in steps of this size, and at most `max_unflushed` stays ahead of it.
// So the last sync is short, and a stop does not wait for it.
constexpr std::uint64_t flush_step = std::uint64_t{8} << 20;
constexpr std::uint64_t max_unflushed = std::uint64_t{256} << 20;

constexpr std::string_view temporary_mark = ".tilebase-part-";

std::string temporary_prefix(const fs::path& target) {
  return "." + target.filename().string().substr(0, 200) + std::string(temporary_mark);
}

// Stands for the processes whose ids mean the same as ours: those of this machine and container.
std::string machine_mark() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  std::error_code absent;
  const std::string place = host.data() + fs::read_symlink("/proc/self/ns/pid", absent).string();
  return std::to_string(std::hash<std::string>()(place) % 1'000'000'000'000) + "-";
}

// `writer` is what follows the prefix in a temporary's name. Another machine's may be running.
bool has_ended(std::string_view writer) {
  const std::string mark = machine_mark();
  if (!writer.starts_with(mark)) return false;
  pid_t process = 0;
  std::from_chars(writer.data() + mark.size(), writer.data() + writer.size(), process);
  return process > 0 && kill(process, 0) != 0 && errno == ESRCH;
}

int flags_for(bool uncached) { return O_RDWR | O_CLOEXEC | (uncached ? O_DSYNC : 0); }

// False if another writer took the new file for an abandoned one before it was locked.
bool claim(const Descriptor& file) {
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat status {};
  return fstat(file.get(), &status) != 0 || status.st_nlink > 0;
}

// A writer holds a lock on its temporary for as long as it lives. Where the file system has no
// locks, the writer's id in the name must tell. Age cannot: a temporary may wait days for its
// content.
void remove_temporaries(const fs::path& folder, std::string_view prefix) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    const std::size_t mark = name.rfind(temporary_mark);
    if (!name.starts_with(prefix) || mark == std::string::npos) continue;
    const Descriptor file(open(entry.path().c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW));
    if (!file) continue;
    if (flock(file.get(), LOCK_EX | LOCK_NB) == 0 ||
        (errno != EWOULDBLOCK && has_ended(name.substr(mark + temporary_mark.size())))) {
      fs::remove(entry.path(), ignored);
    }
  }
}

}  // namespace

void AtomicFile::remove_abandoned(const fs::path& target) {
  remove_temporaries(target.parent_path(), temporary_prefix(target));
}

void AtomicFile::remove_all_abandoned(const fs::path& folder) { remove_temporaries(folder, "."); }

AtomicFile::AtomicFile(const fs::path& target, bool uncached) : name_(target.string()) {
  std::error_code error;
  target_ = fs::weakly_canonical(fs::absolute(name_, error), error);  // a link stays a link
  if (error) throw_system_error("write", name_, error.value());
  const fs::file_status status = fs::status(target_, error);
  if (!target_.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
    throw SystemError({"cannot write " + name_ + ": it is not an ordinary file",
                       "give a file's name",
                       {},
                       Code::failed_io});
  }
  remove_abandoned(target_);
  const std::string stem =
      temporary_prefix(target_) + machine_mark() + std::to_string(getpid()) + "-";
  do {
    const auto ticks = std::chrono::steady_clock::now().time_since_epoch().count();
    temporary_ = target_.parent_path() / (stem + std::to_string(ticks % 10'000'000'000));
    const int number = open(temporary_.c_str(), flags_for(uncached) | O_CREAT | O_EXCL,
                            fs::exists(status) ? 0600 : 0666);
    if (number < 0 && errno != EEXIST) throw_system_error("write", name_);
    file_ = Descriptor(number);
  } while (!file_ || !claim(file_));
  inherit_access();
}

// The system may refuse any of these, and the file is worth writing all the same.
void AtomicFile::inherit_access() {
  struct stat old {};
  if (stat(target_.c_str(), &old) != 0) return;
  const bool same_group = fchown(file_.get(), old.st_uid, old.st_gid) == 0 ||
                          fchown(file_.get(), static_cast<uid_t>(-1), old.st_gid) == 0;
  // Another group gets no more than everyone had.
  old_mode_ = old.st_mode & (same_group ? 0777 : 0707 | (old.st_mode & 07) << 3);
  fchmod(file_.get(),
         *old_mode_ | 0600);  // until the commit, other writers must be able to open it
}

AtomicFile::AtomicFile(const fs::path& target, bool uncached, fs::path temporary)
    : name_(target.string()),
      temporary_(std::move(temporary)),
      file_(open(temporary_.c_str(), flags_for(uncached))) {
  if (file_) return;
  if (errno != ENOENT) throw_system_error("write", name_);
  throw SystemError(
      {"cannot write " + name_ + ": this process does not see the file that the first one made",
       "choose a folder that every machine shares",
       {},
       Code::failed_io});
}

void AtomicFile::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  if (const int error = write_at(file_, offset, bytes)) throw_system_error("write", name_, error);
  write_behind(offset, offset + bytes.size());
}

void AtomicFile::write_behind([[maybe_unused]] std::uint64_t begin,
                              [[maybe_unused]] std::uint64_t end) {
#ifdef __linux__
  const auto sync = [&](std::uint64_t offset, unsigned flags) {
    // An error that is reported here is not reported again by fsync.
    if (sync_file_range(file_.get(), static_cast<off_t>(offset), flush_step, flags) != 0 &&
        (errno == EIO || errno == ENOSPC || errno == EDQUOT)) {
      throw_system_error("write", name_);
    }
  };
  flushing_ = std::max(flushing_, begin - begin % flush_step);  // past the parts of other writers
  for (; flushing_ + flush_step <= end; flushing_ += flush_step) {
    sync(flushing_, SYNC_FILE_RANGE_WRITE);
    if (flushing_ >= max_unflushed) sync(flushing_ - max_unflushed, SYNC_FILE_RANGE_WAIT_BEFORE);
  }
#endif
}

void AtomicFile::sync() {
  if (old_mode_) fchmod(file_.get(), *old_mode_);
  if (fsync(file_.get()) != 0) throw_system_error("write", name_);
}

void AtomicFile::publish() {
  assert(!target_.empty());
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) throw_system_error("write", name_);
  // This makes the new name last. Some file systems refuse, and the file is whole either way.
  const Descriptor directory(
      open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (directory) fsync(directory.get());
}

void create_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw_system_error("create the folder", folder.string(), error.value());
}

}  // namespace tilebase

// An open file that closes itself, and the error for a system call that failed.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <span>
#include <string>
#include <system_error>
#include <utility>

#include "tilebase/lookup/error.hpp"

namespace tilebase {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

// "cannot write FILE: No space left on device; free some space..."
[[noreturn]] inline void throw_system_error(const char* verb, const std::string& name,
                                            int code = errno) {
  const bool no_room = code == ENOSPC || code == EDQUOT || code == EFBIG;
  const std::string what = std::string("cannot ") + verb + " " + name + ": ";
  const bool closed = code == EBADF;
  throw SystemError(
      Message{.cause = what + (closed ? "it is closed" : std::generic_category().message(code)),
              .advice = closed    ? "redirect it to a file or to /dev/null"
                        : no_room ? "free some space, or write to another place"
                                  : "check the path and its permissions",
              .code = no_room ? Code::no_room : Code::failed_io});
}

// False if the file ends too soon.
inline bool read_at(const Descriptor& file, std::uint64_t offset, std::span<std::uint8_t> out,
                    const std::string& name) {
  while (!out.empty()) {
    const ssize_t got = pread(file.get(), out.data(), out.size(), static_cast<off_t>(offset));
    if (got == 0) return false;
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) throw_system_error("read", name);
    out = out.subspan(got);
    offset += got;
  }
  return true;
}

// Returns 0, or the errno of the failure.
[[nodiscard]] inline int write_at(const Descriptor& file, std::uint64_t offset,
                                  std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const ssize_t done = pwrite(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) return done < 0 ? errno : ENOSPC;
    bytes = bytes.subspan(done);
    offset += done;
  }
  return 0;
}

}  // namespace tilebase

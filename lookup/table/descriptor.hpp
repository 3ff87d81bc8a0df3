// An open file that closes itself, and the error for a system call that failed.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "tilebase/lookup/puzzle/error.hpp"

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
  throw SystemError(std::string("cannot ") + verb + " " + name + ": " +
                    std::generic_category().message(code) +
                    (no_room ? "; free some space, or write to another place"
                             : "; check the path and its permissions"));
}

}  // namespace tilebase

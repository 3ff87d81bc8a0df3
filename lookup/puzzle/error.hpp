// The exceptions that tilebase throws. Each message is one line: the cause, then the remedy.
#pragma once

#include <stdexcept>

namespace tilebase {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A board, a move, an option or a request that makes no sense or is past a stated limit.
struct InputError : Error {
  using Error::Error;
};

// A table that is missing, damaged, foreign or wrong.
struct TableError : Error {
  using Error::Error;
};

// Too little memory or disk, or a failed read or write.
struct SystemError : Error {
  using Error::Error;
};

// The caller asked a long job to stop.
struct Interrupted : Error {
  Interrupted() : Error("interrupted") {}
};

}  // namespace tilebase

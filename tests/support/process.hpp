// Runs the built programs as a user would.
#pragma once

#include <sys/types.h>

#include <string>

#include "lookup/os/descriptor.hpp"
#include "tests/support/helpers.hpp"

namespace tilebase::test {

struct Outcome {
  int code = 0;  // 128 + the signal, if one ended it
  std::string out;
  std::string err;
};

// A shell command in `folder`, with the programs on its PATH and its tables in `folder`/tables.
class Process {
 public:
  // On a terminal of that width, the output and the errors arrive together.
  Process(const std::string& command, const fs::path& folder, int terminal_width = 0);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void type(const std::string& text) const;
  void signal(int number) const;

  // The output up to the end of `text`. Throws if it does not come within a minute.
  std::string read_until(const std::string& text);

  // Closes its input, and waits for the end.
  Outcome finish();

 private:
  bool read_more();

  Scratch private_;
  pid_t id_ = -1;
  Descriptor channel_;
  std::string unread_;
};

Outcome run(const std::string& command, const Scratch& folder);
Outcome run(const std::string& command);

// AddressSanitizer reserves terabytes, so its programs cannot start under a limit on memory.
#if defined(__SANITIZE_ADDRESS__)
#define TILEBASE_CAN_LIMIT_MEMORY 0
#elif defined(__has_feature)
#define TILEBASE_CAN_LIMIT_MEMORY !__has_feature(address_sanitizer)
#else
#define TILEBASE_CAN_LIMIT_MEMORY 1
#endif

}  // namespace tilebase::test

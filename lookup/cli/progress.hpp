// How far a long batch has come, on a terminal that is not showing its answers.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace tilebase::cli {

class BatchProgress {
 public:
  BatchProgress(std::string path, bool prints_answers);
  BatchProgress(const BatchProgress&) = delete;
  BatchProgress& operator=(const BatchProgress&) = delete;
  ~BatchProgress();

  // So many records are answered, and the last begins at that line.
  void update(std::uint64_t records, std::uint64_t line);

 private:
  using Clock = std::chrono::steady_clock;

  std::string path_;
  bool is_shown_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point due_;
  std::optional<std::uint64_t> lines_;  // of the file, once they are counted; 0 if they cannot be
};

}  // namespace tilebase::cli

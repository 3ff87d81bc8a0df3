// What every long piece of work on a whole space runs under: its threads, its progress, its
// checkpoints and the flag that stops it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "tilebase/lookup/deadline.hpp"

namespace tilebase {

class Peers;  // the processes that share a job

inline constexpr int max_threads = 1024;

struct Progress {
  std::string_view phase;  // one word, such as "sweep", "write" or "prove"
  int depth = -1;          // the latest frontier, in a phase that has them
  std::uint64_t done = 0;  // states
  std::uint64_t total = 0;
  double fraction = 0;  // an estimate of the share of the phase's time that has passed
  double overall = 0;   // from generate(): the same for all the phases of all its tables
};

struct CheckpointOptions {
  std::filesystem::path folder{};  // empty: none is read or written
  std::chrono::duration<double> every = std::chrono::minutes(10);
};

struct JobOptions {
  int threads = 0;                                     // 0: one for each usable core
  std::function<void(const Progress&)> on_progress{};  // never called by two threads at once
  const std::atomic<bool>* stop = nullptr;             // once true, the work throws Interrupted
  const Peers* peers = nullptr;                        // null: this process works alone
  CheckpointOptions checkpoints{};
  std::function<void(const std::string&)> on_note{};  // what a person should hear of, in a line
  Wording wording = in_plain_words;                   // of the remedies in those lines
  Deadline deadline{};  // once it has passed, it is as if `stop` were true
};

// It serves one call at a time. What a piece of work throws comes out of the loop that ran it.
class Job {
 public:
  using RangeWork = std::function<void(std::uint64_t begin, std::uint64_t end)>;
  using ItemWork = std::function<void(std::uint64_t item, std::size_t slot)>;

  // Throws InputError unless there are 0 to max_threads threads. They start with the first loop,
  // which throws SystemError if they cannot.
  explicit Job(JobOptions options = {});
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  // With the threads and the peers filled in.
  const JobOptions& options() const { return options_; }
  int threads() const { return options_.threads; }
  const Peers& peers() const { return *options_.peers; }

  // Covers 0 to `count` with ranges of at most `grain`, in parallel. Ranges are made smaller where
  // that is needed to give every thread some.
  void for_ranges(std::uint64_t count, std::uint64_t grain, const RangeWork& work);

  // Runs `make` for the items 0 to `count` in parallel, and `use` for each in order. An item keeps
  // one of slots() slots from `make` until `use`, for the caller's buffers.
  void in_order(std::uint64_t count, const ItemWork& make, const ItemWork& use);
  std::size_t slots() const { return std::size_t{3} * threads(); }

  // Throws Interrupted if the caller has asked to stop. The loops call it before each piece.
  void poll() const;

  // These go to the callbacks, where there are any.
  void report(const Progress& progress) const;
  void report(std::string_view phase, std::uint64_t done, std::uint64_t total) const;
  void note(const std::string& text) const;
  void note(const Message& message) const { note(to_string(message, options_.wording)); }

 private:
  class Arena;

  Arena& arena();

  JobOptions options_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace tilebase

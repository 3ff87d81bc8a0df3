// What a person sees of a long job, and how they stop it.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "lookup/program/signals.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase::cli {

// Draws a bar on a terminal, and elsewhere prints a line now and then. A short job shows nothing.
class ProgressDisplay {
 public:
  ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  void show(const Progress& progress);
  void note(const std::string& text);

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  bool drawn_ = false;
  std::string phase_;
  Progress origin_;  // where the phase started: not at nothing, if it goes on from a checkpoint
  Clock::time_point phase_start_ = Clock::now();
  Clock::time_point last_report_ = phase_start_;
  Clock::time_point last_shown_ = phase_start_;
};

// Runs the work with its progress shown. Ctrl-C, a hang-up, a closed pipe or SIGTERM makes it
// unwind, so that it leaves no file behind, and then ends the process by that signal.
void run_watched(int threads, const std::function<void(Job&)>& work);

// The same, for a job with peers or checkpoints. Only the first rank shows anything.
void run_watched(JobOptions options, const std::function<void(Job&)>& work);

}  // namespace tilebase::cli

// What a person sees of a long job, and how they stop it.
#pragma once

#include <functional>

#include "lookup/program/signals.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase::cli {

// Runs the work with its progress shown. Ctrl-C, a hang-up, a closed pipe or SIGTERM makes it
// unwind, so that it leaves no file behind, and then ends the process by that signal.
// A phase that has ended leaves the terminal clean. Only the first of a job's peers shows anything.
void run_watched(JobOptions options, const std::function<void(Job&)>& work);

}  // namespace tilebase::cli

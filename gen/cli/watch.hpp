// What a person sees of a long job, and how they stop it.
#pragma once

#include <functional>

#include "lookup/program/signals.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::cli {

// Runs the work with its progress shown. Ctrl-C, a hang-up, a closed pipe or SIGTERM makes it
// unwind, so that it leaves no file behind, and then ends the process by that signal.
// A phase that has ended leaves the terminal clean. Only the first of a job's peers shows anything.
void run_watched(JobOptions options, const std::function<void(Job&)>& work);

// Generates in this process, stops as above, and takes one line of standard error for what it
// makes, its progress and its end. False if it failed.
bool make_in_one_line(const TableRequest& request);

inline TableProvider one_line_provider() { return {make_in_one_line, generating_provider().plan}; }

}  // namespace tilebase::cli

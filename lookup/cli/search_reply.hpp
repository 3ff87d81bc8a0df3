// The answer to one board by the classroom searches, with their counts and their trace.
#pragma once

#include <string>

#include "lookup/cli/question.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {

// Appends the answer to `out`, and prints a trace as it goes. Returns an exit code as reply
// does. Throws OutOfReach if the one search asked for stops at its limit.
ExitCode reply_by_search(const Question& question, std::string& out);

}  // namespace tilebase::cli

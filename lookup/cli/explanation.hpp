// The answer to one board, laid out for a person.
#pragma once

#include <optional>
#include <string>

#include "lookup/cli/request.hpp"

namespace tilebase::cli {

// The boards as they were understood, the verdict, and then the path or why there is none.
void explain(const Question& question, const std::optional<Solution>& solution, std::string& out);

// What is known of a path that is not all that was asked for; empty if it is.
std::string reservation_about(const Question& question, const Solution& solution);

// Both inversion counts, and the blank's rows where they matter.
std::string explain_parity(const Board& start, const Board& goal);

}  // namespace tilebase::cli

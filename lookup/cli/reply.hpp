// The answer to one board, as text or JSON. Each function appends to `out`, and may print what has
// no bound as it goes.
#pragma once

#include <optional>
#include <string>

#include "lookup/cli/request.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/json.hpp"

namespace tilebase::cli {

// Returns exit_done, exit_no or exit_unproven. Throws OutOfReach if the one classroom search that
// was asked for stops at a limit.
ExitCode reply(const Question& question, std::string& out);

// The same, for a --method other than the table.
ExitCode reply_by_method(const Question& question, std::string& out);

// The parts that those two share.
std::optional<Solution> solution_of(const Question& question);
ExitCode code_for(const Question& question, const std::optional<Solution>& solution);
void write_question(const Question& question, Json& json);
void write_solution(const Question& question, const std::optional<Solution>& solution, Json& json);
void write_solution(const Question& question, const std::optional<Solution>& solution,
                    std::string& out);

// For a person: the boards as they were understood, the verdict, and the path or why there is none.
void explain(const Question& question, const std::optional<Solution>& solution, std::string& out);

// What is known of a path that is not all that was asked for; empty if it is.
std::string reservation_about(const Question& question, const Solution& solution);

// Both inversion counts, and the blank's rows where they matter.
std::string explain_parity(const Board& start, const Board& goal);

}  // namespace tilebase::cli

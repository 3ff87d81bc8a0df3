// The solver's answer to one board, as text or JSON.
#pragma once

#include <string>

#include "lookup/cli/question.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {

// Appends the answer to `out`; with --all, which has no bound, it prints as it goes.
// Returns exit_done, exit_no or exit_unproven.
ExitCode reply(const Question& question, std::string& out);

// The parts of a reply that the searches share.
ExitCode code_for(const std::optional<Solution>& solution);
void open_json(const Question& question, std::string& out);
void append_json_solution(const Question& question, const std::optional<Solution>& solution,
                          std::string& out);
void append_text_solution(const Question& question, const std::optional<Solution>& solution,
                          std::string& out);

}  // namespace tilebase::cli

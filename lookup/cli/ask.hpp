// Solutions for one board, or for a file of them. Each function returns the exit code.
#pragma once

#include <string>

#include "lookup/cli/request.hpp"

namespace tilebase::cli {

int answer_one(const Request& request, const Record& record);

// Answers every record, in order, and goes on past a bad one.
int answer_file(const Request& request, const std::string& path);

}  // namespace tilebase::cli

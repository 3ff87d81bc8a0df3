// Every command runs the same way: record -> question -> result -> writer.
#pragma once

#include <string>

#include "lookup/cli/request.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {

// Throws what a batch would report and go on from.
ExitCode answer_one(const Request& request, const Record& record);

// Answers every record, on many threads but in order, and goes on past a bad one.
ExitCode answer_file(const Request& request, const std::string& path);

}  // namespace tilebase::cli

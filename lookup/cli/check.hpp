// tilebase-lookup check. Each function returns the exit code.
#pragma once

#include <string>

#include "lookup/cli/request.hpp"

namespace tilebase::cli {

int check_one(const Request& request, const Record& record, const std::string& answer);

// Prints the sheet again, with the grades in new columns, and then a summary.
int check_file(const Request& request, const std::string& path);

}  // namespace tilebase::cli

// The option -o, for a program that prints as it goes.
#pragma once

#include <functional>
#include <string>

#include "lookup/program/program.hpp"

namespace tilebase::cli {

// Runs `body`, and makes the file of all that it printed. If `body` throws, or the program is
// killed, whatever had that name is untouched. A path that will not do fails before `body` starts.
ExitCode with_output_to(const std::string& path, const std::function<ExitCode()>& body);

}  // namespace tilebase::cli

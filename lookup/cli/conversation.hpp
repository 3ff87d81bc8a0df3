// tilebase-lookup with no board, on a terminal.
#pragma once

#include "lookup/cli/request.hpp"

namespace tilebase::cli {

// Asks for a start and a goal, answers, and asks again until the input ends.
void converse(const Request& request);

}  // namespace tilebase::cli

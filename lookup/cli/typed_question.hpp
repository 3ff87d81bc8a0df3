// The words of a command line as a record, like one that a file gives.
#pragma once

#include "lookup/cli/request.hpp"

namespace tilebase::cli {

// Any moves are its `wanted` field. Only invert and simplify may have no start. Throws InputError.
Record typed_question(const Request& request);

}  // namespace tilebase::cli

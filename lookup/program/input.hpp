// The file or pipe that records come from.
#pragma once

#include <functional>
#include <string>

#include "lookup/records/lines.hpp"

namespace tilebase::cli {

// "-" is standard input. `before_wait` runs whenever a read may have to wait for the writer, which
// is the moment to answer all that has come.
ByteStream open_input(const std::string& path, const std::function<void()>& before_wait);

}  // namespace tilebase::cli

// The file or pipe that records come from.
#pragma once

#include <functional>
#include <string>

#include "lookup/records/lines.hpp"

namespace tilebase::cli {

// "-" is standard input. `before_wait` runs whenever a read may have to wait for the writer, which
// is the moment to answer all that has come. Throws InputError as refuse_if_output does.
ByteStream open_input(const std::string& path, const std::function<void()>& before_wait);

// Throws InputError if standard output or standard error goes to this file. The program would
// read its own words for ever, or damage a table.
void refuse_if_output(const std::string& path);

}  // namespace tilebase::cli

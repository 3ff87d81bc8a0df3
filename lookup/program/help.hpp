// A program's help, from its table of options.
#pragma once

#include "lookup/program/command_line.hpp"

namespace tilebase::cli {

// The common options, on one screen; or all of them, in the layout that help2man reads.
std::string help_page(const Usage& usage, std::span<const Option> options, bool is_full);

// The installed page is help2man's. This one needs nothing but the program.
std::string manual_page(const Usage& usage, std::span<const Option> options);

}  // namespace tilebase::cli

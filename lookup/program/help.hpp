// A program's help, from its table of options.
#pragma once

#include "lookup/program/command_line.hpp"

namespace tilebase::cli {

// The common options, on one screen.
std::string short_help(const Usage& usage, std::span<const Option> options);

// In the layout that help2man reads.
std::string full_help(const Usage& usage, std::span<const Option> options);

// The installed page is help2man's. This one needs nothing but the program.
std::string manual_page(const Usage& usage, std::span<const Option> options);

}  // namespace tilebase::cli

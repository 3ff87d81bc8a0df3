// A program's help as a manual page, so that the two cannot drift apart.
#pragma once

#include <string>

#include "lookup/program/arguments.hpp"

namespace tilebase::cli {

std::string man_page(const Syntax& syntax);

}  // namespace tilebase::cli

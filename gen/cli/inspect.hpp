// tilebase-gen verify and info.
#pragma once

#include <string>

#include "lookup/program/arguments.hpp"

namespace tilebase::cli {

// The first word is the command, and the rest are files or folders. Each returns the exit code.
int verify_files(const Arguments& arguments);
int describe_files(const Arguments& arguments);

// The members of a table's JSON object. `goal` is one that it serves.
std::string json_of(const Header& header, const std::string& path, const Board& goal);

}  // namespace tilebase::cli

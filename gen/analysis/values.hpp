// A heuristic's values from a text file, one a line.
#pragma once

#include <cstdint>
#include <vector>

#include "lookup/records/lines.hpp"

namespace tilebase {

// Empty, with space reserved. Throws SystemError if the memory is not to be had.
std::vector<double> room_for_values(std::uint64_t states);

// Exactly `states` finite numbers, or InputError naming the line at fault. Empty lines, comments
// and a heading are passed over, but only if the numbers are all there without them.
std::vector<double> read_values(ByteStream stream, std::uint64_t states);

}  // namespace tilebase

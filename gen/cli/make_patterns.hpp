// tilebase-gen for a board whose whole table is out of reach.
#pragma once

#include "lookup/program/arguments.hpp"

namespace tilebase::cli {

inline constexpr Option patterns_option{
    "--patterns", "[PARTITION]",
    "make pattern tables (the default above 14 cells): 5-5-5, 1-7/8-15 or aaaa/aaaa/bbbb/bbb."};

bool wants_patterns(Shape shape, const Arguments& arguments);

// Makes one table for each pattern, in the tables folder or in the folder that -o names.
void make_patterns(const Board& goal, const Arguments& arguments);

}  // namespace tilebase::cli

// Which tables a goal should have, and how to advise making them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {

// The largest boards whose whole table one machine can be expected to make.
inline constexpr int max_table_cells = 14;

// Whether tables that lead a search are the cheap way to fast answers, and not a whole table.
bool is_best_with_patterns(const Board& goal, Rules rules);

// Whether those tables, or else its compact table, are small enough for any machine.
bool has_modest_tables(const Board& goal, Rules rules);

// Their files, which are what a provider makes.
std::vector<std::string> usual_file_names(const Board& goal, Rules rules);

// Generating the usual tables for this goal.
Remedy generating(const Board& goal, Rules rules);

// The same for those pattern databases.
Remedy generating_patterns(const Board& goal, Rules rules, const std::string& partition);

// The same for tables that any machine can make and that give fast answers, if there are such.
Remedy generating_for_speed(const Board& goal, Rules rules);

// A remedy that generates, with the folder named unless it is the usual one.
Remedy in_folder(Remedy remedy, const std::filesystem::path& folder);

}  // namespace tilebase

// The files in a folder of tables: what they are called, and which of them make a set.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lookup/puzzle/pattern.hpp"
#include "tilebase/lookup/table.hpp"

namespace tilebase {

// "3x4-single-blank-r3c4-full.tlb": the shape with its short side first, and the goal's blank.
// For a goal with tiles that are alike, "3x3-single-goal-123.xxx.xxx-full.tlb".
std::string table_file_name(const Puzzle& puzzle, Encoding encoding);

// "4x4-single-blank-r4c4-pattern-00ff.tlb": the same, and the pattern's cells as a number.
std::string pattern_file_name(const Puzzle& puzzle, CellSet pattern);

// The .tlb files in a folder, by name; none if it is no folder.
std::vector<std::filesystem::path> tables_in(const std::filesystem::path& folder);

// The puzzle's patterns that have a database in the folder.
std::vector<CellSet> patterns_in(const std::filesystem::path& folder, const Puzzle& puzzle);

// Those of them that are in no whole set there.
std::vector<CellSet> stray_patterns(const std::filesystem::path& folder, const Puzzle& puzzle);

// Throws InputError if the file is a pattern database.
void require_whole(const TableFile& file);

// Larger patterns are stronger. Of equal sizes the default partition is, since its tiles are
// neighbours.
bool is_stronger(const Puzzle& puzzle, const Partition& one, const Partition& other);

// The strongest partition that can be made of these patterns; empty if there is none.
Partition best_partition(const Puzzle& puzzle, std::vector<CellSet> patterns);

}  // namespace tilebase

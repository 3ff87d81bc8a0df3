// From a puzzle to its depth counts or its table. Each first checks that the job fits, and throws
// SystemError with the figures if it does not. Counts and files use the job's checkpoints, and
// count_depths and generate_table its peers.
#pragma once

#include <filesystem>
#include <vector>

#include "gen/write/writer.hpp"
#include "lookup/table/format.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

// The states at each depth.
std::vector<std::uint64_t> count_depths(const Puzzle& puzzle, Job& job);

// A count leaves its last checkpoint, until the caller has put the result somewhere safe.
void remove_count_checkpoint(const Puzzle& puzzle, const std::filesystem::path& folder);

// Replaces the file only when the new table is whole and on disk.
Header generate_table(const Puzzle& puzzle, Encoding layout, const std::filesystem::path& path,
                      Job& job);

// The same for one pattern of the puzzle. Its layout is compact.
Header generate_pattern(const Puzzle& puzzle, CellSet pattern, const std::filesystem::path& path,
                        Job& job);

// The bytes that the file would have.
Bytes generate_in_memory(const Puzzle& puzzle, Encoding layout, Job& job);

}  // namespace tilebase

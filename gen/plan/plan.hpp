// What a plan needs, and whether the machine has it.
#pragma once

#include <filesystem>

#include "gen/job/peers.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase {

// What a process needs whatever its job. A limit on memory leaves it out.
inline constexpr double own_buffers = 16e6;

// In WebAssembly a file is memory too, so no sweep is on disk and that code is left out.
#ifdef __EMSCRIPTEN__
inline constexpr bool has_disk = false;
#else
inline constexpr bool has_disk = true;
#endif

// For estimates: a plain solid-state disk.
inline constexpr double disk_bytes_per_second = 1e9;

Encoding default_encoding(const Puzzle& puzzle);

// Fills in the rest of a plan from its puzzle, encoding, pattern and split, for a sweep in memory.
TablePlan with_figures(TablePlan table);

// The same table by a sweep on disk, in that much memory, or in the least that will do.
TablePlan on_disk(TablePlan table, double memory);

// In bytes: one plain bitmap, the memory that any sweep needs for other things, the memory that one
// on disk does, and the disk that it cannot do without.
double bitmap_bytes(const TablePlan& table);
double memory_besides_bitmaps(const TablePlan& table);
double memory_besides_pages(const TablePlan& table);
double least_scratch(const TablePlan& table);

// The most threads whose buffers a limit on memory has room for.
int threads_within(double memory);

// How many ranks must be listed to be sure of max_deepest boards; 0 for a table.
std::size_t deepest_ranks(const TablePlan& table);

// The steps in which a chunk keeps changing.
double busy_frontiers(const Puzzle& puzzle);

// A rough estimate, with that many threads for each peer. It leaves out the network.
double seconds_needed(const TablePlan& table, int threads);

Split split_among(const Peers& peers);

// "a compact table", "a count" or "a pattern of 8 tiles"
std::string work_in_words(const TablePlan& table);

// The bytes that all the peers will send each other. Up to 12 cells, `frontier` and `parents` are
// counted exactly; above, they come from a sample of the chunks.
struct Traffic {
  double frontier = 0;  // the most for one frontier, which is when no chunk is idle
  double sweep = 0;     // an estimate for all the frontiers
  double parents = 0;   // to write a full table
};

// A pattern has none. Throws InputError if a puzzle has too many states to number.
Traffic traffic_needed(const TablePlan& table);

// The least that any of the peers has, who must all ask. With no folder, the disk is no limit.
Resources resources_available(const std::filesystem::path& folder, const Peers& peers = no_peers);

// What the machine has for one table.
struct FreeRoom {
  Resources free{};  // with the disk of the table's folder
  std::filesystem::path scratch_folder{};
  double scratch_free = 0;
  double scratch_used = 0;  // by an earlier run of the job
  bool is_one_disk = false;
};

// The plan as it would run there. Its sweep is on disk if the memory that is allowed or free is too
// little, or if an earlier run's was. Throws SystemError if the disk is then too small. A plan that
// the disk cannot help is left for require_room to refuse.
TablePlan fitted(const TablePlan& table, std::optional<std::uint64_t> memory, const FreeRoom& room);

// Throws SystemError, with the figures and what would fit, unless there is memory for the largest
// of the tables and disk for them all.
void require_room(const std::vector<TablePlan>& tables, Resources available);

// The same for other work. `refusal` has the remedy, and the start of a cause: "the arrays need".
void require_memory(std::uint64_t bytes, Message refusal);
void require_disk(std::uint64_t bytes, const std::filesystem::path& folder, Message refusal);

// An error whose remedy makes the whole table in `folder`. If that would not fit, the remedy is one
// that does work: for a compact table the count, if that fits, and otherwise a cluster's plan.
Message missing_table(const std::string& cause, const Board& goal, Rules rules, Encoding encoding,
                      const std::filesystem::path& folder, Resources available);

// For an audit: empty, with space reserved. Throws InputError for more states than an audit visits,
// and SystemError if the memory is not to be had.
std::vector<double> room_for_values(Rank states);

}  // namespace tilebase

// What a plan needs, and whether the machine has it.
#pragma once

#include <filesystem>

#include "gen/job/peers.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase {

Encoding default_encoding(const Puzzle& puzzle);

// Fills in the rest of a plan from its puzzle, encoding, pattern and split.
TablePlan with_figures(TablePlan table);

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

// For a whole puzzle. Throws InputError if it has too many states to number.
Traffic traffic_needed(const TablePlan& table);

// The least that any of the peers has, who must all ask. With no folder, the disk is no limit.
Resources resources_available(const std::filesystem::path& folder, const Peers& peers = no_peers);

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

// What a plan needs, and whether the machine has it.
#pragma once

#include <filesystem>

#include "gen/job/peers.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase {

Encoding default_encoding(Shape shape);

// Fills in the rest of a plan from its puzzle, encoding, pattern and split.
TablePlan with_figures(TablePlan table);

constexpr bool fits(Resources needed, Resources available) {
  return needed.memory <= available.memory && needed.disk <= available.disk;
}

// The least that any of the peers has, who must all ask. With no folder, the disk is no limit.
Resources resources_available(const std::filesystem::path& folder, const Peers& peers = no_peers);

// Throws SystemError, with the figures and what would fit, unless the plan does.
void require_room(const TablePlan& table, Resources available);

}  // namespace tilebase

// What --plan prints.
#pragma once

#include <optional>
#include <string>

#include "gen/plan/plan.hpp"

namespace tilebase::cli {

// With no layout, the plan is for the counts alone. Throws InputError for a board that no number of
// ranks can sweep.
std::string format_plan(const Board& goal, Rules rules, std::optional<Encoding> layout, Split split,
                        bool json);

}  // namespace tilebase::cli

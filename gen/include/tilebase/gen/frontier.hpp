// The first depths of a puzzle that is too large to sweep whole.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "tilebase/gen/distribution.hpp"

namespace tilebase {

struct FrontierOptions {
  int max_depth = 0;
  std::optional<std::uint64_t> memory{};  // in bytes; by default, what the machine has available
  std::filesystem::path scratch{};        // the folder for the rest; by default the table folder
  bool uses_symmetry = true;              // without it the counts are the same, and take longer
  JobOptions job{};
};

// The states at each depth up to max_depth, for any goal and rules, by a frontier search in this
// process. The result is_cut unless it has every state. It leaves no scratch file, however it ends.
//
// Throws InputError, Interrupted, or SystemError: with Code::no_room as soon as the first depths
// show that the rest would fit neither memory nor disk.
Distribution count_to_depth(const Board& goal, Rules rules, const FrontierOptions& options);

}  // namespace tilebase

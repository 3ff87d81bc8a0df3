// A checkpoint has no mark in it that says what it is, so it is known by its name.
#pragma once

#include <filesystem>

#include "tilebase/lookup/error.hpp"

namespace tilebase {

inline constexpr const char* checkpoint_ending = ".checkpoint";
inline constexpr const char* scratch_ending = ".scratch";  // the checkpoint of a sweep on disk

// For any other file that is to be written. It would destroy a checkpoint, or be removed as one.
inline void require_no_checkpoint(const std::filesystem::path& target) {
  std::error_code absent;
  const auto is_taken = [](const std::filesystem::path& path) {
    return path.extension() == checkpoint_ending || path.extension() == scratch_ending;
  };
  if (!is_taken(target) && !is_taken(std::filesystem::canonical(target, absent))) return;
  throw InputError({target.string() + " is the name of a checkpoint", "choose another ending"});
}

}  // namespace tilebase

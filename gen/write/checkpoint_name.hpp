// A checkpoint has no mark in it that says what it is, so it is known by its name.
#pragma once

#include <filesystem>

#include "tilebase/lookup/error.hpp"

namespace tilebase {

inline constexpr const char* checkpoint_ending = ".checkpoint";

// For any other file that is to be written. It would destroy a checkpoint, or be removed as one.
inline void require_no_checkpoint(const std::filesystem::path& target) {
  std::error_code absent;
  if (target.extension() != checkpoint_ending &&
      std::filesystem::canonical(target, absent).extension() != checkpoint_ending) {
    return;
  }
  throw InputError({target.string() + " is the name of a checkpoint", "choose another ending"});
}

}  // namespace tilebase

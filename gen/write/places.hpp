// The files of one table or count. Naming them touches no disk.
#pragma once

#include <filesystem>

#include "gen/plan/plan.hpp"

namespace tilebase {

struct Places {
  // Throws InputError if a table has no folder.
  Places(const TablePlan& plan, const GenerateOptions& options);

  // What this machine has for them. Every peer must ask.
  FreeRoom room(const Peers& peers) const;

  std::filesystem::path table;       // empty for counts
  std::filesystem::path checkpoint;  // empty if none is read or written
  std::filesystem::path scratch;
};

}  // namespace tilebase

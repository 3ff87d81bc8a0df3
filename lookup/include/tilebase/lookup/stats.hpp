// What a search did, in the same terms for every method.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tilebase {

// One round of a deepening search.
struct Iteration {
  double bound = 0;  // a whole number, unless the heuristic or its weight is not
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
};

// A node is expanded when its moves are tried, and generated when a move makes it.
struct SearchStats {
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  double seconds = 0;
  double estimate = 0;      // of the start
  std::string heuristic{};  // "linear-conflict", "patterns 1,2,3,4/5,6,7,8" or "table"
  std::vector<Iteration> iterations{};
};

}  // namespace tilebase

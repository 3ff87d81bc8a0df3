// Tests a heuristic on every state and every move. The result does not depend on the threads.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tilebase/gen/census.hpp"
#include "tilebase/lookup/search.hpp"

namespace tilebase {

// An excess up to this is rounding: in binary, 4.4 - 3.4 is more than 1.
inline constexpr double audit_tolerance = 1e-9;

// The counterexamples of each kind that an audit keeps.
inline constexpr std::size_t max_counterexamples = 10;

struct Overestimate {
  Board board;
  int distance = 0;
  double value = 0;
};

// A move across which the value falls by more than 1.
struct Inconsistency {
  Board board;
  int distance = 0;
  double value = 0;
  Move move;
  double next_value = 0;
};

// The heuristic over some states. An error is the distance less the value.
struct AuditFigures {
  std::uint64_t states = 0;
  std::uint64_t exact = 0;
  std::uint64_t overestimated = 0;
  std::uint64_t edges = 0;  // directed, and counted where they start
  std::uint64_t inconsistent = 0;
  double min_value = 0;
  double max_value = 0;
  double mean_value = 0;
  double mean_error = 0;
  double mean_absolute_error = 0;

  friend bool operator==(const AuditFigures&, const AuditFigures&) = default;
};

struct Audit {
  AuditFigures overall;
  std::vector<AuditFigures> by_depth;
  // The shallowest first, and equals in the order of their ranks.
  std::vector<Overestimate> overestimates;
  std::vector<Inconsistency> inconsistencies;
  std::string heuristic{};  // as SearchStats names it; empty for values or a function

  bool admissible() const { return overall.overestimated == 0; }
  bool consistent() const { return overall.inconsistent == 0; }
};

// All throw InputError past 12 cells; the last does so before any work. Pattern databases are found
// as by heuristic_for. The solver must be for the census's goal and rules.
Audit audit(const Census& census, Heuristic heuristic, Job& job);
Audit audit(const Census& census, const Solver& solver, Heuristic heuristic, Job& job);
Audit audit(const Board& goal, Rules rules, const Catalog& catalog, Heuristic heuristic, Job& job);

// `values` go by rank. Throws InputError unless there is a finite one for each state.
Audit audit(const Census& census, std::span<const double> values, Job& job);

// Gets boards as Numbering::tiles has them, and sets a value for each.
using BatchHeuristic = std::function<void(ByteView tiles, std::span<double> values)>;

// These two call `heuristic` for the states by rank, on the calling thread. They throw what that
// throws, InputError past 12 cells or for a value that is not finite, and SystemError unless there
// are 8 bytes of memory for each.
std::vector<double> values_of(const Numbering& numbering, const BatchHeuristic& heuristic, Job& job,
                              std::size_t at_once = block_states);
Audit audit(const Census& census, const std::function<double(const Board&)>& heuristic, Job& job);

}  // namespace tilebase

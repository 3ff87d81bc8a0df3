// How much each analysis takes on, and what it says past that.
#pragma once

#include <string>
#include <string_view>

#include "gen/plan/plan.hpp"
#include "lookup/puzzle/rank.hpp"

namespace tilebase {

struct CellLimit {
  int cells;
  std::string_view reason;

  constexpr bool allows(Shape shape) const { return shape.cells() <= cells; }

  // Why `work` is not done for a board past the limit.
  std::string excuse(std::string_view work, Shape shape) const;

  // Throws InputError with that excuse.
  void require(std::string_view work, Shape shape) const;
};

inline constexpr CellLimit counting_limit{max_ranked_cells, "needs a sweep of the whole puzzle"};
// The next size has 43 billion states.
inline constexpr CellLimit visiting_limit{12, "visits every state"};
inline constexpr CellLimit path_counting_limit{10, "keeps a count for every state"};
inline constexpr CellLimit embedding_limit{9, "holds the whole table"};

// Throws InputError if that is too many boards for one list. An export has them all.
void require_listable(std::uint64_t boards);

// An error whose remedy makes the whole table in `folder`. If that would not fit, the remedy is one
// that does work: for a compact table the count, if that fits, and otherwise a cluster's plan.
Message missing_table(std::string cause, const Board& goal, Rules rules, Encoding encoding,
                      const std::filesystem::path& folder, Resources available);

}  // namespace tilebase

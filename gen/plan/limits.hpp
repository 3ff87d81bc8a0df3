// How much each kind of work takes on, and what it says past that.
#pragma once

#include <string>
#include <string_view>

#include "lookup/puzzle/rank.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {

struct CellLimit {
  int cells;
  std::string_view reason;

  constexpr bool allows(Shape shape) const { return shape.cells() <= cells; }

  // Why `work` is not done for a board past the limit.
  std::string excuse(std::string_view work, Shape shape) const {
    return std::string(work) + " " + std::string(reason) + ", so the limit is " +
           counted(cells, "cell") + ", and " + to_string(shape) + " has " +
           std::to_string(shape.cells());
  }

  void require(std::string_view work, Shape shape) const {
    if (allows(shape)) return;
    throw InputError({excuse(work, shape), "choose a smaller board", {}, Code::past_limit});
  }
};

inline constexpr CellLimit counting_limit{max_ranked_cells, "needs a sweep of the whole puzzle"};
// The next size has 43 billion states.
inline constexpr CellLimit visiting_limit{12, "visits every state"};
inline constexpr CellLimit path_counting_limit{10, "keeps a count for every state"};
inline constexpr CellLimit embedding_limit{9, "holds the whole table"};

inline void require_listable(std::uint64_t boards) {
  constexpr std::uint64_t most = 5'000'000;
  if (boards <= most) return;
  const std::string cause =
      "that is " + with_commas(boards) + " boards, and the limit is " + with_commas(most);
  throw InputError({cause, "ask for fewer, or export them all", {}, Code::past_limit});
}

}  // namespace tilebase

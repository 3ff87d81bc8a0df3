#include "tilebase/lookup/tablebase.hpp"

#include <atomic>

#include "tests/support/catch.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {

TEST_CASE("a batch lists the starts that are out of reach, and answers the rest", "[tablebase]") {
  std::vector<Tile> reversed(49);
  for (int cell = 0; cell < 48; ++cell) reversed[cell] = static_cast<Tile>(48 - cell);
  const Board far({7, 7}, reversed);
  const std::vector<Board> starts{parse_board("867254301"), far, parse_board("213456780"),
                                  parse_board("0 2 3/1 = 5/4 6 7"), far};
  std::vector<int> found(starts.size());
  std::atomic<std::size_t> reports_of_all = 0;
  const std::vector<Unanswered> missing =
      Tablebase({.folder = {}})
          .distances(
              NamedGoal::standard, {.time_limit = 0.2}, [&](std::size_t at) { return starts[at]; },
              found, [&](std::size_t done) { reports_of_all += done == starts.size() ? 1 : 0; });
  CHECK(found == std::vector{31, out_of_reach_mark, unsolvable_mark, 4, out_of_reach_mark});
  REQUIRE(missing.size() == 2);
  CHECK((missing[0].index == 1 && missing[1].index == 4 && missing[1].lower_bound > 200));
  CHECK(reports_of_all == 1);
}

}  // namespace tilebase

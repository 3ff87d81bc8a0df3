// A beam search: at each depth it keeps the boards of least disorder, and no others.
//
// Left alone, a beam brings every tile near its home and then stalls. So it has a focus, which is
// the first of the goal's lines that is not in place, with those before it, and it draws the blank
// to the next tile there. While it makes no progress, those tiles count for more and more. If that
// fails it is stuck, and aims only to place one more tile. It then ceases to tell the other tiles
// apart, so that it soon runs out of idle moves, and it widens.
#pragma once

#include <cstdint>

#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/deadline.hpp"
#include "tilebase/lookup/stats.hpp"

namespace tilebase::beam {

struct Outcome {
  Path path;  // to the goal, or else to the best board that it reached
  bool is_solved = false;
  bool met_bound = false;  // it gave up because no board could finish in time
  bool kept_all = false;   // so a wider beam would do the same
  SearchStats counts;
};

// Looks for a path of at most so many moves, keeping about `width` boards at each depth. Unless the
// deadline passes, the outcome is the same on every machine. The start must be able to reach the
// goal.
Outcome search(const Board& start, const Board& goal, Rules rules, int width, int most_moves,
               const Deadline& deadline);

// The memory that it takes for each board of its width.
std::uint64_t bytes_a_board(Shape shape, Rules rules);

}  // namespace tilebase::beam

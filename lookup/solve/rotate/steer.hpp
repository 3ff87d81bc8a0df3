// One pass of the beam over a working board, from the start to the last few cells.
//
// Left alone, a beam brings every tile near its home and then stalls. Whenever it does, the next
// outer line is given more weight, until that line is in place and can be closed.
#pragma once

#include <cstdint>

#include "lookup/solve/rotate/working_board.hpp"
#include "tilebase/lookup/deadline.hpp"

namespace tilebase::rotation {

struct Pass {
  int width = 0;
  std::int64_t most_moves = 0;  // it gives up after so many
  int finish_cells = 0;         // it stops once no more than so many are open
};

// Leaves the working board on the best board that it reached, however it ends.
void steer(WorkingBoard& board, const Pass& pass, const Deadline& deadline);

}  // namespace tilebase::rotation

// For a goal with tiles that are alike: which of them goes to which cell.
//
// A working board needs a home for every tile, so each is given one of its kind at first. As a cell
// comes to be filled, the nearest tile of its kind takes that home in exchange for its own. The
// last such choice goes to whichever leaves the board solvable.
#pragma once

#include <map>
#include <vector>

#include "lookup/solve/rotate/working_board.hpp"

namespace tilebase::rotation {

class Matching {
 public:
  // `solved` is one of the goal's solved_boards, which the start must be able to reach.
  Matching(const Board& start, const Board& solved, Rules rules);

  Matching(const Matching&) = delete;
  Matching& operator=(const Matching&) = delete;

  WorkingBoard& board() { return board_; }

  // Settles which tile has that home. Once is enough; again does nothing.
  void settle(int home);

 private:
  Matching(const Board& numbered, const Board& in_order, const Board& solved, Rules rules);

  // Of those whose home is of that one's kind, and not settled.
  int nearest_tile(int home);

  struct Kind {
    std::vector<Cell> homes;  // those not settled, and some that are
    int unsettled = 0;
  };

  WorkingBoard board_;
  bool is_solvable_;
  std::map<Tile, Kind> kinds_;
  std::vector<Kind*> kind_of_;  // by home; null once it is settled
  int choices_left_ = 0;
};

}  // namespace tilebase::rotation

// Puts tiles home one at a time, as people do: the blank circles a tile to move it a step.
#pragma once

#include <vector>

#include "lookup/solve/rotate/matching.hpp"

namespace tilebase::rotation {

class Placer {
 public:
  // The matching, if there is one, must be the board's.
  explicit Placer(WorkingBoard& board, Matching* matching = nullptr)
      : board_(board), matching_(matching), toward_(board.size()) {}

  // Places and closes lines until no more than so many cells are open, which must be 4 or more.
  void shrink_to(int cells);

 private:
  void settle(int home) {
    if (matching_ != nullptr) matching_->settle(home);
  }
  void place(const Line& line);  // and leaves it open
  void place_last_two(const Line& line);
  void bring(int tile, int target);
  void move_blank(int target);
  void detour(int target);

  WorkingBoard& board_;
  Matching* matching_;
  std::vector<Cell> toward_;  // within a detour, each reached cell's next; otherwise 0
  std::vector<Cell> reached_;
};

}  // namespace tilebase::rotation

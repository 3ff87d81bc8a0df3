// A beam search on one working board: the most promising boards at each depth, and no others.
//
// The boards are never stored. The beam is one walk of the blank that passes through each of them,
// so a board costs the same time and memory at 100x100 as at 4x4.
#pragma once

#include <cstdint>
#include <vector>

#include "lookup/solve/rotate/disorder.hpp"

namespace tilebase::rotation {

class Beam {
 public:
  // Starts from the working board as it stands, and keeps about `width` boards.
  Beam(WorkingBoard& board, int width);

  // Goes one move deeper. `pressure` is how much the working board's next line counts beyond the
  // rest. Returns false, and stays as it was, if there is no new board.
  bool advance(int pressure);

  const Disorder& best() const { return nodes_[best_].disorder; }

  // How many tiles from the start of the next line were home on the best board, a move ago.
  int placed() const { return placed_; }

  // Puts the working board on the best board. Otherwise it is on any of them.
  void show_best() { walk_to(nodes_[best_].stop); }

  // Closes the next line, which the best board must have in place, and drops the boards that do
  // not.
  void close_line();

  // Drops every board, and starts again from the working board, whose tiles others may have moved.
  void restart();

 private:
  struct Node {
    std::uint64_t hash = 0;
    Disorder disorder;
    std::int32_t stop = 0;  // where in the walk it is; for a child, where its parent is
    Cell blank = 0;
    Cell step = 0;  // the last one
  };

  void walk_to(int stop);
  void expand(const Node& parent, int pressure, int target);
  void count_placed();
  std::int64_t cutoff();
  bool keep_children(std::int64_t limit);
  bool is_new(std::uint64_t hash);

  WorkingBoard& board_;
  int width_;
  DisorderMeter meter_;
  std::vector<std::uint64_t> codes_;  // random, by cell
  std::vector<std::uint32_t> seen_;   // recent hashes; a newer one takes an older one's slot
  std::vector<Cell> walk_;
  std::vector<Cell> next_walk_;
  int stop_ = 0;             // where in the walk the working board is
  std::vector<Node> nodes_;  // in the order of the walk
  std::size_t best_ = 0;
  int placed_ = 0;
  std::vector<Node> children_;
  std::vector<std::int64_t> scores_;  // by child
  std::vector<std::int64_t> sample_;
};

}  // namespace tilebase::rotation

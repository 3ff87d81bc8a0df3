// The boards that a beam has at one depth, and how it makes those of the next.
#pragma once

#include <cstdint>
#include <vector>

#include "lookup/solve/beam/disorder.hpp"
#include "lookup/solve/beam/trails.hpp"
#include "tilebase/lookup/deadline.hpp"
#include "tilebase/lookup/stats.hpp"

namespace tilebase::beam {

class Layer {
 public:
  struct Node {
    std::uint64_t hash = 0;
    std::int64_t disorder = 0;
    std::int32_t steps = 0;        // from home, of all the tiles
    std::int32_t focus_steps = 0;  // of those in the focus
    Trails::Trail trail = Trails::empty;
    std::uint16_t blank = 0;
    std::uint8_t wasted = 0;  // a bit for each direction that is not worth trying next
  };

  // What counts beyond the disorder.
  struct Aim {
    int pressure = 0;  // for each step in the focus
    int pull = 0;      // for each step from the blank to the target
    Kind target = 0;   // or, if it is nobody, to its own home
  };

  // It starts with one board, and adds its work to the counts.
  Layer(const Disorder& disorder, const Board& start, SearchStats& counts);

  const Node& best() const { return nodes_[best_]; }
  const Kind* best_board() const { return board_of(best_); }
  Path best_path() const { return trails_.path(best().trail); }
  bool is_solved() const { return is_solved(best().steps, best().blank); }

  bool met_bound() const { return met_bound_; }  // in the last advance
  bool kept_all() const { return kept_all_; }    // in every one

  // Puts a kind in the focus, where each of its steps counts as so many. That takes effect at
  // `refocus`, after which boards that differ only outside the focus may be taken for one.
  void weigh(Kind kind, int weight) {
    in_focus_[kind] = static_cast<std::uint8_t>(kind != disorder_.nobody() ? weight : 0);
  }
  void refocus(bool sees_only_focus);

  // Goes one move deeper, to boards that could finish in `budget` more. Returns false, and stays as
  // it was, if there is no new one or the deadline passes.
  bool advance(int width, Aim aim, int budget, const Deadline& deadline);

 private:
  // A move, and what its last tile does. A longer slide comes just after the one that it extends.
  struct Step {
    std::uint16_t from;
    std::uint16_t to;
    Move move;
    std::uint8_t axis;  // 0 if the tile changes its row, and 1 its column
    std::uint8_t wasted;
  };

  struct Child {
    std::uint32_t parent;
    std::uint32_t step;
    std::int32_t disorder;  // these two are changes, by the step's tile alone
    std::int16_t steps;
    Kind kind;
  };

  const Kind* board_of(std::size_t node) const { return &boards_[node * cells_]; }
  bool is_solved(int steps, int blank) const {
    return steps == 0 && (blank == disorder_.goal().blank() || disorder_.goal().blank_is_free());
  }

  int cell_of(Kind kind, const Kind* board) const;
  void expand(std::size_t begin, std::size_t end, Aim aim, int most_steps);
  std::int64_t cutoff(int width);
  void choose(std::int64_t limit);
  void make_boards();

  const Disorder& disorder_;
  int cells_;
  SearchStats& counts_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> first_step_;  // by the blank's cell
  std::uint32_t most_moves_ = 0;           // from any

  std::vector<Node> nodes_;
  std::vector<Kind> boards_;  // by node and cell
  std::size_t best_ = 0;
  Trails trails_;
  bool met_bound_ = false;
  bool kept_all_ = true;

  std::vector<std::uint8_t> in_focus_;  // by kind
  std::vector<std::uint64_t> codes_;    // by kind
  std::vector<std::uint64_t> cell_codes_;
  std::uint64_t salt_ = 0;
  std::vector<std::uint32_t> seen_;  // recent hashes; a newer one takes an older one's slot

  std::size_t made_ = 0;
  std::vector<Child> children_;     // the first `made_` are this depth's
  std::vector<std::int64_t> keys_;  // by child: its score, and below that a tie-break
  std::vector<std::uint32_t> chosen_;
  std::vector<std::uint32_t> flags_;
  std::vector<std::int64_t> sample_;
  std::vector<Node> next_nodes_;
  std::vector<Kind> next_boards_;
};

}  // namespace tilebase::beam

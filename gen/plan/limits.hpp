// How much each kind of work takes on, and what it says past that.
#pragma once

#include <string>
#include <string_view>

#include "lookup/puzzle/class_rank.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {

// An ordinary goal is measured by its cells, and any other by the entries of its table.
struct SizeLimit {
  int cells;
  double entries;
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

  bool allows(const Board& goal, Rules rules) const {
    const Puzzle puzzle = puzzle_for(goal, rules);
    if (puzzle.is_ordinary()) return allows(puzzle.shape);
    const Extent extent(puzzle);
    return extent.is_ranked() && extent.entries <= entries;
  }

  std::string excuse(std::string_view work, const Board& goal, Rules rules) const {
    const Puzzle puzzle = puzzle_for(goal, rules);
    const Shape shape = MovablePart(goal, rules).goal.shape();
    if (puzzle.is_ordinary()) return excuse(work, shape);
    if (shape.cells() > max_class_cells)
      return SizeLimit{max_class_cells, 0, reason}.excuse(work, shape);
    const Extent extent(puzzle);
    const bool has_many_frames = extent.entries <= entries && extent.frames > max_frames;
    return std::string(work) + " " + std::string(reason) + ", so the limit is " +
           (has_many_frames
                ? "a million arrangements outside the largest room, and this goal has " +
                      in_figures(extent.frames)
                : "a table of " + in_figures(entries) + " entries, and this goal's has " +
                      in_figures(extent.entries));
  }

  void require(std::string_view work, const Board& goal, Rules rules) const {
    if (allows(goal, rules)) return;
    throw InputError({excuse(work, goal, rules),
                      goal.is_ordinary() ? "choose a smaller board"
                                         : "choose a smaller board, or name fewer tiles",
                      {},
                      Code::past_limit});
  }
};

inline constexpr SizeLimit counting_limit{max_ranked_cells, 1e15 - 1,
                                          "needs a sweep of the whole puzzle"};
// The next size has 43 billion states. The 4x4 fringe has 519 million.
inline constexpr SizeLimit visiting_limit{12, 600e6, "visits every state"};
// Past this, a sample is quicker to draw than to pick from a sweep.
inline constexpr SizeLimit picking_limit{12, 50e6, "sweeps the whole puzzle"};
inline constexpr SizeLimit path_counting_limit{10, 6e6, "keeps a count for every state"};
inline constexpr SizeLimit embedding_limit{9, 0, "holds the whole table"};

inline void require_listable(std::uint64_t boards) {
  constexpr std::uint64_t most = 5'000'000;
  if (boards <= most) return;
  const std::string cause =
      "that is " + with_commas(boards) + " boards, and the limit is " + with_commas(most);
  throw InputError({cause, "ask for fewer, or export them all", {}, Code::past_limit});
}

}  // namespace tilebase

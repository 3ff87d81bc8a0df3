// One round of IDA*: a depth-first walk of all paths that could reach the goal in `bound` moves.
//
// Every thread walks the top of the tree, and takes tickets for the branches below it. The lowest
// ticket with a path wins, so the result does not depend on the threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "lookup/os/lock_free.hpp"
#include "lookup/solve/ida/move_filter.hpp"
#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/deadline.hpp"

namespace tilebase::ida {

// Some of a heuristic's ways to look at a board, in the order in which to try them. Each gives an
// estimate, and the greatest counts.
using Views = std::vector<int>;
inline constexpr int most_views_at_once = 4;

struct Round {
  // The greatest estimate that a node at that depth may have.
  int budget(int depth) const {
    const int left = bound - depth;
    return left - std::max(0, left - trusted) / moves_a_margin;
  }

  // Beyond the last few dozen moves, an estimate falls short by about one move in so many.
  static constexpr int moves_a_margin = 5;

  const Board& start;
  int bound;
  int split;  // the depth of the branches, from 1 to `bound`
  const MoveFilter& filter;
  const Deadline& deadline;
  std::uint64_t most_generated = UINT64_MAX;  // by one thread
  Views views{};                              // none: the usual ones
  // A weighted round asks for a margin where more moves than this are left, and so may miss a path.
  int trusted = bound;
  std::atomic<std::uint64_t> tickets = 0;
  std::atomic<std::uint64_t> winner = UINT64_MAX;
  std::atomic<bool> cut_short = false;
  std::atomic<std::uint64_t> expanded = 0;
  std::atomic<std::uint64_t> generated = 0;
  std::mutex mutex{};  // for changing the winner or the failure
  std::exception_ptr failure{};
};

// One thread's part in a round: the branches whose tickets it draws.
class Turn {
 public:
  explicit Turn(Round& round) : round_(round), ticket_(round.tickets++) {}
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    round_.expanded += expanded_;
    round_.generated += generated_;
  }

  const Round& round() const { return round_; }
  std::uint64_t ticket() const { return ticket_; }

  // Ends the round, which then throws the exception that is being handled.
  void fail() {
    const std::lock_guard lock(round_.mutex);
    round_.failure = std::current_exception();
    round_.cut_short = true;
  }

  // To be asked of each branch, in order.
  bool takes_branch() {
    if (branches_ > ticket_) ticket_ = round_.tickets++;
    return branches_++ == ticket_;
  }

  // Work above the branches is done by every thread, and counted by one.
  void count(bool is_in_branch, int expanded, int generated) {
    if (!is_in_branch && !is_first_) return;
    expanded_ += expanded;
    generated_ += generated;
  }

  // To be asked often, with the states generated since.
  bool is_over(int generated) {
    if ((until_look_ -= generated) > 0) return false;
    if (generated_ > round_.most_generated || round_.deadline.has_passed()) round_.cut_short = true;
    if (round_.cut_short || round_.winner < ticket_) return true;
    until_look_ = between_looks;
    return false;
  }

 private:
  static constexpr int between_looks = 4096;

  Round& round_;
  std::uint64_t ticket_;
  bool is_first_ = ticket_ == 0;
  std::uint64_t branches_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
  int until_look_ = between_looks;
};

// A way to estimate distances to one goal, and the walk that suits it. Safe to use from many
// threads.
class Heuristic {
 public:
  Heuristic(const Board& goal, Rules rules)
      : blank_home_(goal.blank()),
        has_parity_(rules == Rules::single && !goal.blank_is_free()),
        has_walls_(goal.has_walls()) {}
  Heuristic(const Heuristic&) = delete;
  Heuristic& operator=(const Heuristic&) = delete;
  virtual ~Heuristic() = default;

  // Never too high, and 0 only at the goal.
  virtual int estimate(const Board& board) const = 0;

  // How many there are to choose from, if there is a choice.
  virtual int views() const { return 0; }

  // Under single rules, a path's length is even or odd as the blank's way home is. Nothing where
  // the rules or a free blank leave that open.
  std::optional<int> parity_of(const Board& start) const {
    if (!has_parity_) return std::nullopt;
    const Shape shape = start.shape();
    return (shape.row_of(start.blank()) + shape.col_of(start.blank()) + shape.row_of(blank_home_) +
            shape.col_of(blank_home_)) %
           2;
  }

  // The first path in this turn's branches. No path may be shorter than the bound.
  virtual std::optional<Path> walk(Turn& turn) const = 0;

  // Made at its first use. The order must be the heuristic's own.
  const MoveFilter& filter(const MoveOrder& order, int depth) const {
    if (has_walls_) depth = 2;  // a wall may block the replacement of anything but a step and back
    return filters_
        .find_or_add([&](const auto& known) { return known.first == depth; },
                     [&] { return std::pair(depth, MoveFilter(order, depth)); })
        .second;
  }

  mutable UseCount rounds_running;

 private:
  int blank_home_;
  bool has_parity_;
  bool has_walls_;
  mutable GrowingList<std::pair<int, MoveFilter>> filters_;  // by depth
};

}  // namespace tilebase::ida

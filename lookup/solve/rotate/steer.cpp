#include "lookup/solve/rotate/steer.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <random>
#include <utility>
#include <vector>

#include "lookup/solve/rotate/disorder.hpp"
#include "lookup/solve/rotate/placer.hpp"

namespace tilebase::rotation {
namespace {

constexpr int patience = 5;  // moves with no new record, before the pressure rises
constexpr int least_pressure = 2;
constexpr int most_pressure = 2000;  // beyond this the beam is stuck, and tiles are rotated home
constexpr double pressure_growth = 1.5;
constexpr double pressure_kept = 0.5;  // from one line to the next

// A beam search on one working board: the most promising boards at each depth, and no others.
//
// The boards are never stored. The beam is one walk of the blank that passes through each of them,
// so a board costs the same time and memory at 100x100 as at 4x4.
class Beam {
 public:
  // Starts from the working board as it stands, and keeps about `width` boards.
  Beam(WorkingBoard& board, int width)
      : board_(board),
        width_(width),
        meter_(board),
        codes_(board.size()),
        seen_(std::bit_ceil(static_cast<std::size_t>(remembered_depths) * width + 1024)) {
    std::generate(codes_.begin(), codes_.end(), std::mt19937_64());
    restart();
  }

  // Goes one move deeper. `pressure` is how much the working board's next line counts beyond the
  // rest. Returns false, and stays as it was, if there is no new board.
  bool advance(int pressure) {
    children_.clear();
    scores_.clear();
    const int target = board_.next_line()[placed_];
    for (const Node& node : nodes_) {
      walk_to(node.stop);
      if (&node == &nodes_[best_]) count_placed();
      expand(node, pressure, target);
    }
    return keep_children(cutoff());
  }

  const Disorder& best() const { return nodes_[best_].disorder; }

  // How many tiles from the start of the next line were home on the best board, a move ago.
  int placed() const { return placed_; }

  // Puts the working board on the best board. Otherwise it is on any of them.
  void show_best() { walk_to(nodes_[best_].stop); }

  // Closes the next line, which the best board must have in place, and drops the boards that do
  // not.
  void close_line() {
    const std::uint64_t best = nodes_[best_].hash;
    std::erase_if(nodes_, [](const Node& node) { return node.disorder.line != 0; });
    board_.close_next_line();
    meter_.watch_next_line();
    for (std::size_t index = nodes_.size(); index-- > 0;) {
      walk_to(nodes_[index].stop);
      nodes_[index].disorder.line = meter_.measure_line();
      if (nodes_[index].hash != best) continue;
      best_ = index;
      count_placed();
    }
  }

  // Drops every board, and starts again from the working board, whose tiles others may have moved.
  void restart() {
    const auto blank = static_cast<Cell>(board_.blank());
    // Hashes count from here, so a fresh start sets them apart from all that were seen.
    const std::uint64_t hash = nodes_.empty() ? 0 : nodes_.front().hash * codes_.front() + 1;
    nodes_.assign(1, {hash, meter_.measure(), 0, blank, 0});
    walk_.assign(1, blank);
    stop_ = 0;
    best_ = 0;
    count_placed();
  }

 private:
  static constexpr int remembered_depths = 16;

  struct Node {
    std::uint64_t hash = 0;
    Disorder disorder;
    std::int32_t stop = 0;  // where in the walk it is; for a child, where its parent is
    Cell blank = 0;
    Cell step = 0;  // the last one
  };

  void walk_to(int stop) {
    while (stop_ < stop) board_.step_to(walk_[++stop_]);
    while (stop_ > stop) board_.step_to(walk_[--stop_]);
  }

  void expand(const Node& parent, int pressure, int target) {
    const bool multi = board_.rules() == Rules::multi;
    for (const int step : board_.steps()) {
      if (step == -parent.step || (multi && step == parent.step)) continue;
      Node child = parent;
      child.step = static_cast<Cell>(step);
      int target_cell = board_.cell_of(target);
      for (int cell = parent.blank + step; board_.is_open(cell); cell += step) {
        const int tile = board_.tile_at(cell);
        child.disorder = meter_.after(child.disorder, cell, child.blank);
        child.hash += std::rotl(codes_[tile], 32) * (codes_[child.blank] - codes_[cell]);
        if (tile == target) target_cell = child.blank;
        child.blank = static_cast<Cell>(cell);
        const std::int64_t urgent = child.disorder.line + board_.distance(cell, target_cell);
        const std::int64_t score =
            child.disorder.whole == 0 ? 0 : child.disorder.whole + pressure * urgent;
        // The hash breaks ties, which the order of the walk would give to close relatives.
        scores_.push_back(score << 16 | static_cast<std::int64_t>(child.hash >> 48));
        children_.push_back(child);
        if (!multi) break;
      }
    }
  }

  void count_placed() {
    const Line line = board_.next_line();
    placed_ = 0;
    while (placed_ < line.length - 1 && board_.is_home(line[placed_])) ++placed_;
  }

  // The score that about `width_` children reach, judged from a sample.
  std::int64_t cutoff() {
    if (std::ssize(scores_) <= width_) return std::numeric_limits<std::int64_t>::max();
    const std::size_t every = (width_ / 256) | 1;
    sample_.clear();
    for (std::size_t index = 0; index < scores_.size(); index += every) {
      sample_.push_back(scores_[index]);
    }
    const auto last = sample_.begin() + static_cast<std::ptrdiff_t>((width_ - 1) / every);
    std::nth_element(sample_.begin(), last, sample_.end());
    return *last;
  }

  // The working board is at the far end of the walk, so the next one runs back along it. It turns
  // aside for each child that is kept, and leaves out every branch that has none.
  bool keep_children(std::int64_t limit) {
    std::size_t kept = 0;
    std::size_t best = 0;
    for (std::size_t index = 0; index < children_.size(); ++index) {
      if (scores_[index] > limit || !is_new(children_[index].hash)) continue;
      scores_[kept] = scores_[index];
      children_[kept] = children_[index];
      if (scores_[kept] < scores_[best]) best = kept;
      ++kept;
    }
    if (kept == 0) return false;
    best_ = kept - 1 - best;
    nodes_.assign(children_.rend() - static_cast<std::ptrdiff_t>(kept), children_.rend());

    next_walk_.assign(1, walk_[stop_]);
    std::size_t fixed = 1;
    const auto go = [&](int cell) {
      if (next_walk_.size() > fixed && next_walk_.end()[-2] == cell) {
        next_walk_.pop_back();
      } else {
        next_walk_.push_back(static_cast<Cell>(cell));
      }
    };
    for (Node& node : nodes_) {
      while (stop_ > node.stop) go(walk_[--stop_]);
      while (next_walk_.back() != node.blank) go(next_walk_.back() + node.step);
      fixed = next_walk_.size();
      node.stop = static_cast<std::int32_t>(fixed - 1);
      while (next_walk_.back() != walk_[stop_]) go(next_walk_.back() - node.step);
    }
    walk_.swap(next_walk_);
    stop_ = 0;
    return true;
  }

  bool is_new(std::uint64_t hash) {
    std::uint32_t& slot = seen_[(hash >> 24) & (seen_.size() - 1)];
    const auto mark = static_cast<std::uint32_t>(hash);
    return std::exchange(slot, mark) != mark;
  }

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

}  // namespace

void steer(WorkingBoard& board, const Pass& pass, const Deadline& deadline) {
  Beam beam(board, pass.width);
  Placer placer(board);
  int pressure = least_pressure;
  int idle = 0;
  Disorder record = beam.best();
  const auto press = [&](double wanted) {
    pressure = std::max(least_pressure, static_cast<int>(wanted));
    record = beam.best();
    idle = 0;
  };
  for (std::int64_t moves = 0; moves < pass.most_moves && beam.best().whole != 0 &&
                               board.open_shape().cells() > pass.finish_cells &&
                               !deadline.has_passed();) {
    if (beam.best().line == 0) {
      beam.close_line();
      press(pressure * pressure_kept);
      continue;
    }
    ++moves;
    if (pressure > most_pressure || !beam.advance(pressure)) {
      beam.show_best();
      placer.place(beam.placed() + 1);
      beam.restart();
      press(0);
    } else if (beam.best().under(pressure) < record.under(pressure)) {
      press(pressure);
    } else if (++idle > patience) {
      press(pressure * pressure_growth);
    }
  }
  beam.show_best();
}

}  // namespace tilebase::rotation

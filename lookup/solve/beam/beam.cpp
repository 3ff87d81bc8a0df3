#include "lookup/solve/beam/beam.hpp"

#include <algorithm>
#include <utility>

#include "lookup/solve/beam/layer.hpp"
#include "lookup/solve/beam/lines.hpp"

namespace tilebase::beam {
namespace {

constexpr int patience = 6;  // moves with no progress, before the pressure rises
constexpr int patience_when_stuck = 30;
constexpr int relief = 5;                // what the pressure is divided by at a new line
constexpr int stuck_pressure = 400'000;  // which outweighs any change of disorder
constexpr int moves_a_step = 4;          // that the blank makes to move a tile
constexpr int most_widenings = 8;
constexpr int least_width_when_stuck = 32;

// Decides, from the best board of each depth, what the layer aims at next.
class Steering {
 public:
  Steering(const Disorder& disorder, Layer& layer)
      : disorder_(disorder), tuning_(disorder.tuning()), layer_(layer) {
    for (const std::vector<int>& line : lines_of(disorder.goal(), disorder.rules())) {
      const std::size_t begin = homes_.size();
      for (const int cell : line) {
        if (disorder.kind_at_home(cell) != disorder.nobody()) homes_.push_back({cell, begin});
      }
    }
    placed_ = count_placed();
    refocus(0);
  }

  Layer::Aim aim() const {
    if (placed_ == homes_.size()) return {pressure_, pressure_, disorder_.nobody()};
    const int pull = tuning_.least_pull + (pressure_ - tuning_.least_pressure) * tuning_.pull / 10;
    return {pressure_, is_stuck_ ? pressure_ / moves_a_step : pull,
            kind_of(is_home(placed_) ? count_placed() : placed_)};
  }

  int least_width() const { return is_stuck_ ? least_width_when_stuck << widenings_ : 0; }

  // After each attempt to advance. False if it is time to give up.
  bool review(bool has_moved) {
    const Layer::Node& best = layer_.best();
    if (placed_ < homes_.size() && is_home(placed_)) note_placed(count_placed());
    if (has_moved && standing(best) + tuning_.least_gain < standing(record_)) {
      press(pressure_);
    } else if (has_moved && ++idle_ <= (is_stuck_ ? patience_when_stuck : patience)) {
      return true;
    } else if (has_moved && pressure_ < tuning_.most_pressure) {
      press(pressure_ + pressure_ / 2);
    } else if (has_moved && is_stuck_) {
      ++widenings_;
      idle_ = 0;
    } else {
      widenings_ += is_stuck_ ? 1 : 0;
      if (!is_stuck_) stuck_at_ = std::exchange(placed_, count_placed());
      is_stuck_ = true;
      refocus(stuck_pressure);
    }
    return widenings_ <= most_widenings;
  }

 private:
  struct Home {
    int cell;
    std::size_t line;  // where its line begins among the homes
  };

  Kind kind_of(std::size_t home) const { return disorder_.kind_at_home(homes_[home].cell); }
  bool is_home(std::size_t home) const {
    return layer_.best_board()[homes_[home].cell] == kind_of(home);
  }
  std::size_t line_of(std::size_t home) const {
    return home < homes_.size() ? homes_[home].line : home;
  }

  std::size_t count_placed() const {
    std::size_t placed = 0;
    while (placed < homes_.size() && is_home(placed)) ++placed;
    return placed;
  }

  void note_placed(std::size_t placed) {
    if (placed <= placed_) return;
    const bool has_new_focus = is_stuck_ || line_of(placed) != line_of(placed_);
    placed_ = placed;
    is_stuck_ &= placed <= stuck_at_;
    widenings_ = 0;
    if (has_new_focus)
      refocus(is_stuck_ ? stuck_pressure : std::min(pressure_, tuning_.most_pressure) / relief);
  }

  std::int64_t standing(const Layer::Node& node) const {
    return node.disorder + std::int64_t{pressure_} * node.focus_steps;
  }

  void refocus(int pressure) {
    const std::size_t line = line_of(placed_);
    for (std::size_t home = homes_.size(); home-- > 0;) {
      layer_.weigh(kind_of(home), is_stuck_              ? (home <= placed_ ? 1 : 0)
                                  : line_of(home) < line ? tuning_.finished_line
                                                         : (line_of(home) == line ? 1 : 0));
    }
    layer_.refocus(is_stuck_);
    press(pressure);
  }

  void press(int pressure) {
    pressure_ = std::max(pressure, tuning_.least_pressure);
    record_ = layer_.best();
    idle_ = 0;
  }

  const Disorder& disorder_;
  const Tuning& tuning_;
  Layer& layer_;
  std::vector<Home> homes_;  // of the tiles that count, line by line
  std::size_t placed_ = 0;   // the most, from the first, that a best board has had in place
  int pressure_ = 0;
  Layer::Node record_;
  int idle_ = 0;
  bool is_stuck_ = false;
  std::size_t stuck_at_ = 0;  // it stays so until it has placed more
  int widenings_ = 0;
};

}  // namespace

Outcome search(const Board& start, const Board& goal, Rules rules, int width, int most_moves,
               const Deadline& deadline) {
  Outcome outcome;
  const Disorder disorder(start, goal, rules);
  Layer layer(disorder, start, outcome.counts);
  Steering steering(disorder, layer);
  for (int left = most_moves; left > 0 && !layer.is_solved();) {
    const bool has_moved =
        layer.advance(std::max(width, steering.least_width()), steering.aim(), left - 1, deadline);
    left -= has_moved ? 1 : 0;
    if (!has_moved && (layer.met_bound() || deadline.has_passed())) break;
    if (!steering.review(has_moved)) break;
  }
  outcome.path = layer.best_path();
  outcome.is_solved = layer.is_solved();
  outcome.met_bound = layer.met_bound();
  outcome.kept_all = layer.kept_all() && !deadline.has_passed();
  return outcome;
}

// Two boards and their nodes, hashes and trails; and their children.
std::uint64_t bytes_a_board(Shape shape, Rules rules) {
  const int children = rules == Rules::single     ? 3
                       : rules == Rules::diagonal ? 7
                                                  : shape.tall().rows;
  return 5 * shape.cells() + 550 + 32 * children;
}

}  // namespace tilebase::beam

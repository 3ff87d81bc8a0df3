// The beam's constants. They were fitted to random boards, by stochastic descent on path length.
#pragma once

#include <algorithm>
#include <initializer_list>

namespace tilebase::beam {

struct Tuning {
  // A tile's cost is 16 for each step from home, but less for the first: a tile that is home is
  // often in the way.
  int first_step;
  int square;      // in tenths, for the square of its distance
  int conflict;    // for each tile that it must pass
  int far_weight;  // what the farthest home adds to a tile's weight, which is otherwise 24
  // The rest are not multiplied by a weight.
  int least_pressure;  // for each step of a tile in the focus
  int most_pressure;
  int finished_line;  // how many times more that is in the lines before the last
  int least_pull;     // for each step from the blank to the next tile of the line
  int pull;           // in tenths, what the pull gains with the pressure
  int least_gain;     // that counts as progress
};

// Where tiles are near their homes, it is best to bring them all at once, and where they are far,
// line by line. In between, it is a blend.
inline Tuning tuning_for(double mean_steps) {
  constexpr Tuning all_at_once{8, 60, 30, 20, 140, 10000, 1, 300, 10, 200};
  constexpr Tuning line_by_line{8, 26, 17, 32, 540, 6000, 100, 1150, 23, 430};
  constexpr double near = 5;  // about 7x7
  constexpr double far = 11;  // and 16x16
  const int share = std::clamp(static_cast<int>(64 * (mean_steps - near) / (far - near)), 0, 64);
  Tuning tuning{};
  for (int Tuning::*field :
       {&Tuning::first_step, &Tuning::square, &Tuning::conflict, &Tuning::far_weight,
        &Tuning::least_pressure, &Tuning::most_pressure, &Tuning::finished_line,
        &Tuning::least_pull, &Tuning::pull, &Tuning::least_gain}) {
    tuning.*field = (all_at_once.*field * (64 - share) + line_by_line.*field * share) / 64;
  }
  return tuning;
}

}  // namespace tilebase::beam

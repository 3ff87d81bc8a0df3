#include "lookup/solve/rotate/steer.hpp"

#include <algorithm>

#include "lookup/solve/rotate/beam.hpp"
#include "lookup/solve/rotate/placer.hpp"

namespace tilebase::rotation {
namespace {

constexpr int patience = 5;  // moves with no new record, before the pressure rises
constexpr int least_pressure = 2;
constexpr int most_pressure = 2000;  // beyond this the beam is stuck, and tiles are rotated home
constexpr double pressure_growth = 1.5;
constexpr double pressure_kept = 0.5;  // from one line to the next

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

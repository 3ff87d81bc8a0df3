// How many records the depths to come will have.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace tilebase::frontier {

// Extends the records of each depth to max_depth, or until they stop growing. It errs low, since a
// search is refused by it. The logarithm of the growth falls by the faster of two laws: that of a
// bell curve over all the states, and a power of the depth. That power is twice what the last
// depths show, and at most that of a polynomial, as when a few tiles roam a large board.
inline std::vector<double> forecast(std::vector<double> records, int max_depth, double states) {
  const auto known = static_cast<int>(records.size()) - 1;
  if (known < 2 || records.back() < 1e5) return records;  // the growth has yet to settle
  // Over two depths, since odd and even ones differ.
  const auto rate_at = [&](int depth) { return std::log(records[depth] / records[depth - 2]) / 2; };
  const double rate = rate_at(known);
  if (rate <= 0) return records;
  const double slowing = known < 4 ? 1 : std::max(1.0, rate_at(known - 2) / rate);
  const double power = std::min(1.0, 0.1 + known * std::log(slowing));
  const double room = std::log(states / 30 / records.back());  // up to the bell's peak
  for (int ahead = 1; ahead <= max_depth - known && records.back() < 1e18; ++ahead) {
    const double bell = room > 0 ? std::max(0.0, 1 - ahead * rate / (2 * room)) : 0;
    const double left = std::min(bell, std::pow(1.0 * known / (known + ahead), power));
    records.push_back(records.back() * std::exp(rate * left));
    if (bell == 0) break;
  }
  return records;
}

// The same if the growth never slowed, which errs high. There must be three depths or more.
inline std::vector<double> at_steady_growth(std::vector<double> records, int max_depth) {
  const double growth = std::sqrt(records.back() / records[records.size() - 3]);
  while (std::ssize(records) <= max_depth) records.push_back(records.back() * growth);
  return records;
}

}  // namespace tilebase::frontier

// Distributions that are shown together, and the words that go with them.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "tilebase/gen/distribution.hpp"

namespace tilebase {

struct Series {
  std::string label;
  Board goal;
  Rules rules;
  Distribution distribution;
  std::optional<int> blank{};  // if it has only the states with their blank in this cell
};

// Labels each by what they do not all share: "spiral multi", or "r1c2" for the blank's cell.
void label_differences(std::span<Series> series);

// What they all share: "3 rows x 3 columns, single rules".
std::string common_title(std::span<const Series> series);

// "3 rows x 3 columns, single rules, goal 123456780"
std::string puzzle_in_words(const Board& goal, Rules rules);

// The depth, its states, their share, the cumulative share and the growth.
std::vector<std::string> depth_row(const Distribution& depths, int depth);

// "13.25%", and "<0.01%" or ">99.99%" where rounding would say none or all.
std::string in_percent(double share);

std::string with_decimals(double number, int decimals);

}  // namespace tilebase

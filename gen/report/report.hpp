// Depth distributions to look at: their words, an SVG figure, and a page around it.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "tilebase/gen/distribution.hpp"

namespace tilebase {

struct Curve {
  Distribution distribution;
  std::optional<Estimate> estimate{};  // if the distribution is only of the boards drawn for this
  std::string label{};
};

struct Series : Curve {
  Board goal;
  Rules rules;
  std::optional<int> blank{};   // if it has only the states with their blank in this cell
  std::vector<Tile> pattern{};  // if it has the entries of these tiles' pattern database
};

// Labels each by what they do not all share: "spiral multi", or "r1c2" for the blank's cell.
void label_differences(std::span<Series> series);

// What they all share: "3 rows x 3 columns, multi-tile moves".
std::string common_title(std::span<const Series> series);

// "3 rows x 3 columns, goal 123456780"
std::string puzzle_in_words(const Board& goal, Rules rules);

// The depth, its states, their share, the cumulative share and the growth.
std::vector<std::string> depth_row(const Distribution& depths, int depth);

struct PlotOptions {
  bool logarithmic = false;
  int width = 640;  // with text of 13
  int height = 400;
};

// One series is drawn as bars, and several as lines that differ in grey too. There is no title,
// which a paper gives in its caption. The parts have classes, so that a page can restyle them.
std::string plot_svg(std::span<const Series> series, PlotOptions options = {});

// One HTML file that needs nothing else. It has each part that the limits allow for this puzzle,
// and says why it lacks the others.
std::string report_page(const Board& goal, Rules rules, const Catalog& catalog, Job& job);

}  // namespace tilebase

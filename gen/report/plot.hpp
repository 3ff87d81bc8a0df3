// Depth distributions as an SVG figure.
#pragma once

#include <span>
#include <string>

#include "gen/report/series.hpp"

namespace tilebase {

struct PlotOptions {
  bool logarithmic = false;
  int width = 640;  // with text of 13
  int height = 400;
};

// One series is drawn as bars, and several as lines that differ in grey too. There is no title,
// which a paper gives in its caption. The parts have classes, so that a page can restyle them.
std::string plot_svg(std::span<const Series> series, PlotOptions options = {});

}  // namespace tilebase

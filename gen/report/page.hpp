// The report: one HTML file that needs nothing else.
#pragma once

#include <string>

#include "tilebase/gen/distribution.hpp"

namespace tilebase {

// It has each part that the limits allow for this puzzle, and says why it lacks the others.
std::string report_page(const Board& goal, Rules rules, const Catalog& catalog, Job& job);

}  // namespace tilebase

// What a job needs, worked out before it starts.
#pragma once

#include <optional>

#include "tilebase/lookup/table/format.hpp"

namespace tilebase {

// In bytes. They are doubles because the larger boards pass 2^64.
struct Resources {
  double memory = 0;
  double disk = 0;
};

// Full up to 12 cells, and compact above.
Layout default_layout(Shape shape);

// For a table of the whole puzzle, or with no layout for its counts alone. The disk that a full
// table takes is an estimate from above.
Resources resources_needed(Shape shape, Rules rules, std::optional<Layout> layout);

// Throws SystemError, with the figures and what would fit, unless the job does.
void require_room(Shape shape, Rules rules, std::optional<Layout> layout, Resources available);

}  // namespace tilebase

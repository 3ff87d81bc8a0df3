#include "tilebase/gen/store/plan.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "tilebase/lookup/puzzle/error.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase {
namespace {

bool fits(Resources needed, Resources available) {
  return needed.memory <= available.memory && needed.disk <= available.disk;
}

std::string figures(Resources needed) {
  std::string text = in_units(needed.memory) + " of memory";
  return needed.disk > 0 ? text + " and " + in_units(needed.disk) + " of disk" : text;
}

std::string what_would_fit(Shape shape, Rules rules, std::optional<Layout> layout,
                           Resources available) {
  const auto offer = [&](Shape other, std::optional<Layout> lesser, const std::string& what) {
    const Resources needed = resources_needed(other, rules, lesser);
    return fits(needed, available) ? what + " would fit, in " + figures(needed) : "";
  };
  std::string remedy = offer(shape, Layout::compact, "--layout compact");
  if (remedy.empty()) remedy = offer(shape, std::nullopt, "--count-only");
  for (const Shape smaller : {Shape{4, 4}, {3, 5}, {2, 7}, {3, 4}, {2, 5}, {3, 3}}) {
    if (!remedy.empty() || smaller.cells() >= shape.cells()) continue;
    remedy = offer(smaller, layout ? std::optional(default_layout(smaller)) : layout,
                   to_string(smaller));
  }
  return remedy.empty() ? "free some, and try again" : remedy;
}

}  // namespace

Layout default_layout(Shape shape) { return shape.cells() <= 12 ? Layout::full : Layout::compact; }

Resources resources_needed(Shape shape, Rules rules, std::optional<Layout> layout) {
  const double states = std::tgamma(shape.cells() + 1) / (rules == Rules::diagonal ? 1 : 2);
  const double runs = states / block_states;
  // The sweep's own, then one for each bit that it keeps of a depth.
  int bitmaps = rules == Rules::multi ? 2 : 1;
  double disk = 0;
  if (layout == Layout::compact) {
    bitmaps += compact_bits(rules);
    disk = states * compact_bits(rules) / 8 + runs * 8 + max_header_size;
  } else if (layout == Layout::full) {
    bitmaps += shape.cells() <= 14 ? 7 : 8;
    disk = states * (rules == Rules::single ? 0.8 : 1.1) + runs * 32 + max_header_size;
  }
  constexpr double buffers = 16e6;
  const double flags_and_hashes = runs * (layout ? 24 : 4);
  return {bitmaps * states / 60 * 8 + flags_and_hashes + buffers, disk};
}

void require_room(Shape shape, Rules rules, std::optional<Layout> layout, Resources available) {
  const Resources needed = resources_needed(shape, rules, layout);
  if (fits(needed, available)) return;
  const std::string job = layout ? "a " + std::string(name_of(*layout)) + " table" : "a count";
  const std::string scarce = needed.memory > available.memory
                                 ? in_units(available.memory) + " of memory"
                                 : in_units(available.disk) + " of disk";
  throw SystemError(job + " of the whole " + to_string(shape.wide()) + " puzzle needs " +
                    figures(needed) + ", and only " + scarce + " is free; " +
                    what_would_fit(shape, rules, layout, available));
}

}  // namespace tilebase

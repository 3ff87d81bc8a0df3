#include "gen/plan/plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "lookup/os/machine.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {
namespace {

double states_of(Shape shape, Rules rules) {
  return std::tgamma(shape.cells() + 1) / (rules == Rules::diagonal ? 1 : 2);
}

// One bitmap for each bit that the sweep keeps of a depth.
int code_bitmaps(Shape shape, Rules rules, std::optional<Encoding> layout) {
  if (layout == Encoding::full) return shape.cells() <= 14 ? 7 : 8;
  return layout ? compact_bits(rules) : 0;
}

constexpr double bitmap_bytes_per_state = 8.0 / 60;

// The part of every plane that the rank with the most holds.
double largest_share(Shape shape, int ranks) {
  const double chunks = std::ceil(std::tgamma(std::min(shape.cells(), 100)) / 2 / block_states);
  return std::ceil(chunks / ranks) / chunks;
}

std::string figures(Resources needed, Split split) {
  std::string text = in_units(needed.memory) + " of memory";
  if (split.ranks > 1) text += " on each of " + counted(split.ranks, "rank");
  return needed.disk > 0 ? text + " and " + in_units(needed.disk) + " of disk" : text;
}

std::string what_would_fit(Shape shape, Rules rules, std::optional<Encoding> layout,
                           Resources available, Split split) {
  const auto offer = [&](Shape other, std::optional<Encoding> lesser, const std::string& what) {
    const Resources needed = resources_needed(other, rules, lesser, split);
    const bool possible = other.cells() <= max_ranked_cells && fits(needed, available);
    return possible ? what + " would fit, in " + figures(needed, split) : "";
  };
  std::string remedy = offer(shape, Encoding::compact, "--layout compact");
  if (remedy.empty()) remedy = offer(shape, std::nullopt, "--count-only");
  for (const Shape smaller : {Shape{4, 4}, {3, 5}, {2, 7}, {3, 4}, {2, 5}, {3, 3}}) {
    if (!remedy.empty() || smaller.cells() >= shape.cells()) continue;
    remedy = offer(smaller, layout ? std::optional(default_layout(smaller)) : layout,
                   to_string(smaller));
  }
  return remedy.empty() ? "free some, and try again" : remedy;
}

}  // namespace

Resources resources_available(const std::filesystem::path& folder) {
  return {static_cast<double>(available_memory()),
          static_cast<double>(available_disk(folder.empty() ? "." : folder))};
}

Encoding default_layout(Shape shape) {
  return shape.cells() <= 12 ? Encoding::full : Encoding::compact;
}

Resources resources_needed(Shape shape, Rules rules, std::optional<Encoding> layout, Split split) {
  const double states = states_of(shape, rules);
  const double runs = states / block_states;
  double disk = 0;
  if (layout == Encoding::compact) {
    disk = states * compact_bits(rules) / 8 + runs * 8 + max_header_size;
  } else if (layout == Encoding::full) {
    disk = states * (rules == Rules::single ? 0.8 : 1.1) + runs * 32 + max_header_size;
  }
  const int bitmaps = (rules == Rules::multi ? 2 : 1) + code_bitmaps(shape, rules, layout);
  const double flags_and_hashes = runs * (layout ? 24 : 4);
  const double shared_out = bitmaps * states * bitmap_bytes_per_state + flags_and_hashes;
  constexpr double own_buffers = 16e6;
  constexpr double mpi_itself = 16e6;
  const auto rounds = static_cast<double>(2 * rounds_in_flight * split.round_bytes);
  const double buffers = own_buffers + (split.ranks > 1 ? mpi_itself + rounds : 0);
  return {shared_out * largest_share(shape, split.ranks) + buffers, disk};
}

double checkpoint_size(Shape shape, Rules rules, std::optional<Encoding> layout) {
  const double states = states_of(shape, rules);
  const double flags = states / block_states * 3;
  return (1 + code_bitmaps(shape, rules, layout)) * states * bitmap_bytes_per_state + flags +
         max_header_size;
}

void require_room(Shape shape, Rules rules, std::optional<Encoding> layout, Resources available,
                  Split split) {
  const Resources needed = resources_needed(shape, rules, layout, split);
  if (fits(needed, available)) return;
  const std::string job = layout ? "a " + std::string(name_of(*layout)) + " table" : "a count";
  const std::string scarce =
      needed.memory > available.memory
          ? in_units(available.memory) + " of memory" + (split.ranks > 1 ? " a rank" : "")
          : in_units(available.disk) + " of disk";
  const std::string plan =
      shape.cells() > max_ranked_cells
          ? ""
          : "; add --plan --ranks N to see what N ranks of tilebase-gen-mpi need";
  throw SystemError(job + " of the whole " + to_string(shape.wide()) + " puzzle needs " +
                    figures(needed, split) + ", and only " + scarce + " is free; " +
                    what_would_fit(shape, rules, layout, available, split) + plan);
}

void require_room(const Puzzle& puzzle, std::optional<Encoding> layout,
                  const std::filesystem::path& folder, const Peers& peers) {
  const auto least = [&](std::uint64_t bytes) {
    const std::vector<std::uint64_t> all = peers.gather(bytes);
    return static_cast<double>(*std::min_element(all.begin(), all.end()));
  };
  const Resources available{
      least(available_memory("/", peers.count_on_this_machine())),
      least(folder.empty() ? std::numeric_limits<std::uint64_t>::max() : available_disk(folder))};
  const Mailbox* mailbox = peers.mailbox();
  require_room(puzzle.shape, puzzle.rules, layout, available,
               {peers.count(), mailbox != nullptr ? mailbox->round_bytes() : 0});
}

}  // namespace tilebase

// What the peers of a job will send each other, worked out before it starts.
#include <algorithm>
#include <array>
#include <random>

#include "gen/plan/limits.hpp"
#include "gen/plan/plan.hpp"
#include "gen/sweep/border.hpp"
#include "lookup/table/format.hpp"

namespace tilebase {
namespace {

// The sample's error is about one part in the square root of this.
constexpr std::size_t max_visited = 40000;

// The mean number of parcels that a chunk gets across an edge: one from each other peer that holds
// any of its sources.
double parcels_per_chunk(const Shuffle& shuffle, const Geometry& geometry, int peers) {
  const Share split(geometry.plane_chunks, 0, peers);
  const std::size_t visited = std::min(geometry.plane_chunks, max_visited);
  std::mt19937_64 random(1);  // even steps would keep in time with the digits
  std::size_t parcels = 0;
  std::vector<int> owners;
  for (std::size_t visit = 0; visit < visited; ++visit) {
    const std::size_t begin = geometry.plane_chunks * visit / visited;
    const std::size_t end = geometry.plane_chunks * (visit + 1) / visited;
    const ChunkPlace place(geometry.tiles, begin + random() % (end - begin));
    owners.assign(1, split.owner_of(place.index));
    for (int part = 0; part < shuffle.sources(); ++part) {
      const int owner = split.owner_of(shuffle.source_chunk(place, part));
      if (std::find(owners.begin(), owners.end(), owner) == owners.end()) owners.push_back(owner);
    }
    parcels += owners.size() - 1;
  }
  return static_cast<double>(parcels) / static_cast<double>(visited);
}

}  // namespace

// A chunk is sent for as long as it keeps changing, which is the spread of the distances among the
// orders of its eight tiles. That depends on the rules and the width, and little on the length.
// These are a whole run's traffic over its busiest frontier's, as measured on 2x6 and 3x4.
double busy_frontiers(const Puzzle& puzzle) {
  constexpr std::array<double, rules_names.size()> two_wide{38, 15, 27};
  constexpr std::array<double, rules_names.size()> wider{25, 16, 19};
  return (puzzle.shape.cols == 2 ? two_wide : wider)[static_cast<int>(puzzle.rules)];
}

Traffic traffic_needed(const TablePlan& table) {
  if (table.pattern != 0) return {};
  const Puzzle& puzzle = table.puzzle;
  const int peers = table.split.peers;
  if (puzzle.is_ordinary()) counting_limit.require("a plan", puzzle.shape);
  // Small planes are not split, and so their many planes need not be listed.
  if (ClassRanking(puzzle).tiles() <= chunk_tiles || peers == 1) return {};
  require_memory(static_cast<std::uint64_t>(Extent(puzzle).layouts * 100),
                 {"a plan lists every placement of the tiles, which needs", "name fewer tiles"});
  const Space space = whole_space(puzzle);
  const Geometry geometry(space.tiles());
  std::vector<double> parcels;  // for a whole plane, by reordering
  for (const Shuffle& shuffle : shuffles_of(space, fastest_kernels())) {
    const double each = shuffle.reach() == 1 ? 0 : parcels_per_chunk(shuffle, geometry, peers);
    parcels.push_back(each * static_cast<double>(geometry.plane_chunks));
  }
  const std::span<const std::uint8_t> colours = space.colours();
  std::array<double, 2> by_colour{};
  for (std::uint32_t target = 0; target < space.planes(); ++target) {
    for (const Edge edge : space.edges(target)) {
      by_colour[colours.empty() ? 0 : colours[target]] += parcels[edge.reordering];
    }
  }
  const auto bytes = [](double count, std::size_t bitmaps) {
    return count * static_cast<double>(parcel_words(bitmaps) * sizeof(Word));
  };
  const double frontier = bytes(std::max(by_colour[0], by_colour[1]), 1);
  return {
      frontier, frontier * busy_frontiers(puzzle),
      table.encoding == Encoding::full ? bytes(by_colour[0] + by_colour[1], parent_code_bits) : 0};
}

}  // namespace tilebase

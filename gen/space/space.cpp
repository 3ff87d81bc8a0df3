#include "gen/space/space.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <utility>

#include "tilebase/lookup/table.hpp"

namespace tilebase {

void Space::reserve(std::uint64_t lists, std::uint64_t edges) {
  if (edges > UINT32_MAX) {
    throw InputError({"the tiles of this goal have too many placements to list",
                      "name fewer tiles",
                      {},
                      Code::past_limit});
  }
  first_edge_.reserve(lists + 1);
  edges_.reserve(edges);
}

void Space::add_plane(bool odd, std::span<const Edge> edges) {
  odd_.push_back(odd ? 1 : 0);
  for (const Edge edge : edges) edges_.push_back(edge);
  first_edge_.push_back(static_cast<std::uint32_t>(edges_.size()));
}

void Space::add_pair(std::span<const Edge> from_even) {
  assert(is_paired() || planes() == 0);
  pair_bit_ = 1;
  add_plane(false, from_even);
  odd_.push_back(1);
}

std::uint32_t Space::intern(const Reordering& reordering) {
  const auto [known, added] =
      reordering_numbers_.try_emplace(reordering, static_cast<std::uint32_t>(reorderings_.size()));
  if (added) reorderings_.push_back(reordering);
  return known->second;
}

Space whole_space(const Puzzle& puzzle) {
  const ClassRanking ranking(puzzle);
  std::vector<Rank> seeds;
  for (const ClassState state : ranking.goal_states()) seeds.push_back(ranking.rank(state));
  Space space(ranking.tiles(), std::move(seeds));
  const Shape shape = puzzle.shape;
  const Board goal = puzzle.goal();
  std::vector<std::vector<Move>> moves;
  std::size_t all_moves = 0;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    all_moves += moves.emplace_back(legal_moves(goal, cell, puzzle.rules)).size();
  }
  const std::uint32_t parities = ranking.parities();
  // A placement is the cells of the blank and of the order's tiles.
  const std::uint64_t placements = ranking.entries() / ranking.plane() / parities;
  space.reserve(
      placements,
      placements / (shape.cells() - std::ranges::count(goal.tiles(), wall_tile)) * all_moves);
  Reordering reordering;
  std::vector<Edge> from_even;
  ClassState start;
  for (std::uint64_t placement = 0; placement < placements; ++placement) {
    start = ranking.placed_after(start, placement);
    from_even.clear();
    for (const Move move : moves[start.blank]) {
      const int step = cell_step(shape, move.direction);
      ClassState state = start;
      reordering.clear();
      std::uint32_t passed = 0;
      for (int slid = 0; slid < move.length; ++slid) {
        const ClassState before = std::exchange(state, state.slid(step));
        if (state.taken == before.taken) continue;
        const Rotation rotation{before.place_of(state.blank), state.place_of(before.blank)};
        if (rotation.from != rotation.to) reordering.push_back(rotation);
        passed += std::abs(rotation.from - rotation.to);
      }
      const std::uint64_t next = ranking.placement_of(state, start, placement);
      from_even.push_back({static_cast<std::uint32_t>(next * parities + passed % parities),
                           reordering.empty() ? same_order : space.intern(reordering)});
    }
    if (parities == 2) {
      space.add_pair(from_even);
    } else {
      space.add_plane(ranking.is_odd_placement(start), from_even);
    }
    for (std::uint32_t odd = 0; odd < parities && compact_bits(puzzle) == 1; ++odd) {
      // A diagonal move, too, is one exchange of two cells.
      space.add_colour(puzzle.rules == Rules::single
                           ? ranking.has_odd_distance(start)
                           : (odd + start.blank + puzzle.goal_blank) % 2 == 1);
    }
  }
  return space;
}

Space pattern_space(const Puzzle& puzzle, CellSet pattern, const PatternRanking& ranking) {
  const int tiles = ranking.tiles();
  assert(tiles == count_of(pattern));
  Space space(tiles, {ranking.rank(pattern_goal(puzzle, pattern))});
  // Millions of edges share these few. A tile passes less than a row of others.
  std::vector<std::uint32_t> reordering_of(static_cast<std::size_t>(tiles) * tiles, same_order);
  for (int from = 0; from < tiles; ++from) {
    for (int to = 0; to < tiles; ++to) {
      if (to == from || std::abs(to - from) >= puzzle.shape.cols) continue;
      reordering_of[from * tiles + to] = space.intern({{from, to}});
    }
  }
  space.reserve(ranking.zones().size(), ranking.zones().size() * 2 * tiles);
  std::vector<Edge> from_even;
  for (const PatternRanking::Zone zone : ranking.zones()) {
    from_even.clear();
    ranking.for_moves(zone, [&](int from, int to) {
      const CellSet others = zone.taken ^ only_cell(from);
      const int leaves = count_of(others & cells_before(from));
      const int enters = count_of(others & cells_before(to));
      from_even.push_back(
          {2 * ranking.zone_of(others | only_cell(to), from) + (leaves + enters) % 2,
           reordering_of[leaves * tiles + enters]});
    });
    space.add_pair(from_even);
    const bool odd_distance = distance_parity(puzzle.shape, zone.taken, pattern) == 1;
    space.add_colour(odd_distance);
    space.add_colour(odd_distance);
  }
  return space;
}

}  // namespace tilebase

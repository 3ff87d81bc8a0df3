#include "gen/space/space.hpp"

#include <cassert>
#include <cstdlib>
#include <utility>

namespace tilebase {

void Space::reserve(std::size_t layouts, std::size_t edges) {
  odd_.reserve(layouts);
  first_edge_.reserve(layouts + 1);
  edges_.reserve(edges);
}

void Space::add_layout(bool odd) {
  odd_.push_back(odd ? 1 : 0);
  first_edge_.push_back(edges_.size());
}

void Space::add_edge(std::uint32_t neighbour, std::uint32_t reordering) {
  assert(layouts() > 0 && reordering < reorderings_.size());
  edges_.push_back({neighbour, reordering});
  ++first_edge_.back();
}

std::uint32_t Space::intern(const Reordering& reordering) {
  const auto [known, added] =
      reordering_numbers_.try_emplace(reordering, static_cast<std::uint32_t>(reorderings_.size()));
  if (added) reorderings_.push_back(reordering);
  return known->second;
}

std::vector<std::uint8_t> Space::colours() const {
  constexpr std::uint8_t unseen = 2;
  std::vector<std::uint8_t> colour(layouts(), unseen);
  std::vector<std::uint32_t> queue;
  for (const Rank seed : seeds_) {
    if (std::exchange(colour[layout_of(seed)], 0) == unseen) queue.push_back(layout_of(seed));
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::uint32_t layout = queue[next];
    for (const Edge edge : edges(layout)) {
      if (colour[edge.neighbour] == colour[layout]) return {};
      if (colour[edge.neighbour] != unseen) continue;
      colour[edge.neighbour] = colour[layout] ^ 1;
      queue.push_back(edge.neighbour);
    }
  }
  return colour;
}

Space whole_space(const Puzzle& puzzle) {
  const ClassRanking ranking(puzzle);
  std::vector<Rank> seeds;
  for (const ClassState state : ranking.goal_states()) seeds.push_back(ranking.rank(state));
  Space space(ranking.tiles(), std::move(seeds));
  const Shape shape = puzzle.shape;
  std::vector<std::vector<Move>> moves;
  std::size_t all_moves = 0;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    all_moves += moves.emplace_back(legal_moves(shape, cell, puzzle.rules)).size();
  }
  const std::uint64_t layouts = ranking.entries() / ranking.plane();
  const std::uint32_t parities = ranking.parities();
  space.reserve(layouts, layouts / shape.cells() * all_moves);
  Reordering reordering;
  std::vector<Edge> from_even;
  ClassState start;
  for (std::uint64_t seat = 0; seat < layouts / parities; ++seat) {
    start = seat % ranking.open_cells() == 0 ? ranking.seated(seat) : start.with_next_blank();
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
      const std::uint64_t next = state.taken == start.taken
                                     ? seat + state.open_place() - start.open_place()
                                     : ranking.seat_of(state);
      from_even.push_back({static_cast<std::uint32_t>(next * parities + passed % parities),
                           reordering.empty() ? same_order : space.intern(reordering)});
    }
    for (std::uint32_t odd = 0; odd < parities; ++odd) {
      space.add_layout(parities == 2 ? odd == 1 : ranking.is_odd_seat(start));
      for (const Edge edge : from_even) space.add_edge(edge.neighbour ^ odd, edge.reordering);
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
    for (const std::uint32_t odd : {0, 1}) {
      space.add_layout(odd == 1);
      for (const Edge edge : from_even) space.add_edge(edge.neighbour ^ odd, edge.reordering);
    }
  }
  return space;
}

}  // namespace tilebase

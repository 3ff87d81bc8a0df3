#include "gen/space/space.hpp"

#include <cassert>
#include <cstdlib>

namespace tilebase {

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
  std::vector<std::uint32_t> queue{goal_layout_};
  colour[goal_layout_] = 0;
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
  const Ranking ranking(puzzle);
  Space space(ranking.tiles(), ranking.layout_of(puzzle.goal_blank, false));
  Reordering reordering;
  for (int layout = 0; layout < ranking.layouts(); ++layout) {
    space.add_layout(ranking.is_odd(layout));
    const int start = ranking.blank_of(layout);
    for (const Move move : legal_moves(puzzle.shape, start, puzzle.rules)) {
      const int step = cell_step(puzzle.shape, move.direction);
      const int passed = std::abs(step) - 1;
      int blank = start;
      reordering.clear();
      for (int slid = 0; slid < move.length; ++slid, blank += step) {
        // A tile's place in the order is its cell, less one once it is past the blank.
        if (passed == 0) continue;
        reordering.push_back(step > 0 ? Rotation{blank + passed, blank}
                                      : Rotation{blank + step, blank - 1});
      }
      const bool odd = ranking.is_odd(layout) != (passed * move.length % 2 == 1);
      space.add_edge(ranking.layout_of(blank, odd), space.intern(reordering));
    }
  }
  return space;
}

Space pattern_space(const Puzzle& puzzle, CellSet pattern, const PatternRanking& ranking) {
  const int tiles = ranking.tiles();
  assert(tiles == count_of(pattern));
  Space space(tiles, 2 * ranking.zone_of(pattern, puzzle.goal_blank));
  // Millions of edges share these few. A tile passes less than a row of others.
  std::vector<std::uint32_t> reordering_of(static_cast<std::size_t>(tiles) * tiles,
                                           space.intern({}));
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

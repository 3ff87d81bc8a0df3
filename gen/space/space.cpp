#include "tilebase/gen/space/space.hpp"

#include <cstdlib>

namespace tilebase {

void Space::add_layout(bool odd) {
  odd_.push_back(odd ? 1 : 0);
  first_edge_.push_back(edges_.size());
}

void Space::add_edge(std::uint32_t neighbour, std::uint32_t reordering) {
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

}  // namespace tilebase

// A space is all that the sweep knows of a puzzle: a graph whose nodes are planes, and whose edges
// say what a move does to the order of the tiles. A plane is the states that differ only in that
// order. They share the blank's cell, the cells that the order's tiles take, and the order's
// parity.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "lookup/puzzle/class_rank.hpp"
#include "lookup/puzzle/pattern_rank.hpp"

namespace tilebase {

// One tile leaves its place in the order for another, and those between close up.
struct Rotation {
  int from = 0;
  int to = 0;
  friend auto operator<=>(const Rotation&, const Rotation&) = default;
};

// Rotations of windows that do not overlap. A move along a row has none.
using Reordering = std::vector<Rotation>;

// The index of the empty reordering, in every space.
inline constexpr std::uint32_t same_order = 0;

struct Edge {
  std::uint32_t even_neighbour = 0;  // the plane that the move leads to, but see Space::edges
  std::uint32_t reordering = 0;      // an index into Space::reorderings()
};

// Every move must have its reverse.
class Space {
 public:
  // `seeds` are the ranks at depth 0.
  Space(int tiles, std::vector<Rank> seeds) : tiles_(tiles), seeds_(std::move(seeds)) {
    intern({});
  }

  // Throws InputError if there are too many to number.
  void reserve(std::uint64_t lists, std::uint64_t edges);

  // Planes are numbered as they are added. A pair is an even plane and an odd one, whose edges
  // differ only in leading to the other of a pair. A space has only pairs, or none.
  void add_plane(bool odd, std::span<const Edge> edges);
  void add_pair(std::span<const Edge> from_even);
  void add_colour(bool odd_distance) { colours_.push_back(odd_distance ? 1 : 0); }
  std::uint32_t intern(const Reordering& reordering);

  int tiles() const { return tiles_; }
  std::span<const Rank> seeds() const { return seeds_; }
  std::uint32_t plane_of(Rank rank) const { return rank / plane_size(tiles_); }
  std::uint32_t planes() const { return static_cast<std::uint32_t>(odd_.size()); }
  Rank states() const { return planes() * plane_size(tiles_); }
  bool is_paired() const { return pair_bit_ != 0; }
  bool is_odd(std::uint32_t plane) const { return odd_[plane] != 0; }
  std::span<const Reordering> reorderings() const { return reorderings_; }

  // A pair's edges are kept once, as the even plane's. So ask `neighbour` where one leads.
  std::span<const Edge> edges(std::uint32_t plane) const {
    const std::uint32_t* first = &first_edge_[plane >> pair_bit_];
    return {edges_.data() + first[0], edges_.data() + first[1]};
  }
  std::uint32_t neighbour(std::uint32_t plane, Edge edge) const {
    return edge.even_neighbour ^ (plane & pair_bit_);
  }

  // For each plane, the parity of its states' distances; empty if the planes do not fix it.
  std::span<const std::uint8_t> colours() const { return colours_; }

 private:
  int tiles_;
  std::uint32_t pair_bit_ = 0;
  std::vector<Rank> seeds_;
  std::vector<std::uint8_t> odd_;
  std::vector<std::uint8_t> colours_;
  std::vector<std::uint32_t> first_edge_{0};
  std::vector<Edge> edges_;
  std::vector<Reordering> reorderings_;
  std::map<Reordering, std::uint32_t> reordering_numbers_;
};

// The space of a whole puzzle. Planes are numbered as by ClassRanking, and edges as by
// legal_moves.
Space whole_space(const Puzzle& puzzle);

// The space of a pattern. Planes are numbered as by the ranking, which must be of its size.
Space pattern_space(const Puzzle& puzzle, CellSet pattern, const PatternRanking& ranking);

}  // namespace tilebase

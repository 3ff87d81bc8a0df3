// A table's states and moves, one state at a time, by plain moves and ranks.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tilebase/lookup/table.hpp"

namespace tilebase {

class StateGraph {
 public:
  struct Node {
    Rank rank;
    std::uint64_t order;  // four bits a tile, the first lowest
  };

  virtual ~StateGraph() = default;

  virtual int tiles() const = 0;  // of an order

  // Gives the state's neighbours, as a parent set lists them, and returns its order.
  virtual std::uint64_t expand(Rank rank, std::vector<Node>& neighbours) const = 0;
  virtual Rank neighbour(Rank rank, int move) const = 0;

  // The count is worked out apart from the list, which the sweep also starts from.
  virtual std::vector<Rank> goals() const = 0;
  virtual std::uint64_t goal_count() const = 0;
  virtual bool is_goal(Rank rank) const = 0;

  virtual int claimed_distance(Rank rank) const = 0;
  virtual std::string name(Rank rank) const = 0;
};

// The table must outlive it.
std::unique_ptr<const StateGraph> graph_of(const Table& table);

}  // namespace tilebase

// The distance and the optimal moves of every state, for the analyses that visit them all.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "gen/analysis/numbering.hpp"
#include "tilebase/gen/distribution.hpp"

namespace tilebase {

struct RatedBoard {
  Board board;
  int distance = 0;
};

class Census {
 public:
  enum class Fields : std::uint8_t { none = 0, distances = 1, parents = 2, both = 3 };

  // Consecutive states, with a byte of each field that was asked for.
  struct Run {
    Rank first = 0;
    std::size_t size = 0;
    ByteView distances{};
    ByteView parents{};
    std::size_t slot = 0;  // below Job::slots(), and this run's own until it has been used
  };

  using RunWork = std::function<void(const Run&)>;

  // Reads the goal's full table. With a compact table or none it sweeps the puzzle instead, and
  // throws InputError if the board is past visiting_limit.
  Census(const Board& goal, Rules rules, const Catalog& catalog, Job& job);

  const Numbering& numbering() const { return numbering_; }
  const Distribution& distribution() const { return distribution_; }

  // Calls `make` for every run in parallel, and then `use`, if there is one, in order.
  void scan(std::string_view phase, Fields fields, Job& job, const RunWork& make,
            const RunWork& use = {}) const;

  // One field of every state, by rank.
  Bytes gather(Fields field, Job& job) const;

 private:
  struct Swept;
  class Blocks;

  Numbering numbering_;
  std::shared_ptr<const Table> table_;
  std::shared_ptr<const Swept> swept_;  // if there is no full table
  Distribution distribution_;
};

// For each cell, the distribution of the states that have their blank there.
std::vector<Distribution> split_by_blank(const Census& census, Job& job);

}  // namespace tilebase

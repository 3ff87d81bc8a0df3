// The entries of a pattern database, for a search that probes them millions of times a second.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "lookup/os/mapped_file.hpp"
#include "lookup/puzzle/pattern_rank.hpp"
#include "lookup/table/block_reader.hpp"

namespace tilebase {

// Throws TableError unless the file has as many states as the ranking.
void require_ranked_by(const TableFile& file, const PatternRanking& ranking);

// The moves of the pattern's own tiles that take the state to the goal. As in any compact table,
// `code_of(rank)` is bit 1 of that, which is enough to step down by.
template <class CodeOf>
int pattern_distance(const TableFile& file, const PatternRanking& ranking, PatternState state,
                     const CodeOf& code_of) {
  const Header& header = file.header();
  const Rank goal = ranking.rank(pattern_goal(header.puzzle, header.pattern));
  unsigned residue = 2 * code_of(ranking.rank(state)) +
                     distance_parity(ranking.shape(), state.tiles.taken(), header.pattern);
  int distance = 0;
  for (; ranking.rank(state) != goal; ++distance) {
    residue = (residue - 1) % 4;
    bool stepped = false;
    ranking.for_neighbours(state, [&](PatternState neighbour) {
      if (stepped || code_of(ranking.rank(neighbour)) != residue / 2) return;
      state = neighbour;
      stepped = true;
    });
    if (!stepped || distance == header.max_depth()) throw_lost(file);
  }
  return distance;
}

// The file is mapped, so that processes share it. Each part of it is checked before it is first
// probed. Safe to use from many threads.
class PatternTable {
 public:
  // The compact table of a stage has no pattern, and so no ranking.
  explicit PatternTable(TableFile file, std::shared_ptr<const PatternRanking> ranking = nullptr);

  const TableFile& file() const { return file_; }
  CellSet pattern() const { return file_.header().pattern; }
  const PatternRanking& ranking() const { return *ranking_; }
  const std::shared_ptr<const PatternRanking>& shared_ranking() const { return ranking_; }

  // If so, what was checked no longer holds, and it must not be probed.
  bool has_changed() const { return mapping_ && mapping_->has_changed(); }

  // Entries have one bit, or two in the table of a stage.
  template <int Bits = 1>
  void prefetch(Rank rank) const {
    __builtin_prefetch(codes_ + rank * Bits / 8);
  }

  template <int Bits = 1>
  unsigned code(Rank rank) const {
    if (!checked_[rank / part_states].load(std::memory_order_acquire)) check(rank / part_states);
    return codes_[rank * Bits / 8] >> rank * Bits % 8 & ((1U << Bits) - 1);
  }

  int distance(PatternState state) const {
    return pattern_distance(file_, *ranking_, state, [this](Rank rank) { return code(rank); });
  }

 private:
  static constexpr Rank part_states = 1 << 17;  // not whole blocks, to spare each probe a division

  // Cold, or a loop of probes keeps its values on the stack for the sake of this call.
  [[gnu::cold]] void check(std::uint64_t part) const;

  TableFile file_;
  std::shared_ptr<const PatternRanking> ranking_;
  std::optional<MappedFile> mapping_;  // none for a file that is bytes in memory
  const std::uint8_t* codes_;
  mutable std::vector<std::atomic<bool>> checked_;       // by part
  mutable std::vector<std::atomic<int>> parts_checked_;  // by huge page
};

// The pattern databases of one partition, whose distances add up to a lower bound; or the tables of
// a puzzle's stages.
using PatternSet = std::vector<std::shared_ptr<const PatternTable>>;
using PatternSets = std::vector<std::shared_ptr<const PatternSet>>;

inline bool has_changed(const PatternSet& set) {
  return std::ranges::any_of(set, [](const auto& table) { return table->has_changed(); });
}

}  // namespace tilebase

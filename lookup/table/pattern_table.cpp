#include "lookup/table/pattern_table.hpp"

#include <algorithm>
#include <utility>

namespace tilebase {

void require_ranked_by(const TableFile& file, const PatternRanking& ranking) {
  if (file.header().states == ranking.states()) return;
  throw_damaged(file.name(), "it has the wrong number of states for its pattern");
}

PatternTable::PatternTable(TableFile file, std::shared_ptr<const PatternRanking> ranking)
    : file_(std::move(file)),
      ranking_(std::move(ranking)),
      codes_(file_.header().file_size - file_.header().data_offset()),
      loaded_((file_.header().entries() + part_states - 1) / part_states) {
  if (ranking_) require_ranked_by(file_, *ranking_);
}

void PatternTable::load(std::uint64_t part) const {
  const std::lock_guard lock(loading_[part % loading_.size()]);
  if (loaded_[part].load(std::memory_order_relaxed)) return;
  const std::uint64_t end = std::min(file_.header().blocks(), (part + 1) * part_blocks);
  BlockReader(file_).read_compact(
      part * part_blocks, end, codes_.data() + part * part_blocks * file_.header().plain_size(0));
  loaded_[part].store(true, std::memory_order_release);
}

}  // namespace tilebase

#include "lookup/table/pattern_table.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "lookup/os/pages.hpp"

namespace tilebase {

void require_ranked_by(const TableFile& file, const PatternRanking& ranking) {
  if (file.header().states == ranking.states()) return;
  throw_damaged(file.name(), "it has the wrong number of states for its pattern");
}

PatternTable::PatternTable(TableFile file, std::shared_ptr<const PatternRanking> ranking)
    : file_(std::move(file)),
      ranking_(std::move(ranking)),
      checked_((file_.header().entries() + part_states - 1) / part_states),
      parts_checked_(file_.header().file_size / huge_page + 1) {
  if (file_.header().encoding != Encoding::compact)
    throw_damaged(file_.name(), "it is not compact");
  if (ranking_) require_ranked_by(file_, *ranking_);
  if (file_.file_) mapping_.emplace(file_.file_, file_.header().file_size, file_.name());
  codes_ = (mapping_ ? mapping_->data() : file_.memory_.data()) + file_.header().data_offset();
}

// It reads the file and not the mapping, so that a bad disk or a short file is an error and not a
// signal. Threads that meet here each check the part, and none waits.
void PatternTable::check(std::uint64_t part) const {
  const Header& header = file_.header();
  const std::uint64_t first = part * part_states / block_states;
  const std::uint64_t last = ((part + 1) * part_states - 1) / block_states;
  std::array<std::uint8_t, (part_states + 2 * block_states) * parent_code_bits / 8> scratch;
  BlockReader(file_).read_compact(first, std::min(header.blocks(), last + 1), scratch.data());
  checked_[part].store(true, std::memory_order_release);

  // On small pages most probes also miss the TLB. But a huge one must be read whole, which a short
  // search would not repay.
  constexpr int parts_worth_a_huge_page = 16;
  const std::size_t offset = header.data_offset() + first * header.plain_size(0);
  if (mapping_ && ++parts_checked_[offset / huge_page] == parts_worth_a_huge_page) {
    mapping_->make_huge(offset);
  }
}

}  // namespace tilebase

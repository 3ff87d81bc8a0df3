#include "gen/frontier/sieve.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>

namespace tilebase::frontier {
namespace {

constexpr std::size_t slots_per_record = 4;  // so that most probes end at their first slot
constexpr std::size_t batch = 128;           // children
constexpr std::size_t look_ahead = 8;        // records, whose slots are fetched early

}  // namespace

Sieve::Sieve(const Scheme& scheme, SieveSizes sizes, const Job& job)
    : scheme_(scheme),
      sizes_(sizes),
      job_(job),
      first_(scheme),
      second_(scheme),
      block_read_(sizes.block_bytes),
      blocks_(sizes.parts * sizes.block_bytes),
      filled_(sizes.parts, sizeof(Layer::Link)) {}

std::size_t Sieve::part_of(const Child& child) const {
  return child.hash >> 32 & (sizes_.parts - 1);
}

std::uint8_t* Sieve::end_of_block(std::size_t part) const {
  return blocks_.data() + part * sizes_.block_bytes + filled_[part];
}

// The children go all over the memory, so they are written in batches, whose misses overlap.
void Sieve::write_children(Layer& layer, std::size_t bit) {
  const std::size_t bytes = layer.record_bytes();
  for (const Child& child : children_) __builtin_prefetch(end_of_block(part_of(child)) + bytes, 1);
  for (const Child& child : children_) {
    const std::size_t part = part_of(child);
    if (filled_[part] + bytes + overrun > sizes_.block_bytes) flush(layer, part);
    std::uint8_t* const out = end_of_block(part);
    filled_[part] += bytes;
    const std::uint32_t kept = child.parent[bit / 8] & ((1U << bit % 8) - 1);
    for (std::size_t at = 4; at < bit / 8; at += 8) std::memcpy(out + at, child.parent + at, 8);
    store_little(static_cast<std::uint32_t>(child.hash), out);
    store_little(static_cast<std::uint32_t>(kept | child.move << bit % 8), out + bit / 8);
  }
  children_.clear();
}

void Sieve::flush(Layer& layer, std::size_t part) {
  if (filled_[part] == sizeof(Layer::Link)) return;
  layer.add(part, {blocks_.data() + part * sizes_.block_bytes, filled_[part]});
  filled_[part] = sizeof(Layer::Link);
}

void Sieve::flush(Layer& layer) {
  for (std::size_t part = 0; part < sizes_.parts; ++part) flush(layer, part);
}

void Sieve::add_solved_boards(Layer& layer) {
  std::array<std::uint8_t, 8 + overrun> record{};
  for (std::uint32_t start = 0; start < scheme_.starts.size(); ++start) {
    store_little(start, record.data() + 4);
    first_.play(record.data(), 0);
    children_.push_back({record.data(), first_.hash(), start});
  }
  write_children(layer, 32);
  flush(layer);
}

std::uint64_t Sieve::sift(const Layers& layers, std::size_t part) {
  depth_ = layers.candidates.depth();
  record_bytes_ = layers.candidates.record_bytes();
  const std::uint64_t bytes = layers.candidates.records(part) *
                              (record_bytes_ + 1 + slots_per_record * sizeof(std::uint32_t));
  const std::uint64_t passes = (bytes + sizes_.table_bytes - 1) / sizes_.table_bytes;
  std::uint64_t states = 0;
  for (std::uint64_t pass = 0; pass < passes; ++pass) {
    gather(layers.candidates, part, pass, passes);
    drop_repeats();
    for (const Layer* older : layers.older) drop_those_in(*older, part);
    states += expand(layers.children);
  }
  return states;
}

void Sieve::gather(const Layer& layer, std::size_t part, std::uint64_t pass, std::uint64_t passes) {
  job_.poll();
  records_.clear();
  layer.read(part, block_read_, [&](std::span<const std::uint8_t> block) {
    if (passes == 1) {
      records_.insert(records_.end(), block.begin(), block.end());
      return;
    }
    for (Record record = block.data(); record < block.data() + block.size();
         record += record_bytes_) {
      // The tag is mixed again, so that those of one pass still spread over the whole table.
      const std::uint32_t mixed = tag_of(record) * 0x9e3779b1;
      if (mixed * passes >> 32 == pass)
        records_.insert(records_.end(), record, record + record_bytes_);
    }
  });
  is_new_.assign(records_.size() / record_bytes_, 1);
  records_.resize(records_.size() + overrun);
}

std::size_t Sieve::home_of(Record record) const {
  return std::uint64_t{tag_of(record)} * slots_.size() >> 32;
}

bool Sieve::is_candidate(std::size_t index, Record record, int depth) {
  if (is_new_[index] == 0 || tag_of(candidate(index)) != tag_of(record)) return false;
  first_.play(candidate(index), depth_);
  second_.play(record, depth);
  return first_.is_like(second_);
}

// The slot of the new candidate that is the same state, or else an empty one.
inline std::uint32_t& Sieve::slot_for(Record record, int depth) {
  const std::uint32_t mark = tag_of(record) << index_bits_;
  for (std::size_t at = home_of(record);; at = at + 1 == slots_.size() ? 0 : at + 1) {
    std::uint32_t& slot = slots_[at];
    if (slot == 0) return slot;
    if ((slot ^ mark) >> index_bits_ == 0 && is_candidate((slot ^ mark) - 1, record, depth))
      return slot;
  }
}

void Sieve::drop_repeats() {
  const std::size_t count = is_new_.size();
  slots_.assign(count * slots_per_record + 1, 0);
  index_bits_ = static_cast<int>(std::bit_width(count));
  for (std::size_t index = 0; index < count; ++index) {
    if (index + look_ahead < count)
      __builtin_prefetch(&slots_[home_of(candidate(index + look_ahead))]);
    std::uint32_t& slot = slot_for(candidate(index), depth_);
    if (slot != 0) {
      is_new_[index] = 0;
    } else {
      slot = tag_of(candidate(index)) << index_bits_ | (index + 1);
    }
  }
}

void Sieve::drop_those_in(const Layer& layer, std::size_t part) {
  const std::size_t step = layer.record_bytes();
  layer.read(part, block_read_, [&](std::span<const std::uint8_t> block) {
    job_.poll();
    for (std::size_t at = 0; at < block.size(); at += step) {
      if (at + look_ahead * step < block.size())
        __builtin_prefetch(&slots_[home_of(&block[at + look_ahead * step])]);
      const std::uint32_t slot = slot_for(&block[at], layer.depth());
      if (slot != 0) is_new_[(slot & ((1U << index_bits_) - 1)) - 1] = 0;
    }
  });
}

std::uint64_t Sieve::expand(Layer* children) {
  const std::size_t bit = scheme_.bit_after(depth_);
  std::uint64_t states = 0;
  for (std::size_t index = 0; index < is_new_.size(); ++index) {
    if (index % 4096 == 0) job_.poll();
    if (is_new_[index] == 0) continue;
    const Record record = candidate(index);
    const bool may_be_symmetric = tag_of(record) % 2 != 0;
    if (children != nullptr || may_be_symmetric) first_.play(record, depth_);
    states += may_be_symmetric ? first_.images() : scheme_.mirrors.size();
    if (children == nullptr) continue;
    first_.add_children(record, children_);
    if (children_.size() >= batch) write_children(*children, bit);
  }
  if (children != nullptr) write_children(*children, bit);
  return states;
}

}  // namespace tilebase::frontier

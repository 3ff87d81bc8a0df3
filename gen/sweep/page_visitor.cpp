#include "gen/sweep/page_visitor.hpp"

namespace tilebase {

PageVisitor::PageVisitor(const Space& space, const std::vector<Shuffle>& shuffles,
                         const Kernels& kernels, const PageFormat& format, std::size_t most_pins,
                         PageCache& cache, Cores& cores)
    : space_(space),
      shuffles_(shuffles),
      kernels_(kernels),
      format_(format),
      most_pins_(most_pins),
      cache_(cache),
      cores_(cores),
      geometry_(space.tiles()),
      unit_chunks_(max_chunk_words / geometry_.chunk_words),
      reached_(format),
      code_(format),
      found_(format.units()) {}

void PageVisitor::visit(const PagedStep& step, std::size_t page) {
  step_ = &step;
  for (Unpacked& one : unpacked_) one.unit = SIZE_MAX;
  const bool has_code = !step.code_bits.empty();
  if (has_code) fresh_.resize(format_.units());
  PageCache::Pin old = cache_.get(step.from + page, 0, &cores_);
  const PageFacts before = old->facts;
  reached_.start();
  try {
    for (std::size_t at = 0; at < format_.units(); ++at) {
      const PackedUnit unit = format_.unit(*old, at);
      found_[at] =
          visit_unit(page * format_.units() + at, unit, has_code ? fresh_[at].data() : nullptr);
      if (found_[at] == 0) {
        reached_.keep(unit);
      } else {
        reached_.add(target_.data(), unit.states + found_[at], step.depth);
      }
    }
  } catch (...) {
    pins_.clear();
    throw;
  }
  pins_.clear();
  old.reset();

  // The codes go first: once a state is marked as reached, a second visit will not find it.
  const bool has_grown = reached_.facts().states != before.states;
  for (const std::size_t bitmap : step.code_bits) {
    if (has_grown) add_fresh_to(bitmap + page);
  }
  if (has_grown || (step.to != step.from && before.changed + 1 == step.depth)) {
    cache_.put(step.to + page, reached_.facts(), reached_.bytes(), &cores_);
  }
}

// If any states are new, the unit is left in target_, and those states in `fresh` unless it is
// null.
std::uint32_t PageVisitor::visit_unit(std::size_t unit, const PackedUnit& old, Word* fresh) {
  if (old.states == format_.unit_states()) return 0;
  const std::span<const std::uint8_t> colours = space_.colours();
  const std::size_t words = geometry_.chunk_words;
  const auto sources_of = [&](const Shuffle& shuffle, std::uint32_t neighbour, std::size_t place) {
    ++pulls_;
    return [this, first = neighbour * geometry_.plane_chunks, is_strip = shuffle.sources() > 1,
            place](std::size_t index) { return source(first + index, is_strip, place); };
  };
  bool is_unpacked = false;
  std::uint32_t found = 0;
  for (std::size_t chunk = 0; chunk < unit_chunks_; ++chunk) {
    const std::size_t slot = unit * unit_chunks_ + chunk;
    const std::size_t plane = slot / geometry_.plane_chunks;
    if (plane >= space_.planes()) break;
    if (!colours.empty() && colours[plane] != step_->depth % 2) continue;
    const auto absorb = [&](std::span<const Word* const> pulled) {
      if (!std::exchange(is_unpacked, true)) {
        format_.unpack(old, target_.data());
        if (fresh != nullptr) std::fill_n(fresh, max_chunk_words, 0);
      }
      Word* const spare = buffers_.spare.data();
      Ahead none;
      none.fill(target_.data());
      const std::uint32_t count = kernels_.absorb(pulled, none, &target_[chunk * words],
                                                  fresh != nullptr ? spare : nullptr, words);
      if (fresh != nullptr && count != 0) kernels_.add(spare, fresh + chunk * words, words);
      return count;
    };
    const ChunkPlace place(geometry_.tiles, slot % geometry_.plane_chunks);
    found += pull_neighbours(space_, shuffles_, static_cast<std::uint32_t>(plane), place, buffers_,
                             sources_of, absorb);
  }
  return found;
}

// Null if the last step left it as it was. A chunk that is pulled whole is needed once by a page,
// but one that gives strips is needed eight times, and a unit of small planes many times.
const Word* PageVisitor::source(std::size_t slot, bool is_strip, std::size_t place) {
  const std::size_t unit = unit_chunks_ == 1 ? slot : slot / unit_chunks_;
  Unpacked& kept = unpacked_[unit % places];
  Word* const kept_words = unpacked_words_[unit % places].data();
  if (kept.unit != unit) {
    const PackedUnit packed =
        format_.unit(source_page(unit / format_.units()), unit % format_.units());
    if (packed.states == 0 || packed.changed + 1 < step_->depth) return nullptr;
    if (unit_chunks_ == 1 && (!is_strip || kept.pull == pulls_)) {
      ChunkBuffer& once = is_strip ? displaced_[next_displaced_++ % chunk_tiles] : sources_[place];
      format_.unpack(packed, once.data());
      return once.data();
    }
    format_.unpack(packed, kept_words);
    kept.unit = unit;
  }
  kept.pull = pulls_;
  if (is_strip) return kept_words;
  const std::size_t words = geometry_.chunk_words;
  std::copy_n(kept_words + slot % unit_chunks_ * words, words, sources_[place].data());
  return sources_[place].data();
}

const PageView& PageVisitor::source_page(std::size_t page) {
  for (const auto& [held, pin] : pins_) {
    if (held == page) return *pin;
  }
  if (pins_.size() == most_pins_) pins_.clear();
  return *pins_.emplace_back(page, cache_.get(step_->from + page, step_->depth - 1, &cores_))
              .second;
}

void PageVisitor::add_fresh_to(std::size_t page) {
  PageCache::Pin old = cache_.get(page, 0, &cores_);
  code_.start();
  for (std::size_t at = 0; at < format_.units(); ++at) {
    const PackedUnit unit = format_.unit(*old, at);
    if (found_[at] == 0) {
      code_.keep(unit);
      continue;
    }
    format_.unpack(unit, target_.data());
    Ahead none;
    none.fill(target_.data());
    const Word* const fresh = fresh_[at].data();
    const std::uint32_t added =
        kernels_.absorb({&fresh, 1}, none, target_.data(), nullptr, max_chunk_words);
    code_.add(target_.data(), unit.states + added, step_->depth);
  }
  old.reset();
  cache_.put(page, code_.facts(), code_.bytes(), &cores_);
}

}  // namespace tilebase

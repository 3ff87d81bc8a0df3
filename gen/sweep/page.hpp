// A bitmap outside plain memory is cut into pages, and a page into units of max_chunk_words words.
// So a unit is one chunk of a large plane, or several small planes.
//
// A page's bytes are a head for each unit, and then the units, packed. A unit or a page that is
// empty or full has no bytes.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "gen/sweep/kernels.hpp"

namespace tilebase {

// What is known of a page without its bytes.
struct PageFacts {
  std::uint32_t states = 0;
  std::uint16_t changed = 0;         // the last depth that added to it
  std::uint16_t begun_and_full = 0;  // its units that have a state, plus those that are full
};

struct PageView {
  PageFacts facts;
  const std::uint8_t* bytes = nullptr;
};

struct PackedUnit {
  std::uint16_t states;
  std::uint16_t changed;
  std::span<const std::uint8_t> bytes{};
};

class PageFormat {
 public:
  struct Head {
    std::uint32_t end;  // of the unit's bytes, in the page
    std::uint16_t states;
    std::uint16_t changed;
  };

  PageFormat(std::size_t units, int word_states, const Kernels& kernels)
      : units_(units), word_states_(word_states), kernels_(&kernels) {}

  static constexpr std::size_t most_bytes(std::size_t units) {
    return units * (sizeof(Head) + max_packed_bytes) + pack_overrun;
  }

  std::size_t units() const { return units_; }
  std::uint16_t unit_states() const { return max_chunk_words * word_states_; }
  bool is_full(PageFacts facts) const { return facts.states == units_ * unit_states(); }

  PackedUnit unit(const PageView& page, std::size_t at) const {
    if (page.bytes == nullptr) {
      return {is_full(page.facts) ? unit_states() : std::uint16_t{0}, page.facts.changed};
    }
    const Head own = head(page, at);
    const std::size_t begin = at == 0 ? units_ * sizeof(Head) : head(page, at - 1).end;
    return {own.states, own.changed, {page.bytes + begin, page.bytes + own.end}};
  }

  void unpack(const PackedUnit& unit, Word* out) const {
    if (!unit.bytes.empty()) return kernels_->unpack(unit.bytes.data(), word_states_, out);
    std::fill_n(out, max_chunk_words, unit.states == 0 ? 0 : (Word{1} << word_states_) - 1);
  }

 private:
  friend class PageBuilder;

  static Head head(const PageView& page, std::size_t at) {
    Head head{};
    std::memcpy(&head, page.bytes + at * sizeof head, sizeof head);
    return head;
  }

  std::size_t units_;
  int word_states_;
  const Kernels* kernels_;
};

// After start(), it must be given every unit of a page in turn.
class PageBuilder {
 public:
  explicit PageBuilder(const PageFormat& format) : format_(format) {}

  void start() {
    bytes_.resize(PageFormat::most_bytes(format_.units()));
    end_ = format_.units() * sizeof(PageFormat::Head);
    units_ = 0;
    facts_ = {};
  }

  void keep(const PackedUnit& unit) {
    std::copy(unit.bytes.begin(), unit.bytes.end(), &bytes_[end_]);
    end_ += unit.bytes.size();
    close(unit.states, unit.changed);
  }

  // `states` is the number of bits that are set.
  void add(const Word* words, std::size_t states, int depth) {
    if (states != 0 && states != format_.unit_states()) {
      end_ += format_.kernels_->pack(words, format_.word_states_, &bytes_[end_]);
    }
    close(static_cast<std::uint16_t>(states), static_cast<std::uint16_t>(depth));
  }

  PageFacts facts() const { return facts_; }
  std::span<const std::uint8_t> bytes() const {
    return {bytes_.data(), facts_.states == 0 || format_.is_full(facts_) ? 0 : end_ + pack_overrun};
  }

 private:
  void close(std::uint16_t states, std::uint16_t changed) {
    const PageFormat::Head head{static_cast<std::uint32_t>(end_), states, changed};
    std::memcpy(&bytes_[units_++ * sizeof head], &head, sizeof head);
    facts_.states += states;
    facts_.changed = std::max(facts_.changed, changed);
    facts_.begun_and_full += (states != 0 ? 1 : 0) + (states == format_.unit_states() ? 1 : 0);
  }

  PageFormat format_;
  std::vector<std::uint8_t> bytes_;
  std::size_t end_ = 0;
  std::size_t units_ = 0;
  PageFacts facts_;
};

}  // namespace tilebase

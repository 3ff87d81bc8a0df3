// Carries bits across the edges that lead from one peer's chunks to another's.
//
// In a pull, a target chunk fetches the bits of the states that a move leads to from its source
// chunks. That only moves bits, so it can be made in parts that are then ORed together. The peer
// that holds a source makes its part, and sends it unasked to the peer that holds the target. So an
// idle chunk costs nothing, and peers wait for each other only when an exchange ends.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "gen/job/peers.hpp"
#include "gen/sweep/shuffle.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

// A parcel is one such part: its target's index, its plane and edge, and then a chunk of each
// bitmap.
inline constexpr std::size_t label_words = 2;
constexpr std::size_t parcel_words(std::size_t bitmaps) {
  return label_words + bitmaps * max_chunk_words;
}

class Border {
 public:
  // What one exchange is for.
  struct Pulls {
    std::span<const std::uint32_t> planes;  // the targets, which pull across all their edges
    std::span<const Word* const> bitmaps;
    const std::uint8_t* changed = nullptr;  // the sources worth sending, by slot; null for all
  };

  struct Label {
    std::size_t index;
    std::uint32_t plane;
    std::uint32_t edge;  // among the plane's own
    friend auto operator<=>(const Label&, const Label&) = default;
  };

  // Called from many threads, but never from two for one target.
  using Take = std::function<void(const Label& label, const Word* bits)>;

  // The share must be split. The space and the job must outlive the border.
  Border(const Space& space, const Share& share, const Kernels& kernels, Job& job);

  // Every peer calls this. While rounds are on their way, it calls `work` with ranges that together
  // cover 0 to the share's size; `work` and `take` never run at once.
  void exchange(const Pulls& pulls, const Job::RangeWork& work, const Take& take);

 private:
  struct Link {
    std::uint32_t plane;
    std::uint32_t edge;
    // The sources from here to there have all their targets on this peer.
    std::size_t local_begin;
    std::size_t local_end;
  };

  std::vector<Link> links_of(const Pulls& pulls) const;
  std::vector<Label> list(const Pulls& pulls, std::span<const Link> links, std::size_t first,
                          std::size_t size) const;
  void list_from(const Pulls& pulls, const Link& link, const ChunkPlace& source,
                 std::vector<Label>& labels) const;
  bool is_offered(const Pulls& pulls, std::uint32_t plane, std::size_t index) const;
  void pack(const Pulls& pulls, const Label& label, Word* parcel) const;
  void send_round(const Pulls& pulls, std::span<const Label> labels, const Take& take);
  bool deliver(const Pulls& pulls, const Take& take);

  const Space& space_;
  Share share_;
  Job& job_;
  Mailbox& mailbox_;
  std::vector<Shuffle> shuffles_;
  std::vector<Shuffle> reverses_;  // a reverse's sources are the shuffle's targets
};

}  // namespace tilebase

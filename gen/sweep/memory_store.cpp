#include "gen/sweep/memory_store.hpp"

#include <algorithm>
#include <cassert>

#include "gen/sweep/peer_store.hpp"

namespace tilebase {
namespace {

class PlainCodeBits final : public CodeBits {
 public:
  explicit PlainCodeBits(std::vector<Bitmap> bitmaps) : bitmaps_(std::move(bitmaps)) {}

  std::size_t bitmaps() const override { return bitmaps_.size(); }
  const Word* words(std::size_t bitmap, std::size_t first, std::size_t /*count*/,
                    Held& /*held*/) const override {
    return bitmaps_.at(bitmap).data() + first;
  }

 private:
  std::vector<Bitmap> bitmaps_;
};

}  // namespace

MemoryStore::MemoryStore(const Space& space, const Share& share, DepthCode code,
                         const Kernels& kernels, Job& job)
    : share_(share),
      code_(code),
      kernels_(kernels),
      job_(job),
      geometry_(space.tiles()),
      missing_(space.planes() * share.size, static_cast<std::uint16_t>(geometry_.chunk_states())) {
  const std::span<const std::uint8_t> colours = space.colours();
  for (std::size_t side = 0; side < 2; ++side) {
    const bool own_bitmap = side == 0 || colours.empty();
    if (own_bitmap) bitmaps_[side] = Bitmap(words(), job);
    sides_[side].reached = bitmaps_[own_bitmap ? side : 0].data();
    sides_[side].changed.resize(missing_.size());
    for (std::uint32_t plane = 0; plane < space.planes(); ++plane) {
      if (colours.empty() || colours[plane] == side) sides_[side].planes.push_back(plane);
    }
  }
  for (const Rank seed : space.seeds()) {
    add_seed(space.plane_of(seed), seed % plane_size(space.tiles()));
  }
  expander_ = small_plane_expander(space, kernels, job);
  if (!expander_) expander_ = large_plane_expander(space, kernels, job);
}

void MemoryStore::add_seed(std::uint32_t plane, Rank index) {
  const std::size_t chunk = index / geometry_.chunk_states();
  if (!share_.has(chunk)) return;
  const std::size_t slot = share_.slot(plane, chunk);
  const std::size_t bit = index % geometry_.chunk_states();
  sides_[0].reached[slot * geometry_.chunk_words + bit / geometry_.word_states] |=
      Word{1} << bit % geometry_.word_states;
  sides_[0].changed[slot] = 1;
  --missing_[slot];
}

std::uint64_t MemoryStore::advance_with(Expander& expander) {
  const Side& from = sides_[depth_ % 2];
  Side& to = sides_[++depth_ % 2];
  std::fill(to.changed.begin(), to.changed.end(), 0);
  std::vector<Word*> set_bits;
  const unsigned code = make_room_for_code(depth_);
  for (std::size_t bit = 0; code >> bit != 0; ++bit) {
    if ((code >> bit & 1) != 0) set_bits.push_back(code_bits_[bit].data());
  }
  return take_step({.kernels = &kernels_,
                    .share = share_,
                    .words = geometry_.chunk_words,
                    .planes = to.planes,
                    .from = from.reached,
                    .was_changed = from.changed.data(),
                    .to = to.reached,
                    .changed = to.changed.data(),
                    .missing = missing_.data(),
                    .code_bits = set_bits},
                   expander);
}

std::vector<ChunkArray> MemoryStore::arrays() {
  const auto array = [](auto* items, std::size_t each) {
    return ChunkArray{reinterpret_cast<std::uint8_t*>(items), each * sizeof *items};
  };
  Side& latest = sides_[depth_ % 2];
  std::vector all{array(latest.changed.data(), 1), array(missing_.data(), 1),
                  array(latest.reached, geometry_.chunk_words)};
  for (Bitmap& bits : code_bits_) all.push_back(array(bits.data(), geometry_.chunk_words));
  return all;
}

void MemoryStore::resume(int depth, const std::function<void()>& fill) {
  assert(depth_ == 0);
  while (depth_ < depth) make_room_for_code(++depth_);
  fill();
  const Word* latest = sides_[depth_ % 2].reached;
  Word* other = sides_[1 - depth_ % 2].reached;
  if (other == latest) return;
  job_.for_ranges(words(), task_words, [&](std::uint64_t begin, std::uint64_t end) {
    std::copy(latest + begin, latest + end, other + begin);
  });
}

// It is only for the progress, so of many chunks it takes a sample.
std::uint64_t MemoryStore::begun_and_full() const {
  std::uint64_t count = 0;
  const std::size_t every = missing_.size() / 50'000 | 1;
  for (std::size_t slot = 0; slot < missing_.size(); slot += every) {
    count += (missing_[slot] != geometry_.chunk_states() ? 1 : 0) + (missing_[slot] == 0 ? 1 : 0);
  }
  return std::min<std::uint64_t>(count * every, 2 * missing_.size());
}

std::vector<Rank> MemoryStore::first_unreached(std::size_t most) {
  const std::size_t words = geometry_.chunk_words;
  std::vector<Rank> ranks;
  for (auto next = missing_.begin(); ranks.size() < most; ++next) {
    next = std::find_if(next, missing_.end(), [](std::uint16_t states) { return states != 0; });
    if (next == missing_.end()) break;
    const std::size_t slot = next - missing_.begin();
    const Rank chunk = slot / share_.size * share_.plane_chunks + share_.first + slot % share_.size;
    list_unreached({sides_[depth_ % 2].reached + slot * words, words}, chunk * words,
                   geometry_.word_states, most, ranks);
  }
  return ranks;
}

// A search that ended at once must still leave the bitmaps that a table is written from.
std::unique_ptr<CodeBits> MemoryStore::take_code_bits() {
  for (const int depth : {1, 2}) make_room_for_code(depth);
  return std::make_unique<PlainCodeBits>(std::move(code_bits_));
}

// Returns the code.
unsigned MemoryStore::make_room_for_code(int depth) {
  const unsigned code = code_ != nullptr ? code_(depth) : 0;
  while (code >> code_bits_.size() != 0) code_bits_.emplace_back(words(), job_);
  return code;
}

std::unique_ptr<MemoryStore> memory_store_for(const Space& space, DepthCode code, Job& job,
                                              const Kernels& kernels) {
  const Share share(Geometry(space.tiles()).plane_chunks, job.peers().index(), job.peers().count());
  if (share.is_split()) return std::make_unique<PeerStore>(space, share, code, kernels, job);
  return std::make_unique<MemoryStore>(space, share, code, kernels, job);
}

}  // namespace tilebase

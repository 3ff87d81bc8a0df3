// The store that keeps its chunks in memory, as plain bitmaps, with all that is known of each.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "gen/sweep/bitmap.hpp"
#include "gen/sweep/chunk_store.hpp"
#include "gen/sweep/step.hpp"

namespace tilebase {

// The same number of bytes for each chunk of a share, by slot.
struct ChunkArray {
  std::uint8_t* bytes;
  std::size_t chunk_bytes;
};

// It holds this process's share in memory. That is all there is to it where the share is the whole
// space; a store whose chunks have neighbours elsewhere overrides take_step.
class MemoryStore : public ChunkStore {
 public:
  // It starts at depth 0, with the seeds. The arguments must outlive it.
  MemoryStore(const Space& space, const Share& share, DepthCode code, const Kernels& kernels,
              Job& job);

  Share share() const override { return share_; }
  std::uint64_t advance() override { return advance_with(*expander_); }
  std::uint64_t begun_and_full() const override;
  std::vector<Rank> first_unreached(std::size_t most) override;
  std::unique_ptr<CodeBits> take_code_bits() override;

  // Any expander that serves the space finds the same states.
  std::uint64_t advance_with(Expander& expander);

  // All that it holds between two steps.
  std::vector<ChunkArray> arrays();

  // Puts a new store where another was at that depth. `fill` must set arrays() to that one's.
  void resume(int depth, const std::function<void()>& fill);

 protected:
  // Brings every chunk what all its neighbours have, and returns how many states are new.
  virtual std::uint64_t take_step(const Step& step, Expander& expander) {
    return expander.expand(step, 0, share_.size);
  }

 private:
  // There is one for the even depths, and one for the odd.
  struct Side {
    Word* reached = nullptr;
    std::vector<std::uint32_t> planes;
    std::vector<std::uint8_t> changed;
  };

  std::size_t words() const { return missing_.size() * geometry_.chunk_words; }
  void add_seed(std::uint32_t plane, Rank index);
  unsigned make_room_for_code(int depth);

  Share share_;
  DepthCode code_;
  const Kernels& kernels_;
  Job& job_;
  Geometry geometry_;
  int depth_ = 0;
  std::vector<std::uint16_t> missing_;
  std::array<Bitmap, 2> bitmaps_;
  std::array<Side, 2> sides_;
  std::vector<Bitmap> code_bits_;
  std::unique_ptr<Expander> expander_;
};

// For this peer's share.
std::unique_ptr<MemoryStore> memory_store_for(const Space& space, DepthCode code, Job& job,
                                              const Kernels& kernels = fastest_kernels());

}  // namespace tilebase

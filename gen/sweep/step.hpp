// Where the two halves of a sweep in memory meet. A MemoryStore keeps the chunks, and knows nothing
// of how a frontier is found. An Expander finds it, and sees only a Step.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "gen/space/space.hpp"
#include "gen/sweep/kernels.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

// The words that one task writes. More costs less in scheduling; fewer evens out the threads at the
// end of a step, and answers a stop sooner.
inline constexpr std::size_t task_words = 16384;

// The chunks that are in memory while the search goes one move deeper. Each array is by slot.
//
// Where the planes have two colours, `from` and `to` are one bitmap, since a step reads one colour
// and writes the other. Elsewhere they are two, which change places after every step.
struct Step {
  // With two bitmaps, the one that is written lacks the last frontier until this adds it.
  void catch_up(std::size_t slot) const {
    if (was_changed[slot] != 0) kernels->add(from + slot * words, to + slot * words, words);
  }

  // Marks the states of `pulled` as reached, and returns how many are new. It overwrites `fresh`.
  std::uint32_t absorb(std::size_t slot, std::span<const Word* const> pulled, ChunkBuffer& fresh,
                       Upcoming& upcoming) const {
    Ahead ahead;
    for (const Word*& one : ahead) one = upcoming.take(fresh.data());
    Word* const kept = code_bits.empty() ? nullptr : fresh.data();
    const std::uint32_t found = kernels->absorb(pulled, ahead, to + slot * words, kept, words);
    if (found == 0) return 0;
    for (Word* bitmap : code_bits) kernels->add(fresh.data(), bitmap + slot * words, words);
    missing[slot] = static_cast<std::uint16_t>(missing[slot] - found);
    changed[slot] = 1;
    return found;
  }

  const Kernels* kernels;
  Share share;
  std::size_t words;                      // of a chunk
  std::span<const std::uint32_t> planes;  // those that can have states at the new depth
  const Word* from;                       // the states within the last depth
  const std::uint8_t* was_changed;        // whether the last step added to the chunk
  Word* to;                               // gets the states within the new depth
  std::uint8_t* changed;
  std::uint16_t* missing;            // the chunk's states that are not yet reached
  std::span<Word* const> code_bits;  // the bitmaps that get the new states too
};

// Each chunk pulls from its neighbours, and one task alone writes it. So the bitmaps need no locks
// or atomics, and the result cannot depend on the schedule.
class Expander {
 public:
  virtual ~Expander() = default;

  // Visits chunks `begin` to `end` of the share, in each of the step's planes, on the job's
  // threads. A neighbour outside the share gives nothing. Returns how many states are new.
  virtual std::uint64_t expand(const Step& step, std::size_t begin, std::size_t end) = 0;
};

// The arguments of both must outlive the expander. The first serves any space. The second is
// faster where it applies, and null elsewhere.
std::unique_ptr<Expander> large_plane_expander(const Space& space, const Kernels& kernels,
                                               Job& job);
std::unique_ptr<Expander> small_plane_expander(const Space& space, const Kernels& kernels,
                                               Job& job);

}  // namespace tilebase

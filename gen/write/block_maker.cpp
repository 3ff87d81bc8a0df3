#include "gen/write/block_maker.hpp"

#include <array>
#include <cassert>

#include "gen/sweep/border.hpp"

namespace tilebase {
namespace {

static_assert(block_states == Geometry(chunk_tiles).chunk_states());

// Joins fields of fewer than 64 bits, low bits first. It writes up to 8 bytes past the last.
class BitPacker {
 public:
  explicit BitPacker(std::uint8_t* out) : out_(out) {}

  void add(Word field, int bits) {
    waiting_ |= field << used_;
    store_little(waiting_, out_);
    used_ += bits;
    if (used_ < 64) return;
    used_ -= 64;
    out_ += 8;
    waiting_ = field >> (bits - used_);
    store_little(waiting_, out_);
  }

 private:
  std::uint8_t* out_;
  Word waiting_ = 0;
  int used_ = 0;
};

// Moves bit i of the low 32 to bit 2i.
constexpr Word spaced(Word bits) {
  bits = (bits | bits << 16) & 0x0000ffff0000ffff;
  bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
  bits = (bits | bits << 2) & 0x3333333333333333;
  return (bits | bits << 1) & 0x5555555555555555;
}

}  // namespace

DepthCode depth_code_for(const Puzzle& puzzle, Encoding encoding) {
  if (encoding == Encoding::full) return [](int depth) { return static_cast<unsigned>(depth); };
  if (compact_bits(puzzle) == 2) return [](int depth) { return compact_code(2, depth); };
  return [](int depth) { return compact_code(1, depth); };
}

BlockMaker::BlockMaker(const Header& header, const Space& space, const SweepResult& swept,
                       const Kernels& kernels)
    : header_(header),
      space_(space),
      swept_(swept),
      kernels_(kernels),
      geometry_(space.tiles()),
      shuffles_(shuffles_of(space, kernels)) {
  assert(header.entries() == space.states());
}

BlockRange BlockMaker::prepare(std::uint32_t stretch, Job& job) {
  const Share& share = swept_.share;
  if (!share.is_split()) return {0, share.size == 0 ? 0 : header_.blocks()};
  if (header_.encoding == Encoding::full) fetch_border(stretch, job);
  const std::uint64_t run = stretch * share.plane_chunks + share.first;
  return {run * header_.blocks_per_run(), (run + share.size) * header_.blocks_per_run()};
}

void BlockMaker::fetch_border(std::uint32_t plane, Job& job) {
  const Share& share = swept_.share;
  const std::size_t words = parent_code_bits * geometry_.chunk_words;
  from_border_.clear();
  for (const Edge edge : space_.edges(plane)) {
    const bool may_cross = shuffles_[edge.reordering].reach() > 1;
    from_border_.push_back(may_cross ? Bitmap(share.size * words, job) : Bitmap());
  }
  const std::size_t slots = space_.planes() * share.size;
  CodeBits::Held held;
  const std::array<const Word*, parent_code_bits> bitmaps{code_bit(0, 0, slots, held),
                                                          code_bit(1, 0, slots, held)};
  Border(space_, share, kernels_, job)
      .exchange(
          {{&plane, 1}, bitmaps}, [](std::uint64_t /*begin*/, std::uint64_t /*end*/) {},
          [&](const Border::Label& label, const Word* bits) {
            kernels_.add(bits, from_border_[label.edge].data() + share.slot(0, label.index) * words,
                         words);
          });
}

void BlockMaker::make(std::uint64_t block, Bytes& plain) const {
  const std::uint64_t run = block / header_.blocks_per_run();
  const std::size_t chunk_states = geometry_.chunk_states();
  const std::size_t first = run * block_states / chunk_states;
  const std::size_t chunks = header_.states_in_run(run) / chunk_states;
  plain.resize(header_.plain_size(block) + spread_overrun);
  if (header_.encoding == Encoding::compact) {
    pack_codes(first, chunks, plain.data());
  } else if (block % 2 == 0) {
    spread_distances(first, chunks, plain.data());
  } else {
    CodeBits::Held held;
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
      spread_parents(first + chunk, held, plain.data() + chunk * chunk_states);
    }
  }
  plain.resize(header_.plain_size(block));
}

std::size_t BlockMaker::slot_of(std::size_t chunk) const {
  return swept_.share.slot(chunk / geometry_.plane_chunks, chunk % geometry_.plane_chunks);
}

const Word* BlockMaker::code_bit(std::size_t bit, std::size_t slot, std::size_t chunks,
                                 CodeBits::Held& held) const {
  return swept_.code_bits->words(bit, slot * geometry_.chunk_words, chunks * geometry_.chunk_words,
                                 held);
}

void BlockMaker::pack_codes(std::size_t first_chunk, std::size_t chunks, std::uint8_t* out) const {
  const std::size_t words = chunks * geometry_.chunk_words;
  const int states = geometry_.word_states;
  CodeBits::Held held;
  const Word* low = code_bit(0, slot_of(first_chunk), chunks, held);
  if (header_.entry_bits() == 1 && states == 60 && words % 2 == 0) {  // two words are 15 bytes
    for (std::size_t word = 0; word < words; word += 2, out += 15) {
      store_little(low[word] | low[word + 1] << 60, out);
      store_little(low[word + 1] >> 4, out + 8);
    }
    return;
  }
  BitPacker packer(out);
  if (header_.entry_bits() == 1) {
    for (std::size_t word = 0; word < words; ++word) packer.add(low[word], states);
    return;
  }
  constexpr int half = 30;
  constexpr Word half_mask = (Word{1} << half) - 1;
  const Word* high = code_bit(1, slot_of(first_chunk), chunks, held);
  for (std::size_t word = 0; word < words; ++word) {
    for (int state = 0; state < states; state += half) {
      const Word codes =
          spaced(low[word] >> state & half_mask) | spaced(high[word] >> state & half_mask) << 1;
      packer.add(codes, 2 * std::min(half, states));
    }
  }
}

void BlockMaker::spread_distances(std::size_t first_chunk, std::size_t chunks,
                                  std::uint8_t* out) const {
  std::array<const Word*, 8> bitmaps{};
  CodeBits::Held held;
  const std::size_t bits = swept_.code_bits->bitmaps();
  for (std::size_t bit = 0; bit < bits; ++bit)
    bitmaps.at(bit) = code_bit(bit, slot_of(first_chunk), chunks, held);
  kernels_.spread({bitmaps.data(), bits}, chunks * geometry_.chunk_words, geometry_.word_states,
                  out);
}

// A neighbour's distance is within one of the state's own, so the two low bits show whether it is
// one less. That takes one pull of each across each edge, not one for every depth.
void BlockMaker::spread_parents(std::size_t chunk, CodeBits::Held& held, std::uint8_t* out) const {
  const ChunkPlace place(geometry_.tiles, chunk % geometry_.plane_chunks);
  const auto plane = static_cast<std::uint32_t>(chunk / geometry_.plane_chunks);
  const std::span<const Edge> edges = space_.edges(plane);
  const Share& share = swept_.share;
  const Word* own_0 = code_bit(0, slot_of(chunk), 1, held);
  const Word* own_1 = code_bit(1, slot_of(chunk), 1, held);
  std::array<ChunkBuffer, 8> is_parent;
  std::array<const Word*, 8> bitmaps{};
  std::array<ChunkBuffer, parent_code_bits> pulled;
  ChunkBuffer spare;
  for (std::size_t move = 0; move < edges.size(); ++move) {
    const Edge edge = edges[move];
    const std::uint32_t neighbour = space_.neighbour(plane, edge);
    const auto neighbours = [&](std::size_t bit) -> const Word* {
      const auto source = [&](std::size_t index) {
        return share.has(index) ? code_bit(bit, share.slot(neighbour, index), 1, held) : nullptr;
      };
      const Word* near = shuffles_[edge.reordering].pull(place, space_.is_odd(neighbour), source,
                                                         pulled[bit], spare);
      if (from_border_.empty() || from_border_[move].data() == nullptr) return near;
      const Word* far = from_border_[move].data() +
                        (share.slot(0, place.index) * parent_code_bits + bit) * max_chunk_words;
      if (near == nullptr) return far;
      for (std::size_t word = 0; word < max_chunk_words; ++word) {
        pulled[bit][word] = near[word] | far[word];
      }
      return pulled[bit].data();
    };
    const Word* other_0 = neighbours(0);
    const Word* other_1 = neighbours(1);
    ChunkBuffer& result = is_parent.at(move);
    for (std::size_t word = 0; word < geometry_.chunk_words; ++word) {
      // Subtracting one flips bit 0, and flips bit 1 where bit 0 was clear.
      result[word] = (own_0[word] ^ other_0[word]) & (own_0[word] ^ own_1[word] ^ other_1[word]);
    }
    bitmaps[move] = result.data();
  }
  kernels_.spread({bitmaps.data(), edges.size()}, geometry_.chunk_words, geometry_.word_states,
                  out);
}

Header with_counts(Header header, const Space& space, const SweepResult& swept) {
  header.copies = static_cast<Rank>(Extent(header.puzzle).copies);
  header.states = space.states() / header.copies;
  header.counts = swept.counts;
  for (std::uint64_t& count : header.counts) count /= header.copies;
  return header;
}

Header write_swept(Header header, const Space& space, const SweepResult& swept,
                   const ByteSink& sink, Job& job, const Kernels& kernels) {
  header = with_counts(std::move(header), space, swept);
  if (header.max_depth() > max_table_depth) {
    throw InputError({"the deepest state is at " + std::to_string(header.max_depth()) +
                          " moves, and a table holds at most " + std::to_string(max_table_depth),
                      "", give(Setting::count_only, "", "for the counts"), Code::past_limit});
  }
  BlockMaker maker(header, space, swept, kernels);
  return write_table(
      header, maker.stretches(), [&](std::uint32_t stretch) { return maker.prepare(stretch, job); },
      [&](std::uint64_t block, Bytes& plain) { maker.make(block, plain); }, sink, job);
}

}  // namespace tilebase

#include "gen/sweep/shuffle.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "tests/support/property.hpp"

namespace tilebase::test {
namespace {

using Order = std::vector<int>;

Order order_at(std::uint64_t index, int tiles, bool odd) {
  Order unused(tiles);
  std::iota(unused.begin(), unused.end(), 0);
  Order order;
  std::uint64_t sum = odd ? 1 : 0;
  for (index *= 2; !unused.empty();) {
    const std::uint64_t weight = factorial(static_cast<int>(unused.size()) - 1);
    const std::uint64_t digit = unused.size() == 2 ? sum % 2 : index / weight;
    index %= weight;
    sum += digit;
    order.push_back(unused[digit]);
    unused.erase(unused.begin() + static_cast<std::ptrdiff_t>(digit));
  }
  return order;
}

std::uint64_t index_of(const Order& order) {
  std::uint64_t rank = 0;
  for (auto tile = order.begin(); tile != order.end(); ++tile) {
    rank = rank * (order.end() - tile) +
           std::count_if(tile, order.end(), [&](int other) { return other < *tile; });
  }
  return rank / 2;
}

Reordering random_reordering(int tiles, std::mt19937_64& random) {
  Reordering reordering;
  for (int first = between(0, tiles - 2, random); first < tiles - 1;) {
    const int last = std::min(tiles - 1, first + between(1, 7, random));
    reordering.push_back(random() % 2 == 0 ? Rotation{first, last} : Rotation{last, first});
    first = last + between(1, 6, random);
  }
  return reordering;
}

}  // namespace

TEST_CASE("a shuffle takes each bit where rotating the tiles does", "[sweep]") {
  for_seeds(400, [](std::mt19937_64& random) {
    const int tiles = between(2, max_ordered_tiles, random);
    const Geometry geometry(tiles);
    const Reordering reordering = random_reordering(tiles, random);
    const bool odd = random() % 2 == 1;
    bool source_odd = odd;
    for (const Rotation rotation : reordering) {
      source_odd = source_odd != ((rotation.to - rotation.from) % 2 != 0);
    }
    std::map<std::size_t, ChunkBuffer> plane;
    const auto source = [&](std::size_t chunk) -> const Word* {
      const auto [entry, added] = plane.try_emplace(chunk);
      if (added) {
        std::generate(entry->second.begin(), entry->second.end(),
                      [&] { return random() >> (64 - geometry.word_states); });
      }
      return entry->second.data();
    };
    const auto bit = [&](const Word* chunk, std::size_t state) {
      return chunk[state / geometry.word_states] >> state % geometry.word_states & 1;
    };
    const ChunkPlace place(tiles, random() % geometry.plane_chunks);
    for (const Kernels* kernels : supported_kernels()) {
      CAPTURE(tiles, kernels->name);
      ChunkBuffer out;
      ChunkBuffer spare;
      const Word* pulled =
          Shuffle(reordering, geometry, *kernels).pull(place, source_odd, source, out, spare);
      int wrong = 0;
      for (int trial = 0; trial < 100; ++trial) {
        const std::size_t state = random() % geometry.chunk_states();
        Order order = order_at(place.index * geometry.chunk_states() + state, tiles, odd);
        for (const Rotation rotation : reordering) {
          const int tile = order[rotation.from];
          order.erase(order.begin() + rotation.from);
          order.insert(order.begin() + rotation.to, tile);
        }
        const std::uint64_t there = index_of(order);
        wrong += bit(pulled, state) != bit(source(there / geometry.chunk_states()),
                                           there % geometry.chunk_states())
                     ? 1
                     : 0;
      }
      REQUIRE(wrong == 0);
    }
  });
}

}  // namespace tilebase::test

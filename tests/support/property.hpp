// Seeded property tests.
#pragma once

#include <cstdint>
#include <functional>
#include <random>

#include "tests/support/catch.hpp"

namespace tilebase::test {

// Runs the property once for each seed from 1, and names the seed of a failure.
inline void for_seeds(std::uint64_t count, const std::function<void(std::mt19937_64&)>& property) {
  for (std::uint64_t seed = 1; seed <= count; ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random(seed);
    property(random);
  }
}

inline int between(int least, int most, std::mt19937_64& random) {
  return least + static_cast<int>(random() % (most - least + 1));
}

}  // namespace tilebase::test

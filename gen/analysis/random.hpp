// Pseudo-random numbers that are the same on every platform: SplitMix64.
#pragma once

#include <cstdint>

namespace tilebase {

__extension__ using BigCount = unsigned __int128;

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // Any output, without those before it. No two are equal.
  std::uint64_t operator[](std::uint64_t index) const {
    std::uint64_t bits = state_ + index * increment;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  // A generator of its own, for one of many uses of a seed.
  Random branch(std::uint64_t use) const { return Random((*this)[use]); }

  // Each is exactly as likely, since a number from the last, partial round is drawn again.
  template <class Unsigned>
  Unsigned below(Unsigned bound) {
    for (;;) {
      BigCount bits = next();
      if constexpr (sizeof(Unsigned) > sizeof(std::uint64_t)) bits = bits << 64 | next();
      const auto number = static_cast<Unsigned>(bits);
      if (number - number % bound <= Unsigned{0} - bound) return number % bound;
    }
  }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

  std::uint64_t next() {
    state_ += increment;
    return (*this)[0];
  }

  std::uint64_t state_;
};

}  // namespace tilebase

// Little-endian integers in byte buffers, on any processor.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>

#include "tilebase/lookup/table.hpp"

namespace tilebase {

template <std::unsigned_integral Number>
void store_little(Number number, std::uint8_t* out) {
  std::memcpy(out, &number, sizeof number);
  if constexpr (std::endian::native == std::endian::big) std::reverse(out, out + sizeof number);
}

template <std::unsigned_integral Number>
Number load_little(const std::uint8_t* in) {
  std::array<std::uint8_t, sizeof(Number)> bytes{};
  std::memcpy(bytes.data(), in, bytes.size());
  if constexpr (std::endian::native == std::endian::big) std::reverse(bytes.begin(), bytes.end());
  return std::bit_cast<Number>(bytes);
}

template <std::unsigned_integral Number>
void append_little(Number number, Bytes& out) {
  out.resize(out.size() + sizeof number);
  store_little(number, out.data() + out.size() - sizeof number);
}

}  // namespace tilebase

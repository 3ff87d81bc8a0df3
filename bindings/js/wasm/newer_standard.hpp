// What the sources use of C++20 that libc++ 13, which Debian 12's Emscripten has, lacks. It comes
// before every file.
#pragma once

#include <version>

#if _LIBCPP_VERSION < 16000
#include <array>
#include <compare>
#include <range/v3/algorithm.hpp>
#include <span>
#include <vector>

namespace std {
namespace ranges {
using namespace ::ranges::cpp20;
}

template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

template <class Item>
strong_ordering operator<=>(const vector<Item>& one, const vector<Item>& other) {
  for (size_t at = 0; at < one.size() && at < other.size(); ++at) {
    if (const strong_ordering order = one[at] <=> other[at]; order != 0) return order;
  }
  return one.size() <=> other.size();
}

}  // namespace std
#endif

// Zeroed memory for large arrays that are read at random, on huge pages where the system has them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace tilebase {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

// A page costs nothing until it is touched.
class Pages {
 public:
  // Throws SystemError if the system refuses.
  explicit Pages(std::size_t bytes);
  Pages() = default;

  std::uint8_t* data() const { return data_; }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(void* mapping) const;
  };

  std::unique_ptr<void, Unmap> mapping_;
  std::uint8_t* data_ = nullptr;
};

}  // namespace tilebase

#include "tilebase/gen/sweep/bitmap.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <string>

#include "tilebase/lookup/puzzle/error.hpp"

namespace tilebase {
namespace {

constexpr std::size_t small_page = 4096;
constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::align_val_t cache_line{64};

}  // namespace

Bitmap::Bitmap(std::size_t words, Job& job) {
  const std::size_t bytes = words * sizeof(Word);
  if (bytes < huge_page / 8) {
    words_ = {static_cast<Word*>(::operator new(bytes, cache_line)), Release{nullptr, 0}};
    std::fill_n(words_.get(), words, 0);
    return;
  }
  const std::size_t pages = (bytes + huge_page - 1) / huge_page;
  const std::size_t mapped = (pages + 1) * huge_page;  // one more, to start on a boundary
  void* mapping = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) {
    throw SystemError("cannot get " + std::to_string(bytes / 1000000) +
                      " MB more memory; close other programs, or choose a smaller board");
  }
  void* start = mapping;
  std::size_t room = mapped;
  std::align(huge_page, pages * huge_page, start, room);
  words_ = {static_cast<Word*>(start), Release{mapping, mapped}};
#ifdef MADV_HUGEPAGE
  madvise(start, pages * huge_page, MADV_HUGEPAGE);
#endif
  // A page that is read first faults twice, and the second time stalls every thread.
  auto* touched = static_cast<volatile char*>(start);
  job.for_ranges(pages, 16, [&](std::size_t begin, std::size_t end) {
    const std::size_t last = std::min(bytes, end * huge_page);
    for (std::size_t at = begin * huge_page; at < last; at += small_page) touched[at] = 0;
  });
}

void Bitmap::Release::operator()(Word* words) const {
  if (mapping != nullptr) {
    munmap(mapping, bytes);
  } else {
    ::operator delete(words, cache_line);
  }
}

}  // namespace tilebase

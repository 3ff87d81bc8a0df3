#include "lookup/os/pages.hpp"

#include <sys/mman.h>

#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {

Pages::Pages(std::size_t bytes) {
  const std::size_t whole = (bytes + huge_page - 1) / huge_page * huge_page;
  std::size_t mapped = whole + huge_page;  // one more, to start on a boundary
  void* start = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) {
    throw SystemError({"cannot get " + in_units(static_cast<double>(bytes)) + " more memory",
                       "close other programs, or choose a smaller board",
                       {},
                       Code::no_room});
  }
  mapping_ = {start, Unmap{mapped}};
  data_ = static_cast<std::uint8_t*>(std::align(huge_page, whole, start, mapped));
#ifdef MADV_HUGEPAGE
  madvise(data_, whole, MADV_HUGEPAGE);
#endif
}

void Pages::Unmap::operator()(void* mapping) const { munmap(mapping, bytes); }

}  // namespace tilebase

#include "lookup/os/mapped_file.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include "lookup/os/pages.hpp"

namespace tilebase {

MappedFile::MappedFile(std::shared_ptr<const Descriptor> file, std::size_t size,
                       const std::string& name)
    : file_(std::move(file)),
      size_(size),
      stamp_(stamp()),
      data_(static_cast<std::uint8_t*>(
          mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file_->get(), 0))) {
  if (data_ != MAP_FAILED) return;
  if (errno != ENOMEM) throw_system_error("map", name);
  throw SystemError({"cannot map " + name + ": out of memory",
                     "raise the limit on this process's address space",
                     {},
                     Code::no_room});
}

MappedFile::~MappedFile() { munmap(data_, size_); }

MappedFile::Stamp MappedFile::stamp() const {
  struct stat status {};
  if (fstat(file_->get(), &status) != 0) return {-1, 0};
#ifdef __APPLE__
  const timespec written = status.st_mtimespec;
#else
  const timespec written = status.st_mtim;
#endif
  return {status.st_size, std::int64_t{written.tv_sec} * 1'000'000'000 + written.tv_nsec};
}

void MappedFile::make_huge([[maybe_unused]] std::size_t offset) const {
#ifdef __linux__
  constexpr int collapse = 25;  // MADV_COLLAPSE, which glibc names only from 2.37
  const std::size_t start = offset - offset % huge_page;
  if (start + huge_page <= size_) madvise(data_ + start, huge_page, collapse);
#endif
}

}  // namespace tilebase

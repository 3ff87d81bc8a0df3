// A file as read-only memory, of which all processes share one copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "lookup/os/descriptor.hpp"

namespace tilebase {

// WebAssembly cannot share, and there a mapping is a copy.
class MappedFile {
 public:
  // Maps so many bytes from the start. Throws SystemError, with `name` in the message.
  MappedFile(std::shared_ptr<const Descriptor> file, std::size_t size, const std::string& name);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  const std::uint8_t* data() const { return data_; }

  // Whether the file has been written to or cut short, after which reading the memory may end the
  // process with SIGBUS. Removing it, or renaming another over it, does no harm.
  bool has_changed() const { return stamp() != stamp_; }

  // Asks that the huge_page bytes around this offset be one huge page, for every process. Linux can
  // do that from 6.1, on some file systems.
  void make_huge(std::size_t offset) const;

 private:
  using Stamp = std::pair<std::int64_t, std::int64_t>;  // its size, and when it was last written

  Stamp stamp() const;

  std::shared_ptr<const Descriptor> file_;
  std::size_t size_;
  Stamp stamp_;
  std::uint8_t* data_;
};

}  // namespace tilebase

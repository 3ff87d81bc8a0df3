// A file that appears under its name only when it is whole and on disk.
#pragma once

#include <cstdint>
#include <filesystem>

#include "tilebase/lookup/table/bytes.hpp"
#include "tilebase/lookup/table/descriptor.hpp"

namespace tilebase {

// It is written under a temporary name of its own, so that two runs with one target do not meet.
// Until commit(), whatever had the name is untouched, and destruction removes the temporary. One
// that a killed process left is removed by the next run with the same target.
class AtomicFile {
 public:
  // Throws SystemError if the target cannot be written, or is not an ordinary file.
  explicit AtomicFile(const std::filesystem::path& target);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  std::filesystem::path folder() const { return target_.parent_path(); }
  void write(std::uint64_t offset, ByteView bytes);
  void commit();

 private:
  void write_behind(std::uint64_t end);

  std::string name_;  // as the user gave it
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  Descriptor file_;
  std::uint64_t flushing_ = 0;
};

}  // namespace tilebase

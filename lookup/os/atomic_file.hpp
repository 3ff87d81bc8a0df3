// A file that appears under its name only when it is whole and on disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "lookup/os/descriptor.hpp"

namespace tilebase {

// It is written under a temporary name of its own, so that two writers with one target do not meet.
// Until commit(), whatever had the name is untouched, and destruction removes the temporary. One
// that a killed process left is removed by the next with the same target. A file that is
// replaced keeps its mode, and its owner and group where the system allows.
class AtomicFile {
 public:
  // Throws SystemError if the target cannot be written, or is not an ordinary file. An uncached
  // write waits for the disk.
  explicit AtomicFile(const std::filesystem::path& target, bool uncached = false);

  // Helps to write another process's temporary, which only that process may publish.
  AtomicFile(const std::filesystem::path& target, bool uncached, std::filesystem::path temporary);

  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile() { unlink(temporary_.c_str()); }  // which is gone already, if it was published

  // Removes the temporaries that killed processes left for this target.
  static void remove_abandoned(const std::filesystem::path& target);
  static void remove_all_abandoned(const std::filesystem::path& folder);  // for any target there

  const std::filesystem::path& temporary() const { return temporary_; }
  void write(std::uint64_t offset, std::span<const std::uint8_t> bytes);
  void sync();
  void publish();
  void commit() {
    sync();
    publish();
  }

 private:
  void inherit_access();
  void write_behind(std::uint64_t begin, std::uint64_t end);

  std::string name_;  // as the user gave it
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  Descriptor file_;
  std::optional<mode_t> old_mode_;
  [[maybe_unused]] std::uint64_t flushing_ = 0;  // only Linux writes behind
};

// With its parents, unless it exists. Throws SystemError.
void create_folder(const std::filesystem::path& folder);

}  // namespace tilebase

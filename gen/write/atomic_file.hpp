// A file that appears under its name only when it is whole and on disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "gen/job/peers.hpp"
#include "lookup/os/descriptor.hpp"
#include "lookup/table/bytes.hpp"

namespace tilebase {

// It is written under a temporary name of its own, so that two runs with one target do not meet.
// Until commit(), whatever had the name is untouched, and destruction removes the temporary. One
// that a killed process left is removed by the next run with the same target. A file that is
// replaced keeps its mode, and its owner and group where the system allows.
//
// Peers write their own parts of one file. All of them construct it and commit it, and all fail if
// one does.
class AtomicFile {
 public:
  // Throws SystemError if the target cannot be written, or is not an ordinary file.
  explicit AtomicFile(const std::filesystem::path& target, const Peers& peers = no_peers);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  // Removes the temporaries that killed runs left for this target.
  static void remove_abandoned(const std::filesystem::path& target);

  std::filesystem::path folder() const { return target_.parent_path(); }
  void write(std::uint64_t offset, ByteView bytes);
  void commit();

 private:
  void create(int flags);
  void inherit_access();
  void join(int flags);
  void discard();
  void write_behind(std::uint64_t begin, std::uint64_t end);

  const Peers& peers_;
  std::string name_;  // as the user gave it
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  Descriptor file_;
  std::optional<mode_t> old_mode_;
  std::uint64_t flushing_ = 0;
};

}  // namespace tilebase

// An AtomicFile of which each peer writes its own parts. All of them construct it and commit it,
// and all fail if one does.
#pragma once

#include <optional>

#include "gen/job/peers.hpp"
#include "lookup/os/atomic_file.hpp"

namespace tilebase {

class SharedFile {
 public:
  SharedFile(const std::filesystem::path& target, const Peers& peers) : peers_(peers) {
    // An NFS client may widen a cached write to whole pages, over another machine's bytes.
    const bool uncached = peers.count_on_this_machine() < peers.count();
    peers.on_first([&] { file_.emplace(target, uncached); });
    const std::string temporary = peers.broadcast(0, file_ ? file_->temporary().string() : "");
    peers.together([&] {
      if (!peers.is_first()) file_.emplace(target, uncached, temporary);
    });
  }

  std::filesystem::path folder() const { return file_->temporary().parent_path(); }
  void write(std::uint64_t offset, ByteView bytes) { file_->write(offset, bytes); }

  void commit() {
    peers_.together([&] { file_->sync(); });
    peers_.on_first([&] { file_->publish(); });
  }

 private:
  const Peers& peers_;
  std::optional<AtomicFile> file_;
};

}  // namespace tilebase

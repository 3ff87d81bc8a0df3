// Where the records of one depth wait: in memory while there is room, and then in a scratch file.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "lookup/os/descriptor.hpp"
#include "lookup/os/pages.hpp"

namespace tilebase::frontier {

// It has no name, so the system frees it however the process ends. The folder is made if missing.
Descriptor open_scratch_file(const std::filesystem::path& folder);

// What the layers of a search share.
struct Storage {
  std::filesystem::path folder;
  std::size_t parts;
  std::size_t slab_bytes;  // memory is taken in pieces of this size
  std::size_t free_slabs;
  std::uint64_t headroom = 0;  // bytes that a slab must leave free on the machine
};

// Records are sorted into parts by their hashes, so that duplicates meet in one. Each part is a
// chain of blocks. A block starts with the link to the one before, so a layer on disk needs no more
// memory as it grows.
class Layer {
 public:
  struct Link {
    std::uint64_t address = 0;   // the slabs come first, and then the file
    std::uint64_t bytes = 0;     // of the whole block; 0 ends the chain
    std::uint64_t checksum = 0;  // of a block in the file
  };

  Layer(Storage& storage, int depth, std::size_t record_bytes);
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  ~Layer() { storage_.free_slabs += slabs_.size(); }

  int depth() const { return depth_; }
  std::size_t record_bytes() const { return record_bytes_; }
  std::uint64_t records() const { return records_; }
  std::uint64_t records(std::size_t part) const { return parts_[part].records; }
  std::uint64_t bytes_on_disk() const { return file_ ? end_ - slab_end() : 0; }

  // The block is room for a Link, and then records. Threads may add at once, to one layer at a
  // time.
  void add(std::size_t part, std::span<std::uint8_t> block);

  // Calls `visit` with the records of each block. `buffer` must hold any block that was added.
  // Throws SystemError if the file is damaged.
  using Visit = std::function<void(std::span<const std::uint8_t> records)>;
  void read(std::size_t part, std::span<std::uint8_t> buffer, const Visit& visit) const;

 private:
  struct Part {
    std::mutex mutex;
    Link last;
    std::uint64_t records = 0;
  };

  // Where a block of that size goes: the address, and its place in memory if it has one.
  std::pair<std::uint64_t, std::uint8_t*> reserve(std::size_t bytes);
  std::uint64_t slab_end() const { return std::uint64_t{slabs_.size()} * storage_.slab_bytes; }

  Storage& storage_;
  int depth_;
  std::size_t record_bytes_;
  std::vector<Part> parts_;
  std::atomic<std::uint64_t> records_ = 0;

  std::mutex mutex_;  // of the rest
  std::vector<Pages> slabs_;
  Descriptor file_;
  std::uint64_t end_ = 0;
};

}  // namespace tilebase::frontier

// The scratch file of a sweep. It is read and written past the system's cache, which would only
// hold a second copy of what the sweep has already chosen to keep or not.
//
// It starts with two labels, and two places for an index. A save writes the older of each, so the
// last save is whole until the next one is. The rest is pages, wherever the index says.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "lookup/os/descriptor.hpp"

namespace tilebase {

// Every offset, size and address in a read or a write is a multiple of this.
inline constexpr std::size_t sector_bytes = 4096;

constexpr std::uint64_t whole_sectors(std::uint64_t bytes) {
  return (bytes + sector_bytes - 1) / sector_bytes * sector_bytes;
}

class PageFile {
 public:
  // Opens or makes the file, and locks it. `job` must tell this job from any other. One that is not
  // to be kept loses its name at once, unless it has a save in it.
  //
  // Throws SystemError if another process has it, and TableError if it is of another job or
  // damaged. It is then left as it is.
  PageFile(const std::filesystem::path& path, const std::string& job, bool to_keep);
  PageFile(const PageFile&) = delete;
  PageFile& operator=(const PageFile&) = delete;
  ~PageFile();  // removes it if nothing was ever saved

  const std::filesystem::path& path() const { return path_; }
  // Not after a save has failed, since a second fsync would not tell of what the first one lost.
  bool can_save() const { return is_kept_ && !failure_; }
  bool has_save() const { return label_.serial != 0; }

  // These two need a save. `layout` is any one number that the reader needs before the index.
  std::uint64_t saved_layout() const { return label_.layout; }
  std::vector<std::uint64_t> saved_index() const;

  // Comes before any write. Returns where the pages start.
  std::uint64_t lay_out(std::uint64_t layout, std::size_t index_numbers);

  std::uint64_t size() const;

  // Takes the disk for that stretch now, so that a later write there cannot find it full.
  void reserve(std::uint64_t offset, std::uint64_t size);

  // These two are safe to call from many threads. A write returns the checksum that a read needs.
  std::uint64_t write(std::uint64_t offset, std::span<const std::uint8_t> bytes) const;
  void read(std::uint64_t offset, std::span<std::uint8_t> bytes, std::uint64_t checksum) const;

  // Once it returns, the index and all earlier writes outlast a crash.
  void save(std::span<const std::uint64_t> index);

 private:
  struct Label {
    std::uint64_t serial = 0;  // of the save, from 1
    std::uint64_t layout = 0;
    std::uint64_t index_bytes = 0;
    std::uint64_t index_checksum = 0;
    std::uint64_t own_checksum = 0;
  };

  void open_alone();
  void read_labels();
  std::uint64_t checksum_of(Label label) const;
  static std::uint64_t index_offset(const Label& label);
  void sync() const;
  [[noreturn]] void refuse(const std::string& fault) const;

  std::filesystem::path path_;
  std::string job_;
  Descriptor file_;
  Label label_;
  bool is_kept_ = true;
  std::exception_ptr failure_;  // of a save; any later one, on any thread, gives the same cause
};

}  // namespace tilebase

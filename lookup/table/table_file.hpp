// A table's bytes, on disk or in memory, read one checked block at a time.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "tilebase/lookup/table/descriptor.hpp"
#include "tilebase/lookup/table/format.hpp"

struct ZSTD_DCtx_s;

namespace tilebase {

// Opening reads only the header. Files are read and not mapped, so that one which shrinks is an
// error and not a crash, and so that memory does not grow with the blocks touched.
class TableFile {
 public:
  explicit TableFile(const std::filesystem::path& path);

  // The bytes must outlive it.
  TableFile(ByteView bytes, std::string name);

  const std::string& name() const { return name_; }
  const Header& header() const { return header_; }

  // The bytes at that offset, in `buffer` or in place.
  ByteView read(std::uint64_t offset, std::size_t size, Bytes& buffer) const;
  void read_into(std::uint64_t offset, std::span<std::uint8_t> out) const;

 private:
  void read_header(std::uint64_t file_size);

  std::string name_;
  Descriptor file_;
  ByteView memory_;
  Header header_;
};

// Each thread needs its own.
class BlockReader {
 public:
  explicit BlockReader(const TableFile& file) : file_(file), hasher_(file.header()) {}

  // The block's plain content, valid until the next call. Throws TableError if it is damaged.
  ByteView read(std::uint64_t block);

  // The same for neighbouring blocks of a compact table, at once.
  void read_compact(std::uint64_t first, std::uint64_t end, std::uint8_t* out);

 private:
  struct FreeContext {
    void operator()(ZSTD_DCtx_s* context) const;
  };

  ByteView decompress(std::uint64_t block, ByteView stored);
  [[noreturn]] void reject(std::uint64_t block, const char* fault) const;

  const TableFile& file_;
  BlockHasher hasher_;
  std::unique_ptr<ZSTD_DCtx_s, FreeContext> context_;
  Bytes stored_;
  Bytes plain_;
};

}  // namespace tilebase

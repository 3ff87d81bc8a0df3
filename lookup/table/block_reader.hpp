// The blocks of a table file, each checked as it is read.
#pragma once

#include <memory>
#include <string>

#include "lookup/table/format.hpp"

struct ZSTD_DCtx_s;

namespace tilebase {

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

#include "lookup/table/block_reader.hpp"

#include <zstd.h>

#include <cassert>
#include <new>

namespace tilebase {

void BlockReader::read_compact(std::uint64_t first, std::uint64_t end, std::uint8_t* out) {
  assert(first < end && end <= file_.header().blocks());
  const Header& header = file_.header();
  const std::size_t whole = header.plain_size(0);
  file_.read_into(
      header.data_offset() + first * whole,
      {out, static_cast<std::size_t>(end - 1 - first) * whole + header.plain_size(end - 1)});
  const ByteView checksums =
      file_.read(header.index_offset() + first * 8, (end - first) * 8, stored_);
  for (std::uint64_t block = first; block < end; ++block, out += whole) {
    if (hasher_(block, {out, header.plain_size(block)}) !=
        load_little<std::uint64_t>(&checksums[(block - first) * 8])) {
      reject(block, "fails its checksum");
    }
  }
}

ByteView BlockReader::read(std::uint64_t block) {
  assert(block < file_.header().blocks());
  const Header& header = file_.header();
  plain_.resize(header.plain_size(block));
  if (header.encoding == Encoding::compact) {
    read_compact(block, block + 1, plain_.data());
    return plain_;
  }
  // A compressed block starts where the one before it ends, and that field comes just before.
  const std::size_t before = block > 0 ? 8 : 0;
  const ByteView entry =
      file_.read(header.index_offset() + block * header.index_entry_size() - before,
                 before + header.index_entry_size(), stored_);
  const auto checksum = load_little<std::uint64_t>(&entry[before]);
  const auto begin = block > 0 ? load_little<std::uint64_t>(entry.data()) : header.data_offset();
  const auto end = load_little<std::uint64_t>(&entry[before + 8]);
  const bool last = block + 1 == header.blocks();
  if (begin < header.data_offset() || end <= begin || end - begin > 2 * block_states ||
      (last ? end != header.file_size : end >= header.file_size)) {
    reject(block, "has a bad index entry");
  }
  const ByteView stored = file_.read(begin, end - begin, stored_);
  if (hasher_(block, stored) != checksum) reject(block, "fails its checksum");
  return decompress(block, stored);
}

ByteView BlockReader::decompress(std::uint64_t block, ByteView stored) {
  if (!context_) context_.reset(ZSTD_createDCtx());
  if (!context_) throw std::bad_alloc();
  const std::size_t size = ZSTD_decompressDCtx(context_.get(), plain_.data(), plain_.size(),
                                               stored.data(), stored.size());
  if (size != plain_.size()) reject(block, "does not decompress");
  return plain_;
}

void BlockReader::reject(std::uint64_t block, const char* fault) const {
  throw_damaged(file_.name(), "block " + std::to_string(block) + " " + fault);
}

void BlockReader::FreeContext::operator()(ZSTD_DCtx_s* context) const { ZSTD_freeDCtx(context); }

}  // namespace tilebase

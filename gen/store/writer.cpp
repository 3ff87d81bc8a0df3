#include "tilebase/gen/store/writer.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "tilebase/lookup/puzzle/error.hpp"

namespace tilebase {
namespace {

// The plain bytes in one write. More makes fewer calls; fewer stays in the processor's cache.
constexpr std::size_t batch_bytes = std::size_t{512} << 10;

class Compressor {
 public:
  void append(ByteView plain, Bytes& out) {
    if (!context_) start();
    const std::size_t at = out.size();
    out.resize(at + ZSTD_compressBound(plain.size()));
    const std::size_t size =
        ZSTD_compress2(context_.get(), &out[at], out.size() - at, plain.data(), plain.size());
    if (ZSTD_isError(size) != 0) {
      throw SystemError(std::string("cannot compress a block: ") + ZSTD_getErrorName(size));
    }
    out.resize(at + size);
  }

 private:
  // The bytes have few values and almost no real repeats, so entropy coding does all the good.
  // Chance matches only cost space and time, and the smallest match finder finds the fewest.
  void start() {
    context_.reset(ZSTD_createCCtx());
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_hashLog, 6);
  }

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{nullptr, ZSTD_freeCCtx};
};

struct Batch {
  struct Entry {
    std::uint64_t plain_hash;
    std::uint64_t checksum;
    std::size_t end;  // in `stored`
  };

  Compressor compressor;
  Bytes plain;
  Bytes stored;
  std::vector<Entry> entries;
};

}  // namespace

ByteSink memory_sink(Bytes& file) {
  return [&file](std::uint64_t offset, ByteView bytes) {
    file.resize(std::max<std::size_t>(file.size(), offset + bytes.size()));
    std::copy(bytes.begin(), bytes.end(), file.data() + offset);
  };
}

Header write_table(Header header, const BlockSource& source, const ByteSink& sink, Job& job) {
  const bool compressed = header.layout == Layout::full;
  const BlockHasher hasher(header);
  const std::uint64_t blocks = header.blocks();
  const std::uint64_t batch_blocks = batch_bytes / header.plain_size(0);
  std::vector<Batch> batches(job.slots());

  const auto make = [&](std::uint64_t item, std::size_t slot) {
    Batch& batch = batches[slot];
    batch.stored.clear();
    batch.entries.clear();
    const std::uint64_t end = std::min(blocks, (item + 1) * batch_blocks);
    for (std::uint64_t block = item * batch_blocks; block < end; ++block) {
      source(block, batch.plain);
      const std::uint64_t plain_hash = hasher(block, batch.plain);
      std::uint64_t checksum = plain_hash;
      if (compressed) {
        const std::size_t begin = batch.stored.size();
        batch.compressor.append(batch.plain, batch.stored);
        checksum = hasher(block, ByteView(batch.stored).subspan(begin));
      } else {
        batch.stored.insert(batch.stored.end(), batch.plain.begin(), batch.plain.end());
      }
      batch.entries.push_back({plain_hash, checksum, batch.stored.size()});
    }
  };

  Bytes index;
  Bytes plain_hashes;
  index.reserve(blocks * header.index_entry_size());
  plain_hashes.reserve(blocks * 8);
  std::uint64_t offset = header.data_offset();
  const auto use = [&](std::uint64_t item, std::size_t slot) {
    const Batch& batch = batches[slot];
    sink(offset, batch.stored);
    for (const Batch::Entry& entry : batch.entries) {
      append_little(entry.plain_hash, plain_hashes);
      append_little(entry.checksum, index);
      if (compressed) append_little<std::uint64_t>(offset + entry.end, index);
    }
    offset += batch.stored.size();
    const std::uint64_t runs = (item + 1) * batch_blocks / header.blocks_per_run();
    job.report("write", std::min(header.states, runs * block_states), header.states);
  };

  job.in_order((blocks + batch_blocks - 1) / batch_blocks, make, use);
  header.file_size = offset;
  header.fingerprint = fingerprint_of(plain_hashes);
  sink(header.index_offset(), index);
  sink(0, encode_header(header));
  return header;
}

}  // namespace tilebase

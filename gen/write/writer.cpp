#include "gen/write/writer.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>
#include <numeric>
#include <string>
#include <vector>

#include "gen/job/peers.hpp"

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
    out.resize(at + checked(ZSTD_compress2(context_.get(), &out[at], out.size() - at, plain.data(),
                                           plain.size())));
  }

 private:
  static std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) == 0) return result;
    throw SystemError(std::string("cannot compress a block: ") + ZSTD_getErrorName(result));
  }

  // The bytes have few values and almost no real repeats, so entropy coding does all the good, and
  // a short match costs more than it saves. These leave the match finder as little as zstd allows.
  void start() {
    context_.reset(ZSTD_createCCtx());
    if (!context_) throw std::bad_alloc();
    checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1));
    checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_minMatch, 7));
    checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_hashLog, 6));
#ifdef ZSTD_STATIC_LINKING_ONLY  // the build says so only where it links zstd's archive
    // The match finder can then stride past the whole block, and the bytes are coded even so.
    checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_targetLength, block_states));
    checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_literalCompressionMode, 1));
#endif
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

class TableWriter {
 public:
  TableWriter(Header header, const BlockSource& source, const ByteSink& sink, Job& job)
      : header_(std::move(header)),
        source_(source),
        sink_(sink),
        job_(job),
        peers_(job.peers()),
        hasher_(header_),
        batch_blocks_(batch_bytes / header_.plain_size(0)),
        batches_(job.slots()) {}

  void write_stretch(BlockRange range) {
    // Compressed blocks have no place in the file until the peers before have made theirs.
    const bool must_wait = is_compressed() && !peers_.is_first();
    std::uint64_t start =
        is_compressed() ? offset_ : header_.data_offset() + range.begin * header_.plain_size(0);
    std::vector<std::pair<std::uint64_t, Bytes>> waiting;
    peers_.together([&] {
      make_all(range, [&](std::uint64_t offset, ByteView bytes) {
        if (must_wait) {
          waiting.emplace_back(offset, Bytes(bytes.begin(), bytes.end()));
        } else {
          sink_(start + offset, bytes);
        }
      });
    });
    const std::vector<std::uint64_t> sizes = peers_.gather(stored_size_);
    start = std::accumulate(sizes.begin(), sizes.begin() + peers_.index(), offset_);
    offset_ = std::accumulate(sizes.begin(), sizes.end(), offset_);
    for (std::size_t at = 8; is_compressed() && at < index_.size();
         at += header_.index_entry_size()) {
      store_little(start + load_little<std::uint64_t>(&index_[at]), &index_[at]);
    }
    peers_.together([&] {
      for (const auto& [offset, bytes] : waiting) {
        job_.poll();
        sink_(start + offset, bytes);
      }
      sink_(header_.index_offset() + range.begin * header_.index_entry_size(), index_);
    });
    peers_.collect(plain_hashes_, [&](ByteView hashes) { fingerprinter_.add(hashes); });
  }

  Header finish() {
    const auto own = fingerprinter_.result().bytes;
    const std::string digest = peers_.broadcast(0, {own.begin(), own.end()});
    std::copy(digest.begin(), digest.end(), header_.fingerprint.bytes.begin());
    header_.file_size = offset_;
    peers_.on_first([&] { sink_(0, encode_header(header_)); });
    return header_;
  }

 private:
  bool is_compressed() const { return header_.encoding == Encoding::full; }

  void make(BlockRange range, Batch& batch) const {
    batch.stored.clear();
    batch.entries.clear();
    for (std::uint64_t block = range.begin; block < range.end; ++block) {
      source_(block, batch.plain);
      const std::uint64_t plain_hash = hasher_(block, batch.plain);
      std::uint64_t checksum = plain_hash;
      if (is_compressed()) {
        const std::size_t begin = batch.stored.size();
        batch.compressor.append(batch.plain, batch.stored);
        checksum = hasher_(block, ByteView(batch.stored).subspan(begin));
      } else {
        batch.stored.insert(batch.stored.end(), batch.plain.begin(), batch.plain.end());
      }
      batch.entries.push_back({plain_hash, checksum, batch.stored.size()});
    }
  }

  // The offsets that `sink` gets count from the range's start.
  void make_all(BlockRange range, const ByteSink& sink) {
    const std::uint64_t blocks = range.end - range.begin;
    index_.clear();
    index_.reserve(blocks * header_.index_entry_size());
    plain_hashes_.clear();
    plain_hashes_.reserve(blocks * 8);
    stored_size_ = 0;
    const auto make_batch = [&](std::uint64_t item, std::size_t slot) {
      const std::uint64_t begin = range.begin + item * batch_blocks_;
      make({begin, std::min(range.end, begin + batch_blocks_)}, batches_[slot]);
    };
    const auto use_batch = [&](std::uint64_t /*item*/, std::size_t slot) {
      const Batch& batch = batches_[slot];
      sink(stored_size_, batch.stored);
      for (const Batch::Entry& entry : batch.entries) {
        append_little(entry.plain_hash, plain_hashes_);
        append_little(entry.checksum, index_);
        if (is_compressed()) append_little<std::uint64_t>(stored_size_ + entry.end, index_);
      }
      stored_size_ += batch.stored.size();
      blocks_made_ += batch.entries.size();
      const std::uint64_t runs = blocks_made_ * peers_.count() / header_.blocks_per_run();
      job_.report("write", std::min(header_.entries(), runs * block_states), header_.entries());
    };
    job_.in_order((blocks + batch_blocks_ - 1) / batch_blocks_, make_batch, use_batch);
  }

  Header header_;
  const BlockSource& source_;
  const ByteSink& sink_;
  Job& job_;
  const Peers& peers_;
  BlockHasher hasher_;
  Fingerprinter fingerprinter_;  // only the first peer feeds it
  std::uint64_t batch_blocks_;
  std::vector<Batch> batches_;
  std::uint64_t offset_ = header_.data_offset();  // of the stretch in hand
  std::uint64_t blocks_made_ = 0;                 // by this peer

  // Of this peer's range. The index counts its offsets from the range's start, until that is known.
  Bytes index_;
  Bytes plain_hashes_;
  std::uint64_t stored_size_ = 0;
};

}  // namespace

Header write_table(Header header, std::uint32_t stretches,
                   const std::function<BlockRange(std::uint32_t stretch)>& prepare,
                   const BlockSource& source, const ByteSink& sink, Job& job) {
  TableWriter writer(std::move(header), source, sink, job);
  for (std::uint32_t stretch = 0; stretch < stretches; ++stretch) {
    writer.write_stretch(prepare(stretch));
  }
  return writer.finish();
}

}  // namespace tilebase

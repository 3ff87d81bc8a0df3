// The file is a header, and then each array of the MemoryStore for the whole space, chunk after
// chunk. The header is 64-bit numbers: a hash of the rest of it, the arrays' checksum, and the
// counts up to the first 0.
#include "gen/write/checkpoint.hpp"

#define XXH_INLINE_ALL
#include <fcntl.h>
#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>

#include "gen/plan/plan.hpp"
#include "gen/sweep/memory_store.hpp"
#include "gen/write/shared_file.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// Raise it whenever the file, or the meaning of MemoryStore::arrays(), changes.
constexpr int checkpoint_version = 1;

constexpr std::size_t header_size = 4096;
constexpr std::size_t piece_bytes = std::size_t{8} << 20;
using HeaderNumbers = std::array<std::uint64_t, header_size / 8>;

Descriptor open_to_read(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_system_error("read", path.string());
  return file;
}

// Whole chunks of one array, which are neighbours both in memory and in the file.
struct Piece {
  // Each chunk is hashed with its place, and the hashes are added, so any split gives one sum.
  std::uint64_t checksum() const {
    std::uint64_t sum = 0;
    for (std::size_t at = 0; at < bytes.size(); at += chunk_bytes) {
      sum += XXH3_64bits_withSeed(&bytes[at], chunk_bytes, (offset + at) * 0x9e3779b97f4a7c15);
    }
    return sum;
  }

  std::uint64_t offset;
  std::span<std::uint8_t> bytes;
  std::size_t chunk_bytes;
};

class Checkpoint {
 public:
  Checkpoint(const Space& space, const fs::path& path, Job& job)
      : space_(space), path_(path), job_(job), peers_(job.peers()) {}

  // As the first peer sees it; nothing if there is no file.
  std::optional<HeaderNumbers> read_header() const {
    std::string text;
    peers_.on_first([&] {
      std::error_code absent;
      if (!fs::exists(fs::symlink_status(path_, absent))) return;
      std::array<std::uint8_t, header_size> bytes{};
      if (fs::is_regular_file(path_, absent)) read_at(open_to_read(path_), 0, bytes, path_);
      text.assign(bytes.begin(), bytes.end());
    });
    text = peers_.broadcast(0, text);
    if (text.empty()) return std::nullopt;
    HeaderNumbers numbers{};
    std::memcpy(numbers.data(), text.data(), header_size);
    if (numbers[0] != hash_of(numbers)) refuse("is from another job or version, or is damaged");
    return numbers;
  }

  void restore(Sweep& search, MemoryStore& store, const HeaderNumbers& numbers) const {
    const std::vector counts(numbers.begin() + 2, std::find(numbers.begin() + 2, numbers.end(), 0));
    std::atomic<std::uint64_t> checksum = 0;
    std::atomic<std::uint64_t> cut_short = 0;
    peers_.together([&] {
      const Descriptor file = open_to_read(path_);
      search.resume(counts);
      store.resume(search.depth(), [&] {
        const std::vector<Piece> pieces = pieces_of(store);
        job_.for_ranges(pieces.size(), 1, [&](std::size_t at, std::size_t /*end*/) {
          if (!read_at(file, pieces[at].offset, pieces[at].bytes, path_)) ++cut_short;
          checksum += pieces[at].checksum();
        });
      });
    });
    if (peers_.total(cut_short) != 0) refuse("is damaged: it is cut short");
    if (peers_.total(checksum) != numbers[1]) refuse("is damaged: it fails its checksum");
  }

  void save(const Sweep& search, MemoryStore& store, std::uint64_t reserved) const {
    HeaderNumbers numbers{};
    if (search.counts().size() + 2 > numbers.size()) throw SystemError("the search is too deep");
    peers_.on_first([&] { require_room_for(store, reserved); });
    SharedFile file(path_, peers_);
    const std::vector<Piece> pieces = pieces_of(store);
    std::atomic<std::uint64_t> checksum = 0;
    peers_.together([&] {
      job_.in_order(
          pieces.size(),
          [&](std::size_t at, std::size_t /*slot*/) { checksum += pieces[at].checksum(); },
          [&](std::size_t at, std::size_t /*slot*/) {
            file.write(pieces[at].offset, pieces[at].bytes);
          });
    });
    numbers[1] = peers_.total(checksum);
    std::copy(search.counts().begin(), search.counts().end(), &numbers[2]);
    numbers[0] = hash_of(numbers);
    peers_.on_first([&] {
      file.write(0, {reinterpret_cast<std::uint8_t*>(&numbers), header_size});
    });
    file.commit();
  }

 private:
  [[noreturn]] void refuse(const std::string& fault) const {
    throw TableError({"the checkpoint " + path_.string() + " " + fault,
                      "move or delete it to start from the beginning",
                      give(Setting::checkpoint_dir, "DIR"), Code::damaged_table});
  }

  // A header that is of another job, version or byte order fails just as a damaged one does.
  std::uint64_t hash_of(const HeaderNumbers& numbers) const {
    const std::string identity = path_.stem().string() + " " + std::to_string(space_.states()) +
                                 " " + std::to_string(space_.plane_of(space_.seeds().front())) +
                                 " " + std::to_string(checkpoint_version);
    return XXH3_64bits_withSeed(&numbers[1], header_size - 8,
                                XXH3_64bits(identity.data(), identity.size()));
  }

  std::vector<Piece> pieces_of(MemoryStore& store) const {
    const Share share = store.share();
    const std::size_t runs = share.is_split() ? space_.planes() : 1;
    const std::size_t run_chunks = space_.planes() * share.size / runs;
    std::vector<Piece> pieces;
    std::uint64_t start = header_size;
    for (const ChunkArray& array : store.arrays()) {
      const std::size_t each = array.chunk_bytes;
      const std::size_t step = piece_bytes / each;
      for (std::size_t run = 0; run < runs; ++run) {
        for (std::size_t at = 0; at < run_chunks; at += step) {
          pieces.push_back({start + (run * share.plane_chunks + share.first + at) * each,
                            {array.bytes + (run * run_chunks + at) * each,
                             std::min(step, run_chunks - at) * each},
                            each});
        }
      }
      start += space_.planes() * share.plane_chunks * each;
    }
    return pieces;
  }

  // The last checkpoint stays until the next is whole, and then gives its room back.
  void require_room_for(MemoryStore& store, std::uint64_t reserved) const {
    std::uint64_t size = header_size;
    for (const ChunkArray& array : store.arrays()) {
      size += space_.planes() * store.share().plane_chunks * array.chunk_bytes;
    }
    create_folder(path_.parent_path());
    std::error_code error;
    const std::uint64_t last_size = fs::file_size(path_, error);
    require_disk(size + reserved - std::min(reserved, error ? 0 : last_size), path_.parent_path(),
                 {"it needs", "free some", give(Setting::checkpoint_dir, "DIR")});
  }

  const Space& space_;
  const fs::path& path_;
  Job& job_;
  const Peers& peers_;
};

}  // namespace

SweepResult resumable_sweep(const Space& space, DepthCode code, const fs::path& path,
                            std::uint64_t reserved, Job& job, std::size_t deepest) {
  const Checkpoint checkpoint(space, path, job);
  const std::optional<HeaderNumbers> header =
      path.empty() ? std::nullopt : checkpoint.read_header();
  const std::unique_ptr<MemoryStore> store = memory_store_for(space, code, job);
  Sweep search(space, *store, deepest, job);
  const auto depth = [&] { return "depth " + std::to_string(search.depth()); };
  if (header) {
    checkpoint.restore(search, *store, *header);
    job.note("going on from " + depth() + ", saved in " + path.string());
  }
  for (Clock::time_point last = Clock::now(); search.advance();) {
    // A checkpoint of the last depth would not tell which states are the deepest.
    if (path.empty() || (deepest != 0 && search.unreached() == 0)) continue;
    const bool due =
        job.peers().is_first() && Clock::now() - last >= job.options().checkpoints.every;
    if (job.peers().total(due ? 1 : 0) == 0) continue;
    try {
      checkpoint.save(search, *store, reserved);
      job.note("saved " + depth() + " in " + path.string());
    } catch (const SystemError& error) {
      Message warning = error.message();
      warning.cause.insert(0, "going on without a checkpoint of " + depth() + ": ");
      job.note(warning);
    }
    last = Clock::now();
  }
  return std::move(search).finish();
}

}  // namespace tilebase

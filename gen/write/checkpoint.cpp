// The file is a header, and then each array of Sweep::state() for the whole space, chunk after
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

#include "gen/write/atomic_file.hpp"
#include "lookup/os/machine.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// Raise it whenever the file, or the meaning of Sweep::state(), changes.
constexpr int checkpoint_version = 1;

constexpr std::size_t header_size = 4096;
constexpr std::size_t piece_bytes = std::size_t{8} << 20;
using HeaderNumbers = std::array<std::uint64_t, header_size / 8>;

fs::path path_of(const fs::path& folder, const std::string& name) {
  return folder.empty() ? folder : folder / (name + ".checkpoint");
}

// A header that is of another job, version or byte order fails just as a damaged one does.
std::uint64_t hash_of(const HeaderNumbers& numbers, const std::string& name, const Space& space) {
  const std::string identity = name + " " + std::to_string(space.states()) + " " +
                               std::to_string(space.goal_layout()) + " " +
                               std::to_string(checkpoint_version);
  return XXH3_64bits_withSeed(&numbers[1], header_size - 8,
                              XXH3_64bits(identity.data(), identity.size()));
}

Descriptor open_to_read(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_system_error("read", path.string());
  return file;
}

}  // namespace

// Whole chunks of one array, which are neighbours both in memory and in the file.
struct Checkpoints::Piece {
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

Checkpoints::Checkpoints(const Space& space, const std::string& name, Job& job,
                         std::uint64_t reserved)
    : space_(space),
      job_(job),
      peers_(job.peers()),
      name_(name),
      path_(path_of(job.checkpoints().folder, name)),
      reserved_(reserved) {}

SweepResult Checkpoints::sweep(DepthCode code) {
  if (path_.empty()) return tilebase::sweep(space_, code, job_);
  std::optional<Sweep> search(std::in_place, space_, code, job_);
  if (const std::optional<std::string> header = read_header()) {
    if (restore(*search, *header)) {
      job_.note("going on from depth " + std::to_string(search->counts().size() - 1) +
                ", saved in " + path_.string());
    } else {
      job_.note(path_.string() +
                " is damaged, or from another version; starting from the beginning");
      search.emplace(space_, code, job_);
    }
  }
  for (Clock::time_point last = Clock::now(); search->advance();) {
    const bool due = peers_.is_first() && Clock::now() - last >= job_.checkpoints().every;
    if (peers_.total(due ? 1 : 0) == 0) continue;
    const std::string depth = std::to_string(search->counts().size() - 1);
    try {
      save(*search);
      job_.note("saved depth " + depth + " in " + path_.string());
    } catch (const SystemError& error) {
      job_.note("going on without a checkpoint of depth " + depth + ": " + error.what());
    }
    last = Clock::now();
  }
  return std::move(*search).finish();
}

std::string Checkpoints::encode(const Summary& summary) const {
  HeaderNumbers numbers{0, summary.checksum};
  if (summary.counts.size() + 2 > numbers.size()) throw SystemError("the search is too deep");
  std::copy(summary.counts.begin(), summary.counts.end(), &numbers[2]);
  numbers[0] = hash_of(numbers, name_, space_);
  return {reinterpret_cast<const char*>(numbers.data()), header_size};
}

std::optional<Checkpoints::Summary> Checkpoints::decode(const std::string& header) const {
  HeaderNumbers numbers{};
  std::memcpy(numbers.data(), header.data(), header_size);
  if (numbers[0] != hash_of(numbers, name_, space_)) return std::nullopt;
  return Summary{{numbers.begin() + 2, std::find(numbers.begin() + 2, numbers.end(), 0)},
                 numbers[1]};
}

std::uint64_t Checkpoints::size_of(Sweep& search) const {
  std::uint64_t size = header_size;
  for (const ChunkArray& array : search.state()) {
    size += space_.layouts() * search.share().plane_chunks * array.chunk_bytes;
  }
  return size;
}

std::vector<Checkpoints::Piece> Checkpoints::pieces_of(Sweep& search) const {
  const Share& share = search.share();
  const std::size_t runs = share.is_split() ? space_.layouts() : 1;
  const std::size_t run_chunks = space_.layouts() * share.size / runs;
  std::vector<Piece> pieces;
  std::uint64_t start = header_size;
  for (const ChunkArray& array : search.state()) {
    const std::size_t each = array.chunk_bytes;
    const std::size_t step = piece_bytes / each;
    for (std::size_t run = 0; run < runs; ++run) {
      for (std::size_t at = 0; at < run_chunks; at += step) {
        pieces.push_back(
            {start + (run * share.plane_chunks + share.first + at) * each,
             {array.bytes + (run * run_chunks + at) * each, std::min(step, run_chunks - at) * each},
             each});
      }
    }
    start += space_.layouts() * share.plane_chunks * each;
  }
  return pieces;
}

// As rank 0 sees it; nothing if there is no file. One that is too short reads as ending in zeros.
std::optional<std::string> Checkpoints::read_header() const {
  std::string header;
  peers_.together([&] {
    if (!peers_.is_first()) return;
    std::error_code absent;
    if (!fs::is_regular_file(path_, absent)) return;
    std::array<std::uint8_t, header_size> bytes{};
    read_at(open_to_read(path_), 0, bytes, path_);
    header.assign(bytes.begin(), bytes.end());
  });
  header = peers_.broadcast(0, header);
  return header.empty() ? std::nullopt : std::optional(header);
}

// A file that cannot be read is an error, and not damage: it may be sound, and worth days.
bool Checkpoints::restore(Sweep& search, const std::string& header) const {
  const std::optional<Summary> summary = decode(header);
  if (!summary) return false;
  std::atomic<std::uint64_t> checksum = 0;
  std::atomic<std::uint64_t> cut_short = 0;
  peers_.together([&] {
    const Descriptor file = open_to_read(path_);
    search.resume(summary->counts, [&] {
      const std::vector<Piece> pieces = pieces_of(search);
      job_.for_ranges(pieces.size(), 1, [&](std::size_t at, std::size_t /*end*/) {
        if (!read_at(file, pieces[at].offset, pieces[at].bytes, path_)) ++cut_short;
        checksum += pieces[at].checksum();
      });
    });
  });
  return peers_.total(cut_short) == 0 && peers_.total(checksum) == summary->checksum;
}

// The last checkpoint stays until the next is whole, and then gives its room back.
void Checkpoints::require_disk(std::uint64_t size) const {
  std::error_code error;
  fs::create_directories(path_.parent_path(), error);
  if (error) throw_system_error("create", path_.parent_path().string(), error.value());
  const std::uint64_t last_size = fs::file_size(path_, error);
  const std::uint64_t needed = size + reserved_ - std::min(reserved_, error ? 0 : last_size);
  const std::uint64_t free = available_disk(path_.parent_path());
  if (needed <= free) return;
  throw SystemError("it needs " + in_units(static_cast<double>(needed)) + " of disk, and only " +
                    in_units(static_cast<double>(free)) + " is free in " +
                    path_.parent_path().string() + "; free some, or give --checkpoint-dir");
}

void Checkpoints::save(Sweep& search) const {
  peers_.together([&] {
    if (peers_.is_first()) require_disk(size_of(search));
  });
  AtomicFile file(path_, peers_);
  const std::vector<Piece> pieces = pieces_of(search);
  std::atomic<std::uint64_t> checksum = 0;
  peers_.together([&] {
    job_.in_order(
        pieces.size(),
        [&](std::size_t at, std::size_t /*slot*/) { checksum += pieces[at].checksum(); },
        [&](std::size_t at, std::size_t /*slot*/) {
          file.write(pieces[at].offset, pieces[at].bytes);
        });
  });
  const std::string header = encode({search.counts(), peers_.total(checksum)});
  peers_.together([&] {
    if (peers_.is_first()) file.write(0, Bytes(header.begin(), header.end()));
  });
  file.commit();
}

void remove_unfinished_checkpoints(const fs::path& folder, const std::string& name) {
  if (!folder.empty()) AtomicFile::remove_abandoned(path_of(folder, name));
}

void remove_checkpoint(const fs::path& folder, const std::string& name) {
  if (!folder.empty()) unlink(path_of(folder, name).c_str());
}

}  // namespace tilebase

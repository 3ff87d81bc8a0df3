// Making tables: plan() says what that will take, and generate() makes them where a Catalog will
// find them. verify() checks one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tilebase/gen/job.hpp"
#include "tilebase/lookup/catalog.hpp"

namespace tilebase {

enum class TableKind : std::uint8_t {
  counts,    // of the states at each depth, with no file
  whole,     // one table of every state
  patterns,  // a pattern database for each group of tiles, which together guide a search
};

inline constexpr std::size_t max_deepest = 100;

struct Generated {
  std::filesystem::path path;  // empty for counts
  Header header;               // for counts, only the puzzle, the states and the counts
  // For counts: the boards at the greatest depth, or max_deepest of them, for the caller's goal.
  // They do not depend on the threads, the peers or the memory.
  std::vector<Board> deepest{};
};

struct GenerateOptions {
  Rules rules = Rules::single;
  std::optional<Encoding> layout{};  // by default full for a whole table of up to 12 cells
  // Asks for pattern databases: "5-5-5", "1-7/8-15", "aaaa/aaaa/bbbb/bbb.", or "" for the usual
  // ones.
  std::optional<std::string> patterns{};
  std::filesystem::path folder = default_table_folder();  // made if missing
  JobOptions job{};

  // By default whole; but patterns if they are asked for, or for a lone process past 14 cells under
  // the usual rules, or at 15 or 16 with multi-tile moves. Those need an ordinary goal.
  std::optional<TableKind> kind{};
  // In place of `folder`: a whole table's file, or a folder for pattern databases.
  std::filesystem::path path{};
  // Saves checkpoints even if the job names no folder for them: they then go beside the tables. If
  // it does name one, that folder is made, and tested for writing, before the sweep starts.
  bool resumable = false;
  // Hears of each table once it is on disk. Only after that is its checkpoint removed.
  std::function<void(const Generated&)> on_done{};

  // The most bytes to use; by default, what the machine has free. A sweep that needs more keeps the
  // rest in a file in `scratch`, which is by default beside the checkpoint, or else the tables.
  // Only a lone process can do that. The program's own buffers, up to 64 MB, come on top.
  std::optional<std::uint64_t> memory{};
  std::filesystem::path scratch{};
};

// Larger rounds of messages cost less in latency; smaller ones stay in the processor's cache.
inline constexpr std::size_t default_round_bytes = std::size_t{2} << 20;

// The processes that a job is shared among.
struct Split {
  int peers = 1;
  std::size_t round_bytes = default_round_bytes;
  bool over_mpi = false;  // then even one peer makes only counts and whole tables
};

// In bytes. They are doubles because the larger boards pass 2^64.
struct Resources {
  double memory = 0;  // of one process
  double disk = 0;
};

class PatternRanking;

// One table, or one count.
struct TablePlan {
  Puzzle puzzle;                       // the stored one that serves the goal
  std::optional<Encoding> encoding{};  // none: only counts
  CellSet pattern = 0;                 // none: the whole puzzle
  Split split{};
  double states = 0;
  Resources needed{};                               // a full table's disk is estimated from above
  double checkpoint_bytes = 0;                      // about the size of the largest
  std::shared_ptr<const PatternRanking> ranking{};  // the numbering of a pattern's states
  bool is_in_set = false;                           // one of a set that guides a search
  double scratch_bytes = 0;  // about the most, for a sweep on disk; that needs no other checkpoint

  bool is_on_disk() const { return scratch_bytes > 0; }
};

// One plan for each pattern, or else just one. It looks at neither the disk nor the machine, so a
// sweep is on disk only if `memory` is too little for it. Throws InputError if the options
// contradict each other, or ask for patterns that the puzzle cannot have, and SystemError if no
// sweep fits `memory`.
std::vector<TablePlan> plan(const Board& goal, const GenerateOptions& options, Split split = {});

// Carries out each plan in turn, from its checkpoint if there is one, and returns the files. A file
// is replaced only when the new table is whole and on disk. Every peer must make the same call.
//
// Throws as plan() does, Interrupted, SystemError, or TableError if a file that it would replace is
// a checkpoint or scratch file that it cannot use, or a table of something else. Tables that would
// not all fit, even with a sweep on disk, are refused before any sweep, with Code::no_room, the
// figures and what would fit.
std::vector<std::filesystem::path> generate(const Board& goal, const GenerateOptions& options = {});

// For a Catalog: it generates in this process, with the search's threads and deadline. The job's
// `on_note` hears when it starts, and why if it fails; `on_progress` gets the fraction of all the
// work. It throws as generate() does.
TableProvider generating_provider(JobOptions job = {});

enum class Rigour : std::uint8_t {
  bytes,   // every checksum, and the fingerprint
  sample,  // and the entries around some states, drawn by a seed
  proof,   // and every distance, parent and count
};

struct VerifyOptions {
  std::optional<Rigour> rigour{};  // by default a proof, or a sample where that would take too long
  std::uint64_t samples = 20'000;
  std::uint64_t seed = 1;
};

// Checks the bytes, then what they claim, and returns what it did. Throws TableError at a fault,
// SystemError if a proof would not fit in memory, InputError for a sample of no states, or
// Interrupted.
Rigour verify(const Table& table, const VerifyOptions& options, Job& job);

}  // namespace tilebase

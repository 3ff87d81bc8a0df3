// Making tables: a TableSpec says what is wanted, plan() what that will take, and generate() makes
// it where a Catalog will find it. verify() checks one.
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
  patterns,  // a table for each group of tiles, which together guide a search
};

struct TableSpec {
  Board goal;  // which gives the shape
  Rules rules = Rules::single;
  // By default whole; but patterns if there is a partition, or for a lone process past 14 cells
  // under single rules, or at 15 or 16 under multi. Those need an ordinary goal.
  std::optional<TableKind> kind{};
  std::optional<Encoding> encoding{};  // by default full for a whole table of up to 12 cells
  std::string partition{};  // "5-5-5", "1-7/8-15" or "aaaa/aaaa/bbbb/bbb."; empty for the usual one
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
};

// One plan for each pattern, or else just one. It looks at neither the disk nor the machine. Throws
// InputError if the spec contradicts itself, or asks for patterns that the puzzle cannot have.
std::vector<TablePlan> plan(const TableSpec& spec, Split split = {});

struct Destination {
  std::filesystem::path folder = default_table_folder();  // made if missing
  std::filesystem::path path{};  // in its place: a whole table's file, or a folder for patterns
  // Saves checkpoints even if the job names no folder for them: they then go beside the tables. If
  // it does name one, that folder is made, and tested for writing, before the sweep starts.
  bool resumable = false;
};

struct Generated {
  std::filesystem::path path;  // empty for counts
  Header header;               // for counts, only the puzzle, the states and the counts
};

// Carries out each plan in turn, from its checkpoint if there is one. A file is replaced only when
// the new table is whole and on disk; `on_done` then hears of it, and only after that is the
// checkpoint removed. Every peer of the job must make the same call.
//
// Throws InputError as plan() does, Interrupted, or SystemError. Tables that would not all fit
// are refused before any sweep, with Code::no_room, the figures and what would fit.
std::vector<Generated> generate(const TableSpec& spec, const Destination& destination, Job& job,
                                const std::function<void(const Generated&)>& on_done = {});

// The same in a job of its own, whose `on_progress` gets the fraction of all the tables' work.
void generate_as_one(const TableSpec& spec, const Destination& destination, JobOptions options);

// For a Catalog: it generates in this process, with the search's threads and deadline. The job's
// `on_note` hears when it starts, and why if it fails; `on_progress` gets the fraction of all the
// work. It throws as generate() does.
TableProvider generating_provider(JobOptions job = {});

struct GenerateOptions {
  Rules rules = Rules::single;
  std::optional<Encoding> layout{};
  std::optional<std::string> patterns{};  // asks for patterns, of this partition
  std::filesystem::path folder = default_table_folder();
  JobOptions job{};
};

// A short form of the same, which returns the files.
std::vector<std::filesystem::path> generate(const Board& goal, const GenerateOptions& options = {});

enum class Rigour : std::uint8_t {
  bytes,   // every checksum, and the fingerprint
  sample,  // and the entries around some states, drawn by a seed
  proof,   // and every distance, parent and count
};

// A proof of this many states takes under a minute.
inline constexpr Rank max_states_proven_unasked = 2'000'000'000;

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

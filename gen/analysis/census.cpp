#include "tilebase/gen/census.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gen/plan/limits.hpp"
#include "gen/plan/plan.hpp"
#include "gen/write/block_maker.hpp"
#include "lookup/table/block_reader.hpp"

namespace tilebase {
namespace {

// A compact table has no distances to scan, and sweeping again is quicker than decoding it. It is
// read all the same, since a damaged table is never passed over.
void check_blocks(const TableFile& file, Job& job) {
  job.for_ranges(file.header().blocks(), 256, [&](std::uint64_t begin, std::uint64_t end) {
    BlockReader reader(file);
    for (std::uint64_t block = begin; block < end; ++block) reader.read(block);
  });
}

// Callers index by depth, and a checksum does not prove a table.
void check_distances(ByteView distances, const TableFile& file) {
  std::uint8_t deepest = 0;
  for (const std::uint8_t distance : distances) deepest = std::max(deepest, distance);
  if (deepest > file.header().max_depth())
    throw_damaged(file.name(), "a distance is past its greatest");
}

// A distance has a byte, as in a full table.
Header shallow_enough(Header header) {
  if (header.max_depth() <= max_table_depth) return header;
  throw InputError(
      {"this keeps every state's distance, so the limit is " + counted(max_table_depth, "move") +
           ", and this goal's deepest state is at " + std::to_string(header.max_depth()),
       "choose a smaller board, name fewer tiles, or ask only for the states at each depth",
       {},
       Code::past_limit});
}

}  // namespace

// A full table's blocks are made from these bitmaps as they are needed. Compressing them all into
// a table in memory would take several times as long as the sweep.
struct Census::Swept {
  Swept(const Puzzle& puzzle, Job& job)
      : space(whole_space(puzzle)),
        result(sweep(space, depth_code_for(puzzle, Encoding::full), job)),
        header(shallow_enough(with_counts({puzzle, Encoding::full}, space, result))),
        maker(header, space, result) {}

  Space space;
  SweepResult result;
  Header header;
  BlockMaker maker;
};

Census::Census(const Board& goal, Rules rules, const Catalog& catalog, Job& job)
    : numbering_(goal, rules), table_(catalog.find(puzzle_for(goal, rules))) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  if (!table_ || table_->header().encoding != Encoding::full) {
    if (!visiting_limit.allows(goal, rules)) {
      const std::string cause = visiting_limit.excuse("without a full table, this", goal, rules);
      if (!can_be_full(puzzle)) visiting_limit.require("this", goal, rules);
      throw InputError(missing_table(cause, goal, rules, Encoding::full, catalog.folder(),
                                     resources_available(catalog.folder())));
    }
    if (table_) check_blocks(table_->file(), job);
    require_room({with_figures({puzzle, Encoding::full})}, resources_available({}));
    swept_ = std::make_shared<const Swept>(puzzle, job);
  }
  const Header& header = swept_ ? swept_->header : table_->header();
  distribution_.counts = header.counts;
  if (header.copies > 1 || !can_be_full(puzzle)) keep_distances(job);
}

ByteView Census::read(std::uint64_t block, Bytes& buffer,
                      std::optional<BlockReader>& reader) const {
  if (swept_) {
    swept_->maker.make(block, buffer);
    return buffer;
  }
  if (!reader) reader.emplace(table_->file());
  const ByteView bytes = reader->read(block);
  if (block % 2 == 0) check_distances(bytes, table_->file());
  return bytes;
}

void Census::keep_distances(Job& job) {
  const Header& header = swept_ ? swept_->header : table_->header();
  require_memory(header.entries() + header.states, {"the distances need", "free some"});
  Bytes entries(header.entries());
  job.for_ranges(header.runs(), 64, [&](std::uint64_t begin, std::uint64_t end) {
    Bytes buffer;
    std::optional<BlockReader> reader;
    for (std::uint64_t run = begin; run < end; ++run) {
      std::ranges::copy(read(2 * run, buffer, reader), &entries[run * block_states]);
    }
  });
  Bytes states(header.states);
  numbering_.scan("read", job, [&](const Run& run) {
    for (Rank rank = run.first; rank < run.first + run.size; ++rank)
      states[rank] = entries[numbering_.entry_of(rank)];
  });
  distances_ = std::make_shared<const Bytes>(std::move(states));
  swept_.reset();
}

void Census::scan(std::string_view phase, Fields fields, Job& job, const RunWork& make,
                  const RunWork& use) const {
  struct Buffers {  // one for each field, since a block is valid only until the next is read
    std::array<Bytes, 2> made;
    std::array<std::optional<BlockReader>, 2> readers;
    std::vector<std::uint64_t> parents;
  };
  std::vector<Buffers> slots(job.slots());
  const auto from_blocks = [&](Run& run, Buffers& own) {
    const std::uint64_t block = run.first / block_states * 2;
    run.distances = read(block, own.made[0], own.readers[0]);
    if (fields == Fields::distances) return;
    const ByteView parents = read(block + 1, own.made[1], own.readers[1]);
    own.parents.assign(parents.begin(), parents.end());
  };
  const auto from_distances = [&](Run& run, Buffers& own) {
    const ByteView all = *distances_;
    run.distances = all.subspan(run.first, run.size);
    if (fields == Fields::distances) return;
    own.parents.assign(run.size, 0);
    numbering_.neighbours(run.first, run.size, [&](std::size_t at, std::span<const Rank> next) {
      for (std::size_t bit = 0; bit < next.size(); ++bit) {
        if (all[next[bit]] < all[run.first + at]) own.parents[at] |= std::uint64_t{1} << bit;
      }
    });
  };
  const auto fill_and_make = [&](Run& run) {
    distances_ ? from_distances(run, slots[run.slot]) : from_blocks(run, slots[run.slot]);
    run.parents = slots[run.slot].parents;
    make(run);
  };
  numbering_.scan(phase, job, fill_and_make, use);
}

Bytes Census::distances(Job& job) const {
  require_memory(numbering_.states(), {"the distances need", "free some"});
  Bytes all(numbering_.states());
  scan("read", Fields::distances, job,
       [&](const Run& run) { std::ranges::copy(run.distances, all.data() + run.first); });
  return all;
}

std::vector<Distribution> split_by_blank(const Census& census, Job& job) {
  const Numbering& numbering = census.numbering();
  const Extent extent(puzzle_for(numbering.goal(), numbering.rules()));
  const auto placements = static_cast<Rank>(std::llround(extent.layouts)) / extent.parities;
  const std::size_t piece =
      std::gcd(numbering.states() / placements, block_states);  // has one blank
  const std::vector<Distribution> empty(
      numbering.shape().cells(), {std::vector<std::uint64_t>(census.distribution().counts.size())});
  std::vector<std::vector<Distribution>> parts(job.slots(), empty);
  census.scan("split", Census::Fields::distances, job, [&](const Run& run) {
    for (std::size_t start = 0; start < run.size; start += piece) {
      auto& counts = parts[run.slot][numbering.board(run.first + start).blank()].counts;
      for (const std::uint8_t distance : run.distances.subspan(start, piece)) ++counts[distance];
    }
  });
  std::vector<Distribution> split = empty;
  for (std::size_t cell = 0; cell < split.size(); ++cell) {
    std::vector<std::uint64_t>& counts = split[cell].counts;
    for (std::size_t depth = 0; depth < counts.size(); ++depth) {
      for (const auto& part : parts) counts[depth] += part[cell].counts[depth];
    }
    while (!counts.empty() && counts.back() == 0) counts.pop_back();
  }
  return split;
}

}  // namespace tilebase

#include "tilebase/gen/census.hpp"

#include <algorithm>
#include <deque>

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

bool includes(Census::Fields fields, Census::Fields field) {
  return (static_cast<unsigned>(fields) & static_cast<unsigned>(field)) != 0;
}

}  // namespace

// A full table's blocks are made from these bitmaps as they are needed. Compressing them all into
// a table in memory would take several times as long as the sweep.
struct Census::Swept {
  Swept(const Puzzle& puzzle, Job& job)
      : space(whole_space(puzzle)),
        result(sweep(space, depth_code_for(puzzle.rules, Encoding::full), job)),
        header{puzzle, Encoding::full, space.states(), result.counts},
        maker(header, space, result, job.kernels()) {}

  Space space;
  SweepResult result;
  Header header;
  BlockMaker maker;
};

Census::Census(const Board& goal, Rules rules, const Catalog& catalog, Job& job)
    : numbering_(goal, rules), table_(catalog.find(puzzle_for(goal, rules))) {
  if (table_ && table_->header().encoding() == Encoding::full) {
    distribution_.counts = table_->header().counts;
    return;
  }
  if (!visiting_limit.allows(goal.shape())) {
    throw InputError(missing_table(
        "this needs every state's distance, which past " + std::to_string(visiting_limit.cells) +
            " cells only a full table gives",
        goal, rules, Encoding::full, catalog.folder(), resources_available(catalog.folder())));
  }
  if (table_) check_blocks(table_->file(), job);
  const Puzzle puzzle = puzzle_for(goal, rules);
  require_room({with_figures({puzzle, Encoding::full})}, resources_available({}));
  swept_ = std::make_shared<const Swept>(puzzle, job);
  distribution_.counts = swept_->header.counts;
}

void Census::scan(std::string_view phase, Fields fields, Job& job, const RunWork& make,
                  const RunWork& use) const {
  // One of each for both fields of a slot, since a block is valid only until the next is read.
  std::vector<Bytes> made(2 * job.slots());
  std::deque<BlockReader> readers;
  while (!swept_ && readers.size() < made.size()) readers.emplace_back(table_->file());
  const auto read = [&](std::uint64_t block, std::size_t slot) -> ByteView {
    const std::size_t own = 2 * slot + block % 2;
    if (!swept_) return readers[own].read(block);
    swept_->maker.make(block, made[own]);
    return made[own];
  };
  const auto fill_and_make = [&](Run& run) {
    const std::uint64_t block = run.first / block_states * 2;
    if (includes(fields, Fields::distances)) {
      run.distances = read(block, run.slot);
      if (!swept_) check_distances(run.distances, table_->file());
    }
    if (includes(fields, Fields::parents)) run.parents = read(block + 1, run.slot);
    make(run);
  };
  numbering_.scan(phase, job, fill_and_make, use);
}

Bytes Census::gather(Fields field, Job& job) const {
  if (field != Fields::distances && field != Fields::parents) {
    throw InputError("gather takes one field: the distances or the parents");
  }
  Bytes all(numbering_.states());
  scan("read", field, job, [&](const Run& run) {
    const ByteView bytes = field == Fields::distances ? run.distances : run.parents;
    std::copy(bytes.begin(), bytes.end(), all.data() + run.first);
  });
  return all;
}

std::vector<Distribution> split_by_blank(const Census& census, Job& job) {
  const Numbering& numbering = census.numbering();
  const std::size_t piece =
      std::min(plane_size(numbering.shape().cells() - 1), block_states);  // has one blank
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
    while (counts.back() == 0) counts.pop_back();
  }
  return split;
}

}  // namespace tilebase

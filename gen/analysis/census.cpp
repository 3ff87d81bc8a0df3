#include "tilebase/gen/analysis/census.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "tilebase/gen/analysis/limits.hpp"
#include "tilebase/gen/store/generate.hpp"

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

bool includes(Census::Fields fields, Census::Fields field) {
  return (static_cast<unsigned>(fields) & static_cast<unsigned>(field)) != 0;
}

}  // namespace

Census::Census(const Board& goal, Rules rules, const Catalog& catalog, Job& job)
    : numbering_(goal, rules), table_(catalog.find(numbering_.reduction().puzzle())) {
  if (!table_ || table_->header().layout != Layout::full) {
    if (!visiting_limit.allows(goal.shape())) {
      throw InputError("this needs every state's distance, which past " +
                       std::to_string(visiting_limit.cells) +
                       " cells only a full table gives; run: " + whole_table_command(goal, rules) +
                       " --layout full");
    }
    if (table_) check_blocks(table_->file(), job);
    made_ = std::make_shared<const Bytes>(
        generate_in_memory(numbering_.reduction().puzzle(), Layout::full, job));
    table_ = std::make_shared<const Table>(TableFile(*made_, "the table in memory"));
  }
  distribution_.counts = table_->header().counts;
}

void Census::scan(std::string_view phase, Fields fields, Job& job, const RunWork& make,
                  const RunWork& use) const {
  struct Slot {
    explicit Slot(const TableFile& file) : distances(file), parents(file) {}
    BlockReader distances;
    BlockReader parents;
    Run run;
  };
  const Header& header = table_->header();
  std::deque<Slot> slots;
  while (slots.size() < job.slots()) slots.emplace_back(table_->file());
  job.in_order(
      header.runs(),
      [&](std::uint64_t index, std::size_t slot) {
        Run& run = slots[slot].run;
        run = {index * block_states, header.states_in_run(index), {}, {}, slot};
        if (includes(fields, Fields::distances)) {
          run.distances = slots[slot].distances.read(2 * index);
          // Callers index by depth, and a checksum does not prove a table.
          std::uint8_t deepest = 0;
          for (const std::uint8_t distance : run.distances) deepest = std::max(deepest, distance);
          if (deepest > header.max_depth()) {
            throw_damaged(table_->file().name(), "a distance is past its greatest");
          }
        }
        if (includes(fields, Fields::parents)) {
          run.parents = slots[slot].parents.read(2 * index + 1);
        }
        make(run);
      },
      [&](std::uint64_t, std::size_t slot) {
        const Run& run = slots[slot].run;
        if (use) use(run);
        job.report(phase, run.first + run.size, header.states);
      });
}

Bytes Census::gather(Fields field, Job& job) const {
  Bytes all(numbering_.states());
  scan("read", field, job, [&](const Run& run) {
    const ByteView bytes = field == Fields::distances ? run.distances : run.parents;
    std::copy(bytes.begin(), bytes.end(), all.data() + run.first);
  });
  return all;
}

std::vector<Distribution> split_by_blank(const Census& census, Job& job) {
  const Numbering& numbering = census.numbering();
  const std::size_t piece = std::min(numbering.ranking().plane(), block_states);
  const std::vector<Distribution> empty(
      numbering.shape().cells(), {std::vector<std::uint64_t>(census.distribution().counts.size())});
  std::vector<std::vector<Distribution>> parts(job.slots(), empty);
  census.scan("split", Census::Fields::distances, job, [&](const Census::Run& run) {
    for (std::size_t start = 0; start < run.size; start += piece) {
      auto& counts = parts[run.slot][numbering.blank_of(run.first + start)].counts;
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

// Any bytes are a table or an error. Checksums are mended first, so that what lies behind them is
// reached: a file may be wrong without being damaged.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdlib>
#include <memory>
#include <utility>

#include "lookup/solve/descent.hpp"
#include "lookup/table/pattern_table.hpp"
#include "tilebase/gen/generate.hpp"

using namespace tilebase;

namespace {

// Ranking the patterns of a bigger board would take most of the run.
constexpr int max_fuzzed_pattern_cells = 12;

void mend_checksums(Bytes& file) {
  if (file.size() < 24) return;
  const std::size_t size = load_little<std::uint32_t>(&file[12]);
  if (size < 24 || size > file.size()) return;
  store_little<std::uint64_t>(XXH3_64bits(file.data(), size - 8), &file[size - 8]);
  const Header header = TableFile(file, "fuzzed").header();
  std::uint64_t begin = header.data_offset();
  for (std::uint64_t block = 0; block < header.blocks(); ++block) {
    std::uint8_t* entry = &file[header.index_offset() + block * header.index_entry_size()];
    const std::uint64_t end = header.encoding == Encoding::full
                                  ? load_little<std::uint64_t>(entry + 8)
                                  : begin + header.plain_size(block);
    if (end < begin || end > file.size()) return;
    store_little(BlockHasher(header)(block, ByteView(file).subspan(begin, end - begin)), entry);
    begin = end;
  }
}

void follow_paths(const std::shared_ptr<const Table>& table) {
  const Header& header = table->header();
  const Puzzle puzzle = header.puzzle;
  const Descent descent(table, puzzle.goal());
  const ClassRanking ranking(puzzle);
  for (Rank number = 0; number < header.states; number += header.states / 11 + 1) {
    const Board start = ranking.board_of(ranking.numbered(number));
    const Board end = after_path(start, descent.path(start).value(), puzzle.rules);
    if (!is_solved(end, puzzle.goal()) || descent.rank(start) != number) std::abort();
  }
}

// The search's reader must agree with the one that verify uses.
void probe_pattern(const Table& table, TableFile same_file) {
  const Header& header = table.header();
  const auto ranking =
      std::make_shared<const PatternRanking>(header.puzzle.shape, count_of(header.pattern));
  const PatternTable probed(std::move(same_file), ranking);
  const auto code_of = [&](Rank rank) { return table.code(rank); };
  for (Rank rank = 0; rank < header.states; rank += header.states / 11) {
    const PatternState state = ranking->unrank(rank);
    const int distance = pattern_distance(table.file(), *ranking, state, code_of);
    if (probed.distance(state) != distance) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Bytes file(data, data + size);
  try {
    if (size % 8 != 7) mend_checksums(file);
    const auto table = std::make_shared<const Table>(TableFile(file, "fuzzed"));
    const Header& header = table->header();
    if (header.pattern == 0) {
      follow_paths(table);
    } else if (header.puzzle.shape.cells() <= max_fuzzed_pattern_cells) {
      probe_pattern(*table, TableFile(file, "fuzzed"));
    } else {
      return 0;
    }
    Job job({1});
    verify(*table, {Rigour::sample, 10}, job);
  } catch (const TableError&) {
    // A refusal is a proper outcome.
  }
  return 0;
}

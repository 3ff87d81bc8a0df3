#include <algorithm>

#include "lookup/notation/puzzle_words.hpp"
#include "lookup/os/atomic_file.hpp"
#include "lookup/os/parallel.hpp"
#include "lookup/table/built_in.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::test {

TEST_CASE("the shipped tables are built in, and are what the generator makes", "[table]") {
  std::size_t count = 0;
  Job job;
  for (const Shape shape : {Shape{2, 2}, {2, 3}, {2, 4}, {3, 3}}) {
    for (const Rules rules : all_rules) {
      for (const Puzzle& puzzle : puzzles_of(shape, rules)) {
        CAPTURE(describe(puzzle));
        const Encoding layout = rules == Rules::single ? Encoding::full : Encoding::compact;
        const Bytes fresh = table_bytes(puzzle, layout);
        const std::string fingerprint = to_string(table_of(fresh)->header().fingerprint);
        const TableFile file(source_path("data/tables/" + table_file_name(puzzle, layout)));
        CHECK(to_string(file.header().fingerprint) == fingerprint);
        CHECK(to_string(shipped().find(puzzle)->header().fingerprint) == fingerprint);
        CHECK(verify(*shipped().find(puzzle), {}, job) == Rigour::proof);
        ++count;
      }
    }
  }
  CHECK(built_in_tables().size() == count);
}

TEST_CASE("the 3x3 tables are small", "[table]") {
  for (const Puzzle& puzzle : puzzles_of({3, 3}, Rules::single)) {
    CHECK(table_bytes(puzzle, Encoding::full).size() <= 125'000);
    CHECK(table_bytes(puzzle, Encoding::compact).size() <= 24'000);
  }
}

TEST_CASE("a foreign file and a newer version each say so", "[table]") {
  const auto fault = [](const Bytes& bytes) {
    return error_of<TableError>([&] { table_of(bytes); });
  };
  CHECK(has(fault({}), "not a tilebase table"));
  CHECK(has(fault(Bytes(500, 'x')), "not a tilebase table"));
  Bytes newer = table_bytes(corner_puzzle({2, 2}), Encoding::full);
  newer[8] = 4;
  CHECK(has(fault(newer), "format version 4, newer than this program's 3; upgrade"));
}

TEST_CASE("a block fits only its own place in its own table", "[table]") {
  const Bytes corner = table_bytes(corner_puzzle({3, 3}), Encoding::compact);
  const Bytes edge = table_bytes({{3, 3}, Rules::single, 7}, Encoding::compact);
  const auto first_block_from = [&](const Bytes& donor, std::size_t block) {
    const Header from = table_of(donor)->header();
    const Header to = table_of(corner)->header();
    Bytes spliced = corner;
    std::copy_n(&donor[from.index_offset() + 8 * block], 8, &spliced[to.index_offset()]);
    std::copy_n(&donor[from.data_offset() + 2520 * block], 2520, &spliced[to.data_offset()]);
    return error_of<TableError>([&] { table_of(spliced)->code(0); });
  };
  CHECK(first_block_from(corner, 0).empty());
  CHECK(has(first_block_from(corner, 1), "block 0 fails its checksum"));
  CHECK(has(first_block_from(edge, 0), "block 0 fails its checksum"));
}

TEST_CASE("a table reads only what it needs, and keeps within its cache", "[table]") {
  Bytes bytes = table_bytes(corner_puzzle({2, 5}), Encoding::full);
  const Table roomy(TableFile(bytes, "roomy"));
  const Table tight(TableFile(bytes, "tight"), 100'000);
  const Table unasked(TableFile(bytes, "unasked"));
  const Rank goal = Ranking(corner_puzzle({2, 5})).rank(pack(corner_puzzle({2, 5}).goal()));
  CHECK((unasked.distance(goal) == 0 && unasked.parents(goal) == 0));
  std::atomic<int> wrong = 0;
  parallel_for(4, 4, [&](std::size_t) {
    for (Rank rank = 0; rank < roomy.header().states; rank += 4001) {
      if (tight.distance(rank) != roomy.distance(rank)) ++wrong;
      if (tight.parents(rank) != roomy.parents(rank)) ++wrong;
    }
  });
  CHECK(wrong == 0);

  // Once the file is wiped, only the blocks that were kept can answer.
  std::ranges::fill(bytes, 0);
  const auto blocks_kept = [](const Table& table) {
    int kept = 0;
    for (Rank rank = 0; rank < table.header().states; rank += block_states) {
      kept += error_of<TableError>([&] { table.distance(rank); }).empty() ? 1 : 0;
      kept += error_of<TableError>([&] { table.parents(rank); }).empty() ? 1 : 0;
    }
    return kept;
  };
  CHECK(blocks_kept(roomy) == 180);
  CHECK(blocks_kept(unasked) == 2);
  CHECK((blocks_kept(tight) >= 4 && blocks_kept(tight) <= 8));  // four threads may add one each
}

TEST_CASE("a probe that a table cannot answer is an error, whatever it has kept", "[table]") {
  for (const char* name : {"2x3-single-blank-r2c3-full", "2x3-single-blank-r2c3-compact",
                           "2x3-multi-blank-r2c2-compact", "3x3-single-blank-r3c3-pattern-00f"}) {
    CAPTURE(name);
    const Table table{TableFile(source_path("tests/formats/v1/" + std::string(name) + ".tlb"))};
    const bool is_full = table.header().encoding == Encoding::full;
    for (int pass = 0; pass < 2; ++pass) {
      CHECK(error_of<InputError>([&] { table.distance(1); }).empty() == is_full);
      CHECK(error_of<InputError>([&] { table.parents(1); }).empty() == is_full);
      CHECK(error_of<InputError>([&] { table.code(1); }).empty() != is_full);
    }
  }
  // Its twelve entries leave four bits of a byte spare.
  const Bytes bytes = table_bytes(corner_puzzle({2, 2}), Encoding::compact);
  const auto tiny = table_of(bytes);
  CHECK(tiny->code(11) <= 1);
  for (const Rank past : {Rank{12}, block_states, ~Rank{0}}) {
    CHECK(has(error_of<InputError>([&] { tiny->code(past); }), "has no such entry"));
  }
}

TEST_CASE("a table of 43 billion states opens at once, and is probed above 2^32", "[table]") {
  const Scratch folder;
  Header header{corner_puzzle({2, 7}), Encoding::compact, 43'589'145'600,
                published_counts("2x7-single-corner")};
  header.file_size = header.data_offset() + header.states / 8;
  const std::uint64_t block = header.blocks() - 2;
  Bytes content(2520);
  content[100] = 4;
  Bytes checksum;
  append_little(BlockHasher(header)(block, content), checksum);
  AtomicFile sparse(folder / "sparse");
  sparse.write(0, encode_header(header));
  sparse.write(header.index_offset() + 8 * block, checksum);
  sparse.write(header.data_offset() + 2520 * block, content);
  sparse.write(header.file_size - 1, Bytes{0});
  sparse.commit();
  const Table table{TableFile(folder / "sparse")};
  CHECK(table.code(block * block_states + 802) == 1);
  CHECK(table.code(block * block_states + 803) == 0);
  CHECK_THROWS_AS(table.code(0), TableError);
}

TEST_CASE("a file that shrinks while it is open is an error", "[table]") {
  const Scratch folder;
  Job job;
  generate_table(corner_puzzle({3, 3}), Encoding::compact, folder / "table", job);
  const Table table{TableFile(folder / "table")};
  fs::resize_file(folder / "table", 1000);
  CHECK(has(error_of<TableError>([&] { table.code(100'000); }), "became shorter"));
}

}  // namespace tilebase::test

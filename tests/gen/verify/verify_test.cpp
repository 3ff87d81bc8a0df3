#include "tilebase/gen/generate.hpp"

#include "gen/verify/groups.hpp"
#include "gen/write/writer.hpp"
#include "lookup/solve/descent.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"

namespace tilebase::test {
namespace {

using Edit = std::function<void(std::uint64_t block, Bytes& plain)>;

// The table with other content, and with checksums to match.
Bytes forged(const Bytes& honest, const Edit& edit, std::vector<std::uint64_t> counts = {}) {
  const TableFile file(honest, "honest");
  Header header = file.header();
  if (!counts.empty()) header.counts = std::move(counts);
  const auto source = [&](std::uint64_t block, Bytes& plain) {
    BlockReader reader(file);
    const ByteView content = reader.read(block);
    plain.assign(content.begin(), content.end());
    edit(block, plain);
  };
  Bytes bytes;
  Job job({1});
  const auto all_blocks = [&](std::uint32_t /*stretch*/) { return BlockRange{0, header.blocks()}; };
  write_table(header, 1, all_blocks, source, memory_sink(bytes), job);
  return bytes;
}

std::string fault_of(const Bytes& bytes, VerifyOptions options = {}) {
  Job job({1});
  return error_of<TableError>([&] { verify(*table_of(bytes), options, job); });
}

}  // namespace

TEST_CASE("verify proves true tables", "[verify]") {
  for (const Shape shape : {Shape{2, 2}, {2, 3}, {2, 4}, {3, 3}, {2, 5}}) {
    for (const Rules rules : all_rules) {
      for (const Encoding encoding : {Encoding::full, Encoding::compact}) {
        const Bytes bytes = table_bytes(puzzles_of(shape, rules).back(), encoding);
        Job job({3});
        CHECK(verify(*table_of(bytes), {}, job) == Rigour::proof);
        CHECK(verify(*table_of(bytes), {Rigour::sample, 200}, job) == Rigour::sample);
      }
    }
  }
}

TEST_CASE("a group's neighbours are those of its states, taken one at a time", "[verify]") {
  for (const Rules rules : all_rules) {
    for (const Shape shape : {Shape{2, 2}, {2, 4}, {2, 5}}) {
      const Bytes bytes = table_bytes(corner_puzzle(shape, rules), Encoding::compact);
      const auto table = table_of(bytes);
      const auto graph = graph_of(*table);
      Groups groups(*graph);
      Group group(groups);
      for_seeds(12, [&](std::mt19937_64& random) {
        const Rank first = random() % (table->header().entries() / groups.size()) * groups.size();
        std::vector<GroupOffset> offsets;
        std::sample(groups.every_offset().begin(), groups.every_offset().end(),
                    std::back_inserter(offsets), 300, random);
        group.go_to(first);
        std::vector<Rank> found;
        std::vector<Rank> expected;
        std::vector<StateGraph::Node> neighbours;
        for (int move = 0; move < group.moves(); ++move) {
          group.across(move, offsets, [&](GroupOffset, Rank rank) { found.push_back(rank); });
          for (const GroupOffset offset : offsets) {
            graph->expand(first + offset, neighbours);
            expected.push_back(neighbours.at(move).rank);
          }
        }
        REQUIRE((std::ssize(neighbours) == group.moves() && found == expected));
      });
    }
  }
}

TEST_CASE("verify proves 12-cell tables", "[.slow]") {
  Job job;
  for (const auto& [puzzle, encoding] :
       {std::pair{corner_puzzle({3, 4}), Encoding::compact},
        {puzzles_of({2, 6}, Rules::multi)[1], Encoding::compact},
        {puzzles_of({3, 4}, Rules::diagonal).back(), Encoding::full}}) {
    const Bytes bytes = table_bytes(puzzle, encoding, {});
    CHECK(verify(*table_of(bytes), {}, job) == Rigour::proof);
  }
}

TEST_CASE("every truncation and every changed byte is caught", "[verify]") {
  const Encoding encoding = GENERATE(Encoding::full, Encoding::compact);
  const Bytes good = table_bytes(corner_puzzle({2, 3}), encoding);
  for (std::size_t at = 0; at < good.size(); ++at) {
    CAPTURE(at);
    REQUIRE(error_of<TableError>([&] {
              return TableFile(ByteView(good).first(at), "cut");
            }).starts_with(at == 0 ? "cut is not a tilebase table" : "cut is damaged: it"));
    for (const int flip : {1, 0x80, 0xff}) {
      Bytes bad = good;
      bad[at] ^= flip;
      REQUIRE(fault_of(bad, {Rigour::bytes})
                  .starts_with(at < 8 ? "test table is not a tilebase table"
                                      : "test table is damaged"));
    }
  }
  Bytes longer = good;
  longer.push_back(0);
  CHECK(has(fault_of(longer), "should have"));
}

TEST_CASE("any wrong entry is caught, though the checksums are right", "[verify]") {
  const Encoding encoding = GENERATE(Encoding::full, Encoding::compact);
  for (const Rules rules : all_rules) {
    const Bytes honest = table_bytes(corner_puzzle({2, 3}, rules), encoding);
    REQUIRE((forged(honest, [](std::uint64_t, Bytes&) {}) == honest));
    for_seeds(150, [&](std::mt19937_64& random) {
      const std::uint64_t target = random() % table_of(honest)->header().blocks();
      const Bytes bad = forged(honest, [&](std::uint64_t block, Bytes& plain) {
        if (block == target) plain[random() % plain.size()] ^= 1 << random() % 8;
      });
      REQUIRE(fault_of(bad, {Rigour::bytes}).empty());
      REQUIRE(has(fault_of(bad), "is wrong"));
    });
  }
}

TEST_CASE("wrong depth counts are caught", "[verify]") {
  const Encoding encoding = GENERATE(Encoding::full, Encoding::compact);
  const Bytes honest = table_bytes(corner_puzzle({2, 3}), encoding);
  std::vector<std::uint64_t> counts = table_of(honest)->header().counts;
  --counts[5];
  ++counts[7];
  CHECK(has(fault_of(forged(
                honest, [](std::uint64_t, Bytes&) {}, counts)),
            "depth counts"));
}

TEST_CASE("distances that only look right modulo 4 are caught, and no descent circles",
          "[verify]") {
  const Puzzle puzzle = corner_puzzle({2, 2});
  std::vector<Board> cycle{puzzle.goal()};
  for (int step = 0; step < 11; ++step) {
    cycle.push_back(cycle.back().after({default_order[step % 4]}));
  }
  const auto with_distances = [&](const std::array<int, 12>& distances) {
    return forged(table_bytes(puzzle, Encoding::compact), [&](std::uint64_t, Bytes& plain) {
      plain = {0, 0};
      for (std::size_t step = 0; step < cycle.size(); ++step) {
        const Rank rank = Ranking(puzzle).rank(pack(cycle[step]));
        plain[rank / 8] |= (distances[step] / 2 % 2) << rank % 8;
      }
    });
  };
  CHECK(fault_of(with_distances({0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1})).empty());
  const Bytes bad = with_distances({0, 1, 2, 3, 4, 5, 6, 7, 8, 3, 2, 1});
  CHECK(has(fault_of(bad), "is wrong"));
  CHECK_THROWS_AS(Descent(table_of(bad), puzzle.goal()).distance(cycle[7]), TableError);
}

TEST_CASE("a sample finds widespread faults", "[verify]") {
  const Encoding encoding = GENERATE(Encoding::full, Encoding::compact);
  const Bytes bad =
      forged(table_bytes(corner_puzzle({3, 3}), encoding), [](std::uint64_t block, Bytes& plain) {
        if (block == 2) std::reverse(plain.begin(), plain.end());
      });
  CHECK(fault_of(bad, {Rigour::bytes}).empty());
  CHECK(fault_of(bad, {Rigour::sample, 500})
            .starts_with(encoding == Encoding::full
                             ? "test table is wrong: the "
                             : "test table is damaged: its entries do not lead"));
  CHECK_THROWS_AS(fault_of(bad, {Rigour::sample, 0}), InputError);
}

}  // namespace tilebase::test

// A job that is split among processes, which here are threads. tests/gen/cluster has the real ones.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "gen/plan/plan.hpp"
#include "gen/sweep/border.hpp"
#include "gen/write/shared_file.hpp"
#include "lookup/notation/puzzle_words.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tests/support/property.hpp"
#include "tests/support/thread_peers.hpp"

namespace tilebase::test {
namespace {

using Errors = std::vector<std::string>;

void check_same_file(const Puzzle& puzzle, Encoding encoding, int processes, int threads,
                     std::size_t round_bytes) {
  CAPTURE(describe(puzzle), name_of(encoding), processes, threads, round_bytes);
  const Scratch folder;
  std::vector<Fingerprint> fingerprints(processes);
  REQUIRE(on_peers(processes, round_bytes, [&](const Peers& peers) {
            Job job({.threads = threads, .peers = &peers});
            fingerprints[peers.index()] =
                generate_table(puzzle, encoding, folder / "table", job).fingerprint;
          }) == Errors(processes));
  const Bytes expected = table_bytes(puzzle, encoding);
  CHECK((read_file(folder / "table") == std::string(expected.begin(), expected.end())));
  CHECK(std::count(fingerprints.begin(), fingerprints.end(),
                   table_of(expected)->header().fingerprint) == processes);
  CHECK(folder.names() == std::vector<std::string>{"table"});
}

// The bytes that all the processes sent, in each exchange.
std::vector<std::uint64_t> traffic_of(int processes, const std::function<void(Job&)>& work) {
  std::vector<std::uint64_t> traffic;
  REQUIRE(on_peers(processes, default_round_bytes, [&](const Peers& peers) {
            Job job({.threads = 1, .peers = &peers});
            work(job);
            const std::span<const std::uint64_t> own = peers.mailbox()->bytes_sent();
            std::vector<std::uint64_t> sent(own.begin(), own.end());
            peers.sum(sent);
            if (peers.is_first()) traffic = sent;
          }) == Errors(processes));
  return traffic;
}

}  // namespace

TEST_CASE("the shares of a plane are even, and cover it once", "[sweep]") {
  for (const std::size_t chunks : {1, 9, 990}) {
    for (const int processes : {1, 2, 7, 9, 10, 1000}) {
      std::size_t next = 0;
      for (int peer = 0; peer < processes; ++peer) {
        const Share share(chunks, peer, processes);
        REQUIRE((share.first == next && share.size <= chunks / processes + 1));
        for (; share.has(next); ++next) REQUIRE(share.owner_of(next) == peer);
      }
      CHECK(next == chunks);
    }
  }
}

TEST_CASE("any number of processes writes the file that one process does", "[generate]") {
  const Encoding encoding = GENERATE(Encoding::full, Encoding::compact);
  for (const Rules rules : all_rules) {
    check_same_file(corner_puzzle({2, 5}, rules), encoding, 2, 3, default_round_bytes);
    check_same_file(corner_puzzle({2, 5}, rules), encoding, 5, 1, 1);
    check_same_file(puzzles_of({2, 5}, rules).back(), encoding, 11, 1, 10'000);  // of 9 chunks
    check_same_file(corner_puzzle({3, 3}, rules), encoding, 3, 1, default_round_bytes);
    check_same_file(corner_puzzle({2, 3}, rules), encoding, 2, 1, default_round_bytes);
  }
}

TEST_CASE("any number of processes writes the same file for a partial goal", "[generate]") {
  for (const Rules rules : all_rules) {
    const Board row = goal_board(NamedGoal::row, {3, 4});
    check_same_file(puzzle_for(row, rules), Encoding::full, 3, 1, default_round_bytes);
    // With nine tiles in the order, a plane has chunks to share.
    const Board free = alike_board("1234567?8?", {2, 5});
    check_same_file(puzzle_for(free, rules), Encoding::compact, 2, 1, 10'000);
  }
}

// Turned this way, a small board has windows as long as those of 4x4, and longer.
TEST_CASE("processes count a wide board as one process counts it upright", "[generate]") {
  for (const Rules rules : all_rules) {
    const Puzzle wide{{2, 5}, rules, 9};
    std::vector<std::vector<std::uint64_t>> counts(4);
    traffic_of(4, [&](Job& job) { counts[job.peers().index()] = count_depths(wide, job); });
    Job alone;
    CHECK(counts == std::vector(4, count_depths(corner_puzzle({2, 5}, rules), alone)));
  }
}

// A Border relies on this, and these boards are too large to sweep in a test.
TEST_CASE("a chunk is a source of its sources under the reverse move", "[sweep]") {
  const Shape shape = GENERATE(Shape{3, 5}, Shape{4, 4}, Shape{2, 8});
  const Kernels& kernels = fastest_kernels();
  for (const Rules rules : all_rules) {
    const Space space = whole_space(corner_puzzle(shape, rules));
    const Geometry geometry(space.tiles());
    const auto sources_of = [&](const Shuffle& shuffle, std::size_t index) {
      std::set<std::size_t> sources;
      for (int part = 0; part < shuffle.sources(); ++part) {
        sources.insert(shuffle.source_chunk(ChunkPlace(space.tiles(), index), part));
      }
      return sources;
    };
    for (Reordering reordering : space.reorderings()) {
      const Shuffle shuffle(reordering, geometry, kernels);
      for (Rotation& rotation : reordering) std::swap(rotation.from, rotation.to);
      const Shuffle reverse(reordering, geometry, kernels);
      for_seeds(20, [&](std::mt19937_64& random) {
        const std::size_t target = random() % geometry.plane_chunks;
        const std::set<std::size_t> sources = sources_of(shuffle, target);
        REQUIRE((std::ssize(sources) == shuffle.sources() &&
                 std::all_of(sources.begin(), sources.end(), [&](std::size_t source) {
                   return source / shuffle.reach() == target / shuffle.reach() &&
                          sources_of(reverse, source).contains(target);
                 })));
      });
    }
  }
}

TEST_CASE("processes count as published, and send what was planned", "[generate]") {
  const auto [rules, processes] = GENERATE(std::pair{Rules::single, 7}, std::pair{Rules::multi, 3});
  const Puzzle puzzle = corner_puzzle({3, 4}, rules);
  std::vector<std::vector<std::uint64_t>> counts(processes);
  const std::vector<std::uint64_t> sent = traffic_of(
      processes, [&](Job& job) { counts[job.peers().index()] = count_depths(puzzle, job); });
  CHECK(counts ==
        std::vector(processes, published_counts("3x4-" + std::string(name_of(rules)) + "-corner")));
  const Traffic planned = traffic_needed(with_figures({puzzle, std::nullopt, 0, {processes}}));
  const std::uint64_t peak = *std::max_element(sent.begin(), sent.end());
  CHECK(peak == static_cast<std::uint64_t>(std::llround(planned.frontier)));
  CHECK(sent.front() < peak / 100);  // idle chunks are not sent
}

TEST_CASE("writing a full table sends what was planned", "[generate]") {
  for (const Rules rules : all_rules) {
    const Scratch folder;
    const Puzzle puzzle = corner_puzzle({2, 5}, rules);
    const auto total = [&](Encoding encoding) {
      const std::vector<std::uint64_t> sent =
          traffic_of(4, [&](Job& job) { generate_table(puzzle, encoding, folder / "table", job); });
      return std::accumulate(sent.begin(), sent.end(), std::uint64_t{0});
    };
    CHECK(total(Encoding::full) - total(Encoding::compact) ==
          static_cast<std::uint64_t>(std::llround(
              traffic_needed(with_figures({puzzle, Encoding::full, 0, {4}})).parents)));
  }
}

TEST_CASE("a failure on one peer is a failure on all, and leaves the old file", "[generate]") {
  const Scratch folder;
  write_file(folder / "table", "old");
  const Errors errors = on_peers(3, default_round_bytes, [&](const Peers& peers) {
    SharedFile file(folder / "table", peers);
    peers.together([&] { file.write(peers.index() == 2 ? ~std::uint64_t{0} : 0, Bytes(1)); });
    file.commit();
  });
  CHECK(errors == Errors(3, errors.front()));
  CHECK(errors.front().starts_with("rank 2: cannot write"));
  CHECK(folder.names() == std::vector<std::string>{"table"});
  CHECK(read_file(folder / "table") == "old");
}

}  // namespace tilebase::test

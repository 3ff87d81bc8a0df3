#include "gen/write/disk_sweep.hpp"

#include <set>

#include "gen/plan/plan.hpp"
#include "gen/write/block_maker.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tests/support/property.hpp"
#include "tests/support/thread_peers.hpp"

namespace tilebase::test {
namespace {

// Little more than the least memory, which has room for only a few dozen pages.
DiskOptions cramped(const Space& space, DepthCode code, const Scratch& folder, double times = 1.2) {
  const Bitmaps bitmaps{static_cast<double>(space.planes() * words_of(space.tiles())),
                        static_cast<double>(paged_bitmaps(!space.colours().empty(), code))};
  return {folder / "job.scratch", true, times * least_paging_memory(bitmaps), 1e12};
}

Bytes table_through_disk(const Puzzle& puzzle, Encoding encoding, const Scratch& folder, Job& job,
                         double times = 1.2, double disk = 1e12) {
  const Space space = whole_space(puzzle);
  const DepthCode code = depth_code_for(puzzle, encoding);
  DiskOptions options = cramped(space, code, folder, times);
  options.disk = disk;
  Bytes bytes;
  write_swept({puzzle, encoding}, space, sweep_on_disk(space, code, 0, options, job),
              memory_sink(bytes), job);
  return bytes;
}

Generated counted_with(const Board& goal, GenerateOptions options) {
  Generated counted;
  options.kind = TableKind::counts;
  options.on_done = [&](const Generated& made) { counted = made; };
  generate(goal, options);
  return counted;
}

// Leaves the save of that depth.
void stop_at(int depth, const Board& goal, GenerateOptions options) {
  options.job.on_progress = [&](const Progress& progress) {
    if (progress.depth == depth) throw Interrupted();
  };
  REQUIRE_THROWS_AS(counted_with(goal, options), Interrupted);
}

}  // namespace

TEST_CASE("every set of kernels packs words alike, and unpacks them", "[sweep]") {
  for_seeds(200, [](std::mt19937_64& random) {
    const int states = std::array{60, 60, 12, 3, 1}[random() % 5];
    ChunkBuffer words;
    const auto kinds = 1 + random() % 6;
    for (Word& word : words) {
      Word sparse = random();
      for (int halving = 0; halving < 3; ++halving) sparse &= random();
      word = std::array<Word, 6>{random(), 0, ~Word{0}, sparse, ~sparse, 0}[random() % kinds];
      word &= (Word{1} << states) - 1;
    }
    std::set<Bytes> packings;
    for (const Kernels* kernels : supported_kernels()) {
      Bytes packed(max_packed_bytes + pack_overrun);
      const std::size_t size = kernels->pack(words.data(), states, packed.data());
      ChunkBuffer back;
      kernels->unpack(packed.data(), states, back.data());
      CHECK((size <= max_packed_bytes && back == words));
      packed.resize(size);
      packings.insert(packed);
    }
    CHECK(packings.size() == 1);
  });
}

TEST_CASE("a table from the disk is the table from memory", "[generate]") {
  const Rules rules = GENERATE(from_range(all_rules));
  const Encoding encoding = GENERATE(Encoding::full, Encoding::compact);
  Job job({2});
  for (const Puzzle& puzzle : {corner_puzzle({2, 2}, rules), corner_puzzle({2, 3}, rules),
                               Puzzle{{3, 3}, rules, 4}, corner_puzzle({2, 5}, rules)}) {
    CAPTURE(to_string(puzzle.shape), name_of(rules), name_of(encoding));
    const Scratch folder;
    const double times = encoding == Encoding::full ? 1.5 : 3;
    CHECK((table_through_disk(puzzle, encoding, folder, job, times) ==
           table_bytes(puzzle, encoding)));
  }
}

TEST_CASE("any goal gives the same through the disk as the plain search does", "[generate]") {
  Job job({2});
  for_seeds(70, [&](std::mt19937_64& random) {
    Shape shape = std::array<Shape, 3>{{{2, 3}, {2, 4}, {3, 3}}}[random() % 3];
    std::string text = random_goal(shape, between(1, shape.cells() - 2, random), random);
    const Rules rules = all_rules[random() % 3];
    if (random() % 2 == 0) {
      const WalledPuzzle walled = random_walled_puzzle(8, random);
      shape = walled.shape;
      text = walled.goal;
    }
    CAPTURE(text, name_of(rules));
    const Board goal = alike_board(text, shape);
    const Puzzle puzzle = puzzle_for(goal, rules);
    const plain::GoalSearch plain = searched_plainly(text, shape, rules);
    const Encoding encoding = random() % 2 == 0 ? Encoding::full : Encoding::compact;
    const Scratch folder;
    const Bytes table = table_through_disk(puzzle, encoding, folder, job);
    CHECK(table_of(table)->header().counts == plain.counts);
    CHECK((table == table_bytes(puzzle, encoding)));

    const std::vector<Board> deepest = counted_with(goal, {.rules = rules}).deepest;
    std::set<std::string> distinct;
    for (const Board& board : deepest) {
      std::string cells;
      for (int cell = 0; cell < shape.cells(); ++cell) {
        cells += name_of_tile(board[cell]);
      }
      CHECK(static_cast<std::size_t>(plain.distances.at(cells)) + 1 == plain.counts.size());
      distinct.insert(cells);
    }
    CHECK(distinct.size() == std::min<std::uint64_t>(plain.counts.back(), max_deepest));
    CHECK(deepest.size() == distinct.size());
  });
}

TEST_CASE("pattern databases from the disk are those from memory", "[generate]") {
  const Board goal = corner_puzzle({3, 4}).goal();
  GenerateOptions options{.patterns = "1-7/8-11"};
  const Scratch expected;
  const Scratch folder;
  options.folder = expected.path();
  generate(goal, options);
  options.folder = folder.path();
  options.memory =
      static_cast<std::uint64_t>(on_disk(plan(goal, options).front(), 0).needed.memory);
  REQUIRE(plan(goal, options).front().is_on_disk());
  generate(goal, options);
  REQUIRE(folder.names() == expected.names());
  for (const std::string& name : folder.names()) {
    CHECK((read_file(folder / name) == read_file(expected / name)));
  }
}

TEST_CASE("the deepest boards are the same from memory, disk and peers", "[generate]") {
  const Rules rules = GENERATE(from_range(all_rules));
  const Board goal = goal_board(NamedGoal::standard, {5, 2});
  const Generated alone = counted_with(goal, {.rules = rules});
  const plain::Puzzle plain = searched_plainly(goal, rules);
  CHECK(alone.deepest.size() == std::min<std::uint64_t>(alone.header.counts.back(), max_deepest));
  for (const Board& board : alone.deepest) {
    CHECK(plain.distance(plain_state(board)) == alone.header.max_depth());
  }

  const Scratch folder;
  const GenerateOptions spilling{
      .rules = rules, .folder = folder.path(), .resumable = true, .memory = 220'000};
  REQUIRE(plan(goal, {.rules = rules, .kind = TableKind::counts, .memory = spilling.memory})
              .front()
              .is_on_disk());
  stop_at(alone.header.max_depth(), goal, spilling);
  const Generated resumed = counted_with(goal, spilling);
  CHECK((resumed.deepest == alone.deepest && resumed.header.counts == alone.header.counts));
  CHECK(folder.names().empty());

  std::vector<std::vector<Board>> shared(3);
  on_peers(3, default_round_bytes, [&](const Peers& peers) {
    shared[peers.index()] =
        counted_with(goal, {.rules = rules, .job = {.threads = 1, .peers = &peers}}).deepest;
  });
  CHECK(shared == std::vector(3, alone.deepest));
}

// With no disk to spare, it saves whenever it has replaced a few pages, and so in mid-step. A copy
// of the file is what a kill at that moment would leave.
TEST_CASE("a sweep on disk goes on from wherever a kill leaves it", "[generate]") {
  const Puzzle puzzle = corner_puzzle({2, 5}, GENERATE(Rules::single, Rules::multi));
  const Scratch folder;
  std::vector<std::string> left;
  const auto copy = [&](const Progress& progress) {
    if (progress.depth % 12 == 8) left.push_back(read_file(folder / "job.scratch"));
  };
  Job watched({.threads = 2, .on_progress = copy, .checkpoints = {{}, {}}});
  const Bytes expected = table_bytes(puzzle, Encoding::compact);
  CHECK((table_through_disk(puzzle, Encoding::compact, folder, watched, 2, 0) == expected));
  REQUIRE(left.size() >= 3);
  for (const std::string& file : left) {
    write_file(folder / "job.scratch", file);
    std::string notes;
    Job job({.threads = 1, .on_note = [&](const std::string& note) { notes += note; }});
    CHECK((table_through_disk(puzzle, Encoding::compact, folder, job, 4) == expected));
    CHECK(has(notes, "going on from depth"));
  }
}

TEST_CASE("a damaged scratch file is noticed, never trusted, and kept", "[generate]") {
  const Scratch folder;
  const Board goal = corner_puzzle({2, 5}).goal();
  const GenerateOptions options{.folder = folder.path(), .resumable = true, .memory = 220'000};
  stop_at(36, goal, options);
  const fs::path path = folder / "2x5-single-blank-r2c5-counts.scratch";
  const std::string sound = read_file(path);
  const auto is_noticed = [&](const std::string& damaged) {
    write_file(path, damaged);
    std::vector<std::uint64_t> counts;
    const std::string error =
        error_of<TableError>([&] { counts = counted_with(goal, options).header.counts; });
    CHECK((!error.empty() || counts == published_counts("2x5-single-corner")));
    CHECK(fs::exists(path) == has(error, "is damaged"));
    return !error.empty();
  };
  CHECK(!is_noticed(sound));
  CHECK(is_noticed(sound.substr(0, sound.size() / 2)));
  CHECK(is_noticed("not a scratch file"));
  int noticed = 0;  // the rest fall where nothing is kept
  for_seeds(20, [&](std::mt19937_64& random) {
    std::string damaged = sound;
    damaged[random() % sound.size()] ^= static_cast<char>(1 << random() % 8);
    noticed += is_noticed(damaged) ? 1 : 0;
  });
  CHECK(noticed >= 10);

  write_file(folder / "2x5-multi-blank-r2c5-counts.scratch", sound);
  GenerateOptions other = options;
  other.rules = Rules::multi;
  CHECK(has(error_of<TableError>([&] { counted_with(goal, other); }), "from another job"));
}

TEST_CASE("a sweep on disk leaves alone what another run has", "[generate]") {
  const Scratch folder;
  const Board goal = corner_puzzle({2, 5}).goal();
  GenerateOptions options{.folder = folder.path(), .resumable = true, .memory = 220'000};
  GenerateOptions first = options;
  std::string refusal;
  first.job.on_progress = [&](const Progress& progress) {
    if (progress.depth == 9) refusal = error_of<SystemError>([&] { counted_with(goal, options); });
  };
  CHECK(counted_with(goal, first).header.counts == published_counts("2x5-single-corner"));
  CHECK(has(refusal, "another run of this job is using"));

  stop_at(9, goal, {.job = {.checkpoints = {folder.path(), {}}}});
  CHECK(
      has(error_of<SystemError>([&] { counted_with(goal, options); }), "is of a sweep in memory"));
  CHECK(folder.names() == std::vector<std::string>{"2x5-single-blank-r2c5-counts.checkpoint"});

  options.resumable = false;
  stop_at(9, goal, options);
  CHECK(folder.names().size() == 1);
}

TEST_CASE("a plan goes to the disk only if it must, and is refused if that is short",
          "[generate]") {
  const TablePlan count = with_figures({corner_puzzle({3, 5})});
  const auto room = [](double memory, double disk) {
    return FreeRoom{.free = {memory, disk}, .scratch_folder = "here", .scratch_free = disk};
  };
  CHECK(!fitted(count, {}, room(100e9, 0)).is_on_disk());
  const TablePlan spilled = fitted(count, {}, room(24e9, 50e9));
  CHECK((spilled.is_on_disk() && spilled.needed.memory < 24e9 && spilled.scratch_bytes < 50e9));
  CHECK(fitted(on_disk(count, 20e9), 20'000'000'000, room(24e9, 80e9)).needed.memory == 20e9);
  CHECK(has(error_of<SystemError>([&] { fitted(count, {}, room(24e9, 10e9)); }),
            "of disk in here, and only 10 GB is free"));
  CHECK(!fitted(count, {}, room(50e6, 1e12)).is_on_disk());
}

}  // namespace tilebase::test

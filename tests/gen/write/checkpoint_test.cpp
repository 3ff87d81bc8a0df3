#include "gen/write/checkpoint.hpp"

#include <limits>

#include "gen/plan/plan.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tests/support/property.hpp"
#include "tests/support/thread_peers.hpp"

namespace tilebase::test {
namespace {

using Work = std::function<void(Job&)>;

struct Run {
  std::string notes;
  int first_depth = -1;  // that it searched
};

// Leaves the checkpoint of that depth, as a kill in the next frontier would.
void run_until(int depth, int processes, const fs::path& folder, const Work& work) {
  const auto errors = on_peers(processes, default_round_bytes, [&](const Peers& peers) {
    const auto watch = [&](const Progress& progress) {
      if (progress.depth > depth) throw Interrupted();
    };
    Job job({.threads = 1, .on_progress = watch, .peers = &peers, .checkpoints = {folder, {}}});
    work(job);
  });
  REQUIRE(errors == std::vector<std::string>(processes, "interrupted"));
}

Run run_to_end(int processes, const CheckpointOptions& checkpoints, const Work& work) {
  Run run;
  const auto errors = on_peers(processes, default_round_bytes, [&](const Peers& peers) {
    JobOptions options{.threads = 2, .peers = &peers, .checkpoints = checkpoints};
    options.on_progress = [&](const Progress& progress) {
      if (peers.is_first() && run.first_depth < 0) run.first_depth = progress.depth;
    };
    if (peers.is_first())
      options.on_note = [&](const std::string& note) { run.notes += note + "\n"; };
    Job job(options);
    work(job);
  });
  REQUIRE(errors == std::vector<std::string>(processes));
  return run;
}

Work making(const Puzzle& puzzle, Encoding encoding, const Scratch& folder) {
  return [=, &folder](Job& job) { generate_table(puzzle, encoding, folder / "table", job); };
}

bool holds_only(const Scratch& folder, const Bytes& table) {
  return folder.names() == std::vector<std::string>{"table"} &&
         read_file(folder / "table") == std::string(table.begin(), table.end());
}

}  // namespace

TEST_CASE("the table of a goal with alike tiles goes on from its own checkpoint", "[generate]") {
  const Rules rules = GENERATE(from_range(all_rules));
  const auto [before, after] = GENERATE(std::pair{3, 1}, std::pair{1, 2});
  for (const auto& [text, shape] : {std::pair{"123??????", Shape{3, 3}}, {"1122033444", {2, 5}}}) {
    CAPTURE(text, name_of(rules));
    const Scratch folder;
    const Puzzle puzzle = puzzle_for(alike_board(text, shape), rules);
    run_until(5, before, folder.path(), making(puzzle, Encoding::compact, folder));
    CHECK(
        run_to_end(after, {folder.path()}, making(puzzle, Encoding::compact, folder)).first_depth ==
        6);
    CHECK(holds_only(folder, table_bytes(puzzle, Encoding::compact)));
    CHECK(TableFile(folder / "table").header().counts ==
          searched_plainly(text, shape, rules).counts);
  }
}

TEST_CASE("a table goes on from a checkpoint, on any number of processes", "[generate]") {
  const Encoding encoding = GENERATE(Encoding::full, Encoding::compact);
  const auto [depth, before, after] =
      GENERATE(std::tuple{1, 3, 1}, std::tuple{8, 1, 4}, std::tuple{11, 2, 2});
  for (const Rules rules : all_rules) {
    CAPTURE(name_of(rules), name_of(encoding), depth);
    const Scratch folder;
    const Puzzle puzzle = corner_puzzle({2, 5}, rules);
    run_until(depth, before, folder.path(), making(puzzle, encoding, folder));
    REQUIRE(folder.names().size() == 1);
    CHECK(fs::file_size(folder / folder.names().front()) <=
          with_figures({puzzle, encoding}).checkpoint_bytes + 1);
    write_file(folder / ("." + folder.names().front() + ".tilebase-part-1"), "cut short by a kill");
    CHECK(run_to_end(after, {folder.path()}, making(puzzle, encoding, folder)).first_depth ==
          depth + 1);
    CHECK(holds_only(folder, table_bytes(puzzle, encoding)));
  }
}

TEST_CASE("a count goes on from its own checkpoint, and not from another job's", "[generate]") {
  const Scratch folder;
  std::vector<std::uint64_t> counts;
  const auto counting = [&](const Puzzle& puzzle) {
    return [&counts, puzzle](Job& job) {
      counts =
          generate({puzzle.goal(), puzzle.rules, TableKind::counts}, {}, job).front().header.counts;
    };
  };
  const Puzzle corner = corner_puzzle({3, 3});
  const Puzzle centre{{3, 3}, Rules::single, 4};
  run_until(9, 1, folder.path(), counting(corner));
  const fs::path saved = folder / folder.names().front();
  CHECK(fs::file_size(saved) ==
        static_cast<std::uintmax_t>(with_figures({corner}).checkpoint_bytes + 0.25));
  fs::copy_file(saved, folder / "3x3-single-blank-r2c2-counts.checkpoint");
  CHECK(has(run_to_end(1, {folder.path()}, counting(centre)).notes, "starting from the beginning"));
  CHECK(counts == published_counts("3x3-single-centre"));
  CHECK(run_to_end(1, {folder.path()}, counting(corner)).first_depth == 10);
  CHECK(counts == published_counts("3x3-single-corner"));
  CHECK(folder.names().empty());
}

TEST_CASE("a pattern table goes on from a checkpoint", "[generate]") {
  const TableSpec spec{.goal = corner_puzzle({4, 4}).goal(), .partition = "1-3,5/4,6-8/9-12/13-15"};
  const Scratch expected;
  const Scratch folder;
  Job unbroken;
  generate(spec, {expected.path()}, unbroken);
  const Work work = [&](Job& job) {  // patterns are refused to a job that has peers
    Job alone({.on_progress = [&](const Progress& progress) { job.report(progress); },
               .checkpoints = job.checkpoints()});
    generate(spec, {folder.path()}, alone);
  };
  run_until(6, 1, folder.path(), work);
  CHECK(run_to_end(1, {folder.path()}, work).first_depth == 7);
  REQUIRE((folder.names().size() == 4 && folder.names() == expected.names()));
  for (const std::string& name : folder.names()) {
    CHECK((read_file(folder / name) == read_file(expected / name)));
  }
}

TEST_CASE("a damaged checkpoint is noticed and not trusted", "[generate]") {
  const Scratch folder;
  const Puzzle puzzle = corner_puzzle({2, 5});
  const Work work = making(puzzle, Encoding::compact, folder);
  const Bytes expected = table_bytes(puzzle, Encoding::compact);
  run_until(25, 1, folder.path(), work);
  const fs::path path = folder / folder.names().front();
  const std::string sound = read_file(path);
  const auto check_distrusted = [&](const std::string& damaged, int processes) {
    write_file(path, damaged);
    const Run run = run_to_end(processes, {folder.path()}, work);
    CHECK((has(run.notes, "is damaged") && run.first_depth == 1));
    CHECK(holds_only(folder, expected));
  };
  for (const std::size_t size : {std::size_t{0}, std::size_t{100}, sound.size() - 1}) {
    check_distrusted(sound.substr(0, size), 2);
  }
  std::string swapped = sound;
  constexpr std::size_t chunk = max_chunk_words * sizeof(Word);
  std::rotate(swapped.end() - 90 * chunk, swapped.end() - 89 * chunk, swapped.end());
  check_distrusted(swapped, 1);
  for_seeds(30, [&](std::mt19937_64& random) {
    // The counts, the flags and the bitmaps in turn are likely to be hit.
    const std::array<std::size_t, 3> starts{0, 4096, 0};
    const std::array<std::size_t, 3> sizes{200, 270, sound.size()};
    const std::size_t part = random() % 3;
    std::string damaged = sound;
    damaged[starts[part] + random() % sizes[part]] ^= static_cast<char>(1 << random() % 8);
    check_distrusted(damaged, between(1, 3, random));
  });
}

TEST_CASE("a checkpoint that cannot be saved costs nothing but a note", "[generate]") {
  const Scratch folder;
  const Space space = whole_space(corner_puzzle({2, 3}));
  std::vector<std::uint64_t> counts;
  const auto notes_of = [&](const fs::path& place, std::uint64_t reserved) {
    return run_to_end(2, {place, {}},
                      [&](Job& job) {
                        const SweepResult swept =
                            resumable_sweep(space, nullptr, place / "job", reserved, job);
                        if (job.peers().is_first()) counts = swept.counts;
                      })
        .notes;
  };
  write_file(folder / "file", "");
  CHECK(has(notes_of(folder / "file/below", 0), "without a checkpoint of depth 1: cannot create"));
  CHECK(has(notes_of(folder.path(), std::numeric_limits<std::uint64_t>::max() / 2),
            "; free some, or give the option checkpoint_dir DIR"));
  CHECK(counts == published_counts("2x3-single-corner"));
  CHECK(folder.names() == std::vector<std::string>{"file"});
}

}  // namespace tilebase::test

#include "gen/write/checkpoint.hpp"

#include <limits>

#include "gen/plan/plan.hpp"
#include "lookup/table/output_file.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tests/support/property.hpp"
#include "tests/support/thread_peers.hpp"

namespace tilebase::test {
namespace {

using Work = std::function<void(Job&)>;

struct Resumed {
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

Resumed run_to_end(int processes, const CheckpointOptions& checkpoints, const Work& work) {
  Resumed run;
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

// Every process must refuse, with the same words. Returns those.
std::string refusal_of(int processes, const fs::path& folder, const Work& work) {
  std::vector<std::string> errors(processes);
  on_peers(processes, default_round_bytes, [&](const Peers& peers) {
    Job job({.threads = 1, .peers = &peers, .checkpoints = {folder, {}}});
    errors[peers.index()] = error_of<TableError>([&] { work(job); });
  });
  CHECK(errors == std::vector(processes, errors.front()));
  return errors.front();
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

TEST_CASE("a count goes on from its own checkpoint, and leaves another job's alone", "[generate]") {
  const Scratch folder;
  std::vector<std::uint64_t> counts;
  const auto counting = [&](const Puzzle& puzzle) {
    return [&counts, puzzle](Job& job) {
      counts = generate_counts(puzzle.goal(), puzzle.rules, job.options());
    };
  };
  const Puzzle corner = corner_puzzle({3, 3});
  const Puzzle centre{{3, 3}, Rules::single, 4};
  run_until(9, 1, folder.path(), counting(corner));
  const fs::path saved = folder / folder.names().front();
  CHECK(fs::file_size(saved) ==
        static_cast<std::uintmax_t>(with_figures({corner}).checkpoint_bytes + 0.25));
  const fs::path foreign = folder / "3x3-single-blank-r2c2-counts.checkpoint";
  fs::copy_file(saved, foreign);
  for (const int processes : {1, 3}) {
    CHECK(
        has(refusal_of(processes, folder.path(), counting(centre)), "from another job or version"));
    CHECK((read_file(foreign) == read_file(saved)));
  }
  fs::remove(foreign);
  fs::create_symlink("not/mounted", foreign);
  CHECK(has(refusal_of(1, folder.path(), counting(centre)), "move or delete it"));
  CHECK(fs::remove(foreign));
  CHECK(run_to_end(1, {folder.path()}, counting(corner)).first_depth == 10);
  CHECK(counts == published_counts("3x3-single-corner"));
  CHECK(folder.names().empty());
}

TEST_CASE("a pattern database goes on from a checkpoint", "[generate]") {
  const Board goal = corner_puzzle({4, 4}).goal();
  const std::string patterns = "1-3,5/4,6-8/9-12/13-15";
  const Scratch expected;
  const Scratch folder;
  generate(goal, {.patterns = patterns, .folder = expected.path()});
  const Work work = [&](Job& job) {  // patterns are refused to a job that has peers
    JobOptions alone = job.options();
    alone.peers = nullptr;
    generate(goal, {.patterns = patterns, .folder = folder.path(), .job = alone});
  };
  run_until(6, 1, folder.path(), work);
  CHECK(run_to_end(1, {folder.path()}, work).first_depth == 7);
  REQUIRE((folder.names().size() == 4 && folder.names() == expected.names()));
  for (const std::string& name : folder.names()) {
    CHECK((read_file(folder / name) == read_file(expected / name)));
  }
}

TEST_CASE("a damaged checkpoint is noticed, not trusted, and kept", "[generate]") {
  const Scratch folder;
  const Puzzle puzzle = corner_puzzle({2, 5});
  const Work work = making(puzzle, Encoding::compact, folder);
  run_until(25, 1, folder.path(), work);
  const fs::path path = folder / folder.names().front();
  const std::string sound = read_file(path);
  const auto check_distrusted = [&](const std::string& damaged, int processes) {
    write_file(path, damaged);
    CHECK(has(refusal_of(processes, folder.path(), work), "is damaged"));
    CHECK((folder.names().size() == 1 && read_file(path) == damaged));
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
  write_file(path, sound);
  CHECK(run_to_end(1, {folder.path()}, work).first_depth == 26);
}

TEST_CASE("no table or export is written over a checkpoint", "[generate]") {
  const Scratch folder;
  write_file(folder / "job.checkpoint", "days of work");
  fs::create_symlink("job.checkpoint", folder / "link");
  for (const char* name : {"job.checkpoint", "link", "2x2-single-blank-r2c2-full.checkpoint"}) {
    CHECK_THROWS_AS(
        generate(corner_puzzle({2, 2}).goal(), {.path = folder / name, .resumable = true}),
        InputError);
    CHECK_THROWS_AS(OutputFile(folder / name), InputError);
  }
  CHECK(read_file(folder / "job.checkpoint") == "days of work");
}

TEST_CASE("a table replaces itself or a damaged one, and another only by name", "[generate]") {
  const Scratch folder;
  const Board goal = corner_puzzle({2, 2}).goal();
  const GenerateOptions options{.folder = folder.path()};
  const fs::path path = generate(goal, options).at(0);
  CHECK(generate(goal, options).at(0) == path);
  write_file(path, "damaged");
  CHECK(TableFile(generate(goal, options).at(0)).header().states == 12);
  generate(corner_puzzle({2, 3}).goal(), {.path = path});
  CHECK_THROWS_AS(generate(goal, options), TableError);
  CHECK(TableFile(path).header().states == 360);
}

TEST_CASE("a checkpoint that cannot be saved costs nothing but a warning", "[generate]") {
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

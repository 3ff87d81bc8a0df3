#include <fstream>

#include "tests/bench/figures.hpp"
#include "tilebase/gen/generate.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::bench {
namespace {

namespace fs = std::filesystem;

// Makes the tables and the list of boards, unless they are there.
void prepare(const std::string& name, const fs::path& folder) {
  if (fs::exists(folder / name)) return;
  const auto boards = test::published_boards(name);
  const Board goal = goal_board(NamedGoal::standard, boards.front().first.shape());
  if (!Solver(goal, Catalog({folder})).has_patterns()) generate(goal, {.folder = folder});
  std::ofstream file(folder / name);
  for (const auto& board : boards) file << to_string(board.first) << '\n';
}

// With the tables already in memory.
void add_solving(const fs::path& folder) {
  add(
      "solve/korf-100",
      [=](benchmark::State& state) {
        prepare("korf-100", folder);
        const Solver solver(goal_board(NamedGoal::blank_first, {4, 4}), Catalog({folder}),
                            {.time_limit = 0, .threads = 1});
        const auto boards = test::published_boards("korf-100");
        const auto solve_all = [&] {
          for (const auto& board : boards) benchmark::DoNotOptimize(solver.distance(board.first));
        };
        solve_all();
        while (state.KeepRunning()) solve_all();
      },
      10);
}

// The figure is the counter: the mean length after one second.
void add_random_boards(Shape shape) {
  constexpr int boards = 20;
  add(
      "unproven/" + to_string(shape),
      [=](benchmark::State& state) {
        const Board goal = goal_board(NamedGoal::standard, shape);
        const Solver solver(goal, test::shipped(), {.time_limit = 1, .threads = 2});
        std::mt19937_64 random(1);
        double moves = 0;
        while (state.KeepRunning()) {
          std::optional<Solution> solution;
          while (!solution) solution = solver.solve(test::random_board(shape, random));
          moves += solution->length();
        }
        state.counters["moves"] = moves / boards;
      },
      boards);
}

}  // namespace

void add_search_benchmarks(const test::Scratch& scratch) {
  const fs::path folder = scratch / "patterns";
  for (const std::string shape : {"4x4", "5x5"}) {
    add_command("patterns/" + shape,
                {TILEBASE_BIN_DIR "/tilebase-gen", shape, "--threads", "2", "-o", folder}, 3);
  }
  const auto add_batch = [&](const std::string& name, const char* goal, const char* threads,
                             int repeats) {
    add_command("search/" + name,
                {TILEBASE_BIN_DIR "/tilebase-lookup", "--file", folder / name, "--goal", goal,
                 "--distance", "--time-limit", "0", "--threads", threads, "--tables", folder},
                repeats, [=] { prepare(name, folder); });
  };
  add_batch("korf-100", "blank-first", "1", 10);
  add_batch("4x4-hardest", "standard", "2", 1);
  add_batch("korf-felner-38-40", "blank-first", "1", 3);
  add_solving(folder);
  add_random_boards({5, 5});
  add_random_boards({10, 10});
}

}  // namespace tilebase::bench

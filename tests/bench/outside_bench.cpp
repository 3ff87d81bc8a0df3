// Published boards that the repository does not hold. $TILEBASE_BENCH_BOARDS names their folder,
// and a benchmark exists if its file is anywhere in it. Each file has a header, and then a line for
// each board: an id, the board, and perhaps its distance, between tabs.
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <set>
#include <sstream>

#include "tests/bench/figures.hpp"
#include "tilebase/gen/generate.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::bench {
namespace {

struct Outsider {
  std::string id;
  Board start;
  int distance = 0;
};

std::vector<Outsider> outside_boards(const std::string& name) {
  const char* folder = std::getenv("TILEBASE_BENCH_BOARDS");
  std::vector<Outsider> boards;
  if (folder == nullptr) return boards;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().filename() != name + ".tsv") continue;
    std::ifstream file(entry.path());
    std::string line;
    for (std::getline(file, line); std::getline(file, line);) {
      std::istringstream fields(line);
      std::string id;
      std::string tiles;
      std::getline(std::getline(fields, id, '\t'), tiles, '\t');
      fields >> boards.emplace_back(Outsider{id, parse_board(tiles)}).distance;
    }
  }
  return boards;
}

// The figures are the counters. Every path is replayed.
void add_paths(const std::string& name, const std::string& file, const SolverOptions& options) {
  const std::vector<Outsider> boards = outside_boards(file);
  if (boards.empty()) return;
  add(
      name,
      [=](benchmark::State& state) {
        double moves = 0;
        while (state.KeepRunning()) {
          for (const Outsider& board : boards) {
            const Board goal = goal_for(NamedGoal::standard, board.start);
            const Path path =
                Solver(goal, test::shipped(), options).solve(board.start).value().path;
            if (after_path(board.start, path, Rules::single) != goal)
              state.SkipWithError("a path does not end at the goal");
            moves += static_cast<double>(path.size());
          }
        }
        state.counters["total_moves"] = moves;
        state.counters["mean_moves"] = moves / static_cast<double>(boards.size());
      },
      1);
}

// With the tables made. The figure is the counter of CPU seconds.
void add_proofs(const std::filesystem::path& folder) {
  std::vector<Outsider> boards = outside_boards("korf-felner50");
  const std::set<std::string> chosen{"25", "32", "44", "1", "37", "30"};
  std::erase_if(boards, [&](const Outsider& board) { return !chosen.contains(board.id); });
  if (boards.empty()) return;
  add(
      "outside/korf-felner-six",
      [=](benchmark::State& state) {
        const Board goal = goal_board(NamedGoal::blank_first, {5, 5});
        for (const char* patterns : {"", "extra"})
          generate(goal, {.patterns = patterns, .folder = folder});
        const Solver solver(goal, Catalog({folder}), {.time_limit = 0, .threads = 2});
        const std::clock_t began = std::clock();
        while (state.KeepRunning()) {
          for (const Outsider& board : boards) {
            if (solver.distance(board.start) != board.distance)
              state.SkipWithError("a distance is not the published one");
          }
        }
        state.counters["cpu_seconds"] = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
      },
      1);
}

}  // namespace

void add_outside_benchmarks(const test::Scratch& scratch) {
  add_paths("outside/devquiz", "devquiz", {.threads = 2, .width = 2000});
  for (const std::string file : {"deepcubea-6x6", "deepcubea-7x7"})
    add_paths("outside/" + file, file, {.time_limit = 1, .threads = 2});
  add_proofs(scratch / "extra-patterns");
}

}  // namespace tilebase::bench

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <numeric>
#include <optional>

#include "lookup/os/descriptor.hpp"
#include "tests/bench/figures.hpp"

namespace tilebase::bench {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

// Runs it with its output discarded, and returns its peak memory in bytes if it succeeds.
std::optional<double> spawn(Command command) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t id = 0;
  int status = posix_spawn(&id, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  rusage usage{};
  if (status == 0) wait4(id, &status, 0, &usage);
  if (status != 0) return std::nullopt;
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

void write_and_sync(const fs::path& path, std::uint64_t size) {
  const Bytes piece(1 << 20, 0x5a);
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600));
  while (size > 0) {
    const ssize_t done =
        write(file.get(), piece.data(), std::min<std::uint64_t>(size, piece.size()));
    if (done <= 0) throw_system_error("write", path);
    size -= done;
  }
  if (fsync(file.get()) != 0) throw_system_error("write", path);
}

void write_every_3x3_board(const fs::path& path) {
  if (fs::exists(path)) return;
  const Ranking ranking(test::corner_puzzle({3, 3}));
  std::vector<Rank> ranks(ranking.states());
  std::iota(ranks.begin(), ranks.end(), 0);
  std::shuffle(ranks.begin(), ranks.end(), std::mt19937_64(1));
  std::ofstream file(path);
  for (const Rank rank : ranks) file << to_string(unpack(ranking.unrank(rank), {3, 3})) << '\n';
}

}  // namespace

void add_command(const std::string& name, const Command& command, int repeats,
                 const std::function<void()>& prepare) {
  const auto timing = [=](const Command& timed) {
    return [=](benchmark::State& state) {
      while (state.KeepRunning()) {
        state.PauseTiming();
        prepare();
        state.ResumeTiming();
        const std::optional<double> peak = spawn(timed);
        if (!peak && timed == command) throw std::runtime_error("a run of " + name + " failed");
        if (!peak) return state.SkipWithError("the other build cannot do this");
        state.counters["peak"] = *peak;
      }
    };
  };
  const char* other_folder = std::getenv("TILEBASE_BENCH_AGAINST");
  if (other_folder != nullptr && command.front().starts_with(TILEBASE_BIN_DIR)) {
    Command other = command;
    other.front() = fs::path(other_folder) / fs::path(command.front()).filename();
    add(name + other_build, timing(other), repeats);
  }
  add(name, timing(command), repeats);
}

void add_process_benchmarks(const test::Scratch& folder) {
  const std::string gen = TILEBASE_BIN_DIR "/tilebase-gen";
  const std::string lookup = TILEBASE_BIN_DIR "/tilebase-lookup";
  const fs::path table = folder / "table";
  const fs::path boards = folder / "boards";
  add_command("true", {"/bin/true"}, 500);
  add_command("query/3x3/full", {lookup, "867254301", "--tables", folder.path()}, 500);
  add_command("batch/3x3",
              {lookup, "--file", boards, "--json", "--threads", "2", "--tables", folder.path()}, 10,
              [=] { write_every_3x3_board(boards); });
  for (const std::string shape : {"3x4", "2x6", "2x7"}) {
    add_command("counts/" + shape, {gen, shape, "--count-only", "--threads", "2"},
                shape == "2x7" ? 1 : 10);
  }
  for (const auto& [shape, memory] :
       {std::pair<std::string, std::string>{"3x4", "16M"}, {"2x7", "1G"}}) {
    add_command("counts/" + shape + "/" + memory,
                {gen, shape, "--count-only", "--threads", "2", "--memory", memory, "--scratch",
                 folder.path()},
                shape == "2x7" ? 1 : 10);
  }
  for (const auto& [shape, goal] :
       {std::pair{"4x4", "fringe"}, {"5x5", "row"}, {"5x6", "column"}}) {
    add_command(std::string("counts/") + shape + "-" + goal,
                {gen, shape, "--goal", goal, "--count-only", "--threads", "1"}, 3);
  }
  add_command("counts/5x5-stage-two",
              {gen, "5x5", "--goal", "= = = = =/= = 8 9 10/11 12 ? ? ?/16 17 ? ? ?/21 22 ? ? ?",
               "--count-only", "--threads", "2", "--scratch", folder.path()},
              1);
  const auto add_table = [&](const std::string& shape, const std::string& layout,
                             const std::string& deepest, int repeats) {
    const std::string kind = shape + "/" + layout;
    const auto size = std::make_shared<std::uint64_t>();
    const auto clear = [=] {
      if (*size == 0 && fs::exists(table)) *size = fs::file_size(table);
      fs::remove(table);
    };
    add_command("table/" + kind, {gen, shape, "--layout", layout, "--threads", "2", "-o", table},
                repeats, [=] { fs::remove(table); });
    add_command("query/" + kind, {lookup, deepest, "--table", table}, 200);
    if (shape != "2x7") add_command("prove/" + kind, {gen, "verify", table, "--threads", "2"}, 1);
    add(
        "write/" + kind,
        [=](benchmark::State& state) {
          while (state.KeepRunning()) {
            state.PauseTiming();
            clear();
            state.ResumeTiming();
            write_and_sync(table, *size);
          }
          clear();
        },
        repeats);
  };
  add_table("3x4", "compact", "0 3 2 1/8 7 6 5/4 11 10 9", 10);
  add_table("3x4", "full", "0 3 2 1/8 7 6 5/4 11 10 9", 3);
  add_table("2x7", "compact", "7 6 12 4 3 9 1/0 13 5 11 10 2 8", 1);
}

}  // namespace tilebase::bench

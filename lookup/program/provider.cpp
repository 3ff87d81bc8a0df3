// How a program that does not link the generator has tables made.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>
#include <optional>

#include "lookup/os/atomic_file.hpp"
#include "lookup/os/machine.hpp"
#include "lookup/os/wait.hpp"
#include "lookup/program/common_options.hpp"
#include "lookup/program/program.hpp"
#include "lookup/table/missing.hpp"
#include "tilebase/lookup/notation.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace tilebase::cli {
namespace {

std::string generator_path() {
  const std::filesystem::path beside = own_program().replace_filename("tilebase-gen");
  return access(beside.c_str(), X_OK) == 0 ? beside.string() : "tilebase-gen";
}

// Runs `tilebase-gen SHAPE --on-demand`, and returns its status as waitpid gives it; or nothing if
// it was stopped at the deadline. Throws SystemError if it cannot start.
std::optional<int> run_on_demand(const TableRequest& request, std::vector<std::string> words,
                                 const posix_spawn_file_actions_t* actions = nullptr) {
  words.insert(words.begin(), {generator_path(), to_string(request.goal.shape()), "--on-demand",
                               "--goal=" + goal_to_string(request.goal),
                               "--rules=" + std::string(name_of(request.rules))});
  if (request.patterns) {
    words.push_back(request.patterns->empty() ? "--patterns" : "--patterns=" + *request.patterns);
  }
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  if (const int error =
          posix_spawnp(&child, arguments[0], actions, nullptr, arguments.data(), environ)) {
    throw SystemError({"cannot run tilebase-gen: " + std::generic_category().message(error),
                       "put it beside this program, or on the PATH"});
  }
  int status = 0;
  const auto has_ended = [&] { return waitpid(child, &status, WNOHANG) != 0; };
  if (wait_until(request.deadline, has_ended)) return status;
  constexpr double seconds_to_clean_up = 2;
  kill(child, SIGTERM);
  if (!wait_until(Deadline(seconds_to_clean_up), has_ended)) {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  }
  return std::nullopt;
}

// The child prints a line of bytes for each table, far too little to fill the pipe. If it cannot,
// the attempt to make them says why.
std::vector<double> plan_in_child(const TableRequest& request) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return {};
  const Descriptor from_child(ends[0]);
  const Descriptor to_parent(ends[1]);
  fcntl(from_child.get(), F_SETFL, O_NONBLOCK);  // another thread's child may hold the pipe open
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, to_parent.get(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  try {
    run_on_demand(request, {"--plan"}, &actions);
  } catch (const SystemError&) {  // NOLINT(bugprone-empty-catch)
  }
  posix_spawn_file_actions_destroy(&actions);

  std::array<char, 256> text{};
  const char* end = text.data() + std::max<ssize_t>(0, read(ends[0], text.data(), text.size()));
  std::vector<double> tables;
  for (const char* line = text.data(); line < end; ++line) {
    std::uint64_t bytes = 0;
    line = std::from_chars(line, end, bytes).ptr;
    tables.push_back(static_cast<double>(bytes));
  }
  return tables;
}

// The child reports its own failures, unless a signal ends it first.
void make_in_child(const TableRequest& request) {
  std::vector<std::string> words{"--tables=" + request.folder.string()};
  if (request.threads > 0) words.push_back("--threads=" + std::to_string(request.threads));
  Message failure;
  try {
    const std::optional<int> status = run_on_demand(request, words);
    if (status && !WIFSIGNALED(*status)) return;
    AtomicFile::remove_all_abandoned(request.folder);
    if (!status || request.deadline.is_stopped()) return;
    const int signal = WTERMSIG(*status);
    failure = {"tilebase-gen was killed by signal " + std::to_string(signal) +
                   (signal == SIGKILL ? ", as happens when memory runs out" : ""),
               "", in_folder(generating_for_speed(request.goal, request.rules), request.folder)};
    print_aside("\n");  // it had begun a line
  } catch (const SystemError& error) {
    failure = error.message();
  }
  failure.cause.insert(0, "no table was made: ");
  warn(failure);
}

}  // namespace

const TableProvider run_generator(make_in_child, plan_in_child);

}  // namespace tilebase::cli

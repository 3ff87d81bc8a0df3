#include "lookup/program/provider.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "lookup/program/program.hpp"
#include "tilebase/lookup/notation.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace tilebase::cli {
namespace {

std::string generator_path() {
  std::error_code absent;
  const std::filesystem::path beside =
      std::filesystem::read_symlink("/proc/self/exe", absent).replace_filename("tilebase-gen");
  return !absent && access(beside.c_str(), X_OK) == 0 ? beside.string() : "tilebase-gen";
}

// False if it is still running at the deadline.
bool ends_by(pid_t child, const Deadline& deadline) {
  while (waitpid(child, nullptr, WNOHANG) == 0) {
    if (deadline.has_passed()) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

}  // namespace

void run_generator(const TableRequest& request) {
  std::vector<std::string> words{generator_path(),
                                 to_string(request.goal.shape()),
                                 "--on-demand",
                                 "--goal=" + to_string(request.goal),
                                 "--rules=" + std::string(name_of(request.rules)),
                                 "--tables=" + request.folder.string()};
  if (request.threads > 0) words.push_back("--threads=" + std::to_string(request.threads));
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  if (const int error =
          posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ)) {
    return print_note(
        {"no table was made: cannot run tilebase-gen: " + std::generic_category().message(error),
         "put it beside this program, or on the PATH"});
  }
  if (ends_by(child, request.deadline)) return;
  constexpr double seconds_to_clean_up = 2;
  kill(child, SIGTERM);
  if (ends_by(child, Deadline(seconds_to_clean_up))) return;
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

}  // namespace tilebase::cli

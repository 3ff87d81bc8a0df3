#include "tests/support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <util.h>
#else
#include <pty.h>
#include <utmp.h>
#endif

#include <array>
#include <csignal>
#include <stdexcept>

namespace tilebase::test {

Process::Process(const std::string& command, const fs::path& folder, int terminal_width) {
  const bool terminal = terminal_width > 0;
  std::array<int, 2> ends{};
  winsize size{24, static_cast<unsigned short>(terminal_width), 0, 0};  // not const on macOS
  if ((terminal ? openpty(ends.data(), &ends[1], nullptr, nullptr, &size)
                : socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data())) != 0) {
    throw std::runtime_error("cannot make a channel");
  }
  channel_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  write_file(private_ / "err", "");
  const std::string script = "cd '" + folder.string() +
                             "'; export TERM=xterm TILEBASE_TABLES=tables PATH='" TILEBASE_BIN_DIR
                             "':\"$PATH\"; unset NO_COLOR TILEBASE_GENERATE; " +
                             (terminal ? "" : "exec 2>'" + (private_ / "err").string() + "'; ") +
                             command;
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command);
  if (id_ != 0) return;
  if (terminal) {
    login_tty(ends[1]);
  } else {
    dup2(ends[1], STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
  }
  std::signal(SIGINT, SIG_DFL);
  execlp("bash", "bash", "-c", script.c_str(), nullptr);
  _exit(127);
}

Process::~Process() {
  if (id_ <= 0) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::type(const std::string& text) const {
  if (write(channel_.get(), text.data(), text.size()) != std::ssize(text)) {
    throw std::runtime_error("cannot type " + text);
  }
}

void Process::signal(int number) const {
  if (id_ > 0) kill(id_, number);  // an id of -1 would mean every process
}

bool Process::read_more() {
  std::array<char, 1 << 16> buffer{};
  const ssize_t got = read(channel_.get(), buffer.data(), buffer.size());
  if (got > 0) unread_.append(buffer.data(), got);
  return got > 0;
}

std::string Process::read_until(const std::string& text) {
  while (!has(unread_, text)) {
    pollfd wanted{channel_.get(), POLLIN, 0};
    if (poll(&wanted, 1, 60'000) <= 0 || !read_more()) {
      throw std::runtime_error("'" + text + "' did not come after: " + unread_);
    }
  }
  std::string taken = unread_.substr(0, unread_.find(text) + text.size());
  unread_.erase(0, taken.size());
  return taken;
}

Outcome Process::finish() {
  shutdown(channel_.get(), SHUT_WR);
  while (read_more()) {
  }
  int status = 0;
  waitpid(std::exchange(id_, -1), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), unread_,
          read_file(private_ / "err")};
}

Outcome run(const std::string& command, const Scratch& folder) {
  return Process(command, folder.path()).finish();
}

Outcome run(const std::string& command) { return run(command, Scratch()); }

}  // namespace tilebase::test

#include "lookup/program/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <memory>

#include "lookup/os/descriptor.hpp"

namespace tilebase::cli {
namespace {

bool is_readable(int descriptor, int milliseconds) {
  pollfd wanted{descriptor, POLLIN, 0};
  return poll(&wanted, 1, milliseconds) > 0;
}

// A terminal or a socket is rightly both input and output.
void refuse_if_output(const struct stat& input, const std::string& name) {
  if (!S_ISREG(input.st_mode) && !S_ISFIFO(input.st_mode)) return;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat output {};
    if (fstat(descriptor, &output) != 0) continue;
    if (output.st_dev == input.st_dev && output.st_ino == input.st_ino)
      throw InputError(name + " is also the output; send that to another file");
  }
}

}  // namespace

void refuse_if_output(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) == 0) refuse_if_output(status, path);
}

ByteStream open_input(const std::string& path, const std::function<void()>& before_wait) {
  const std::string name = path == "-" ? "standard input" : path;
  const auto file = std::make_shared<Descriptor>(
      path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!*file && errno == ENOENT) throw InputError("there is no file " + name + "; check the path");
  if (!*file) throw_system_error("open", name);
  struct stat status {};
  if (fstat(file->get(), &status) == 0 && S_ISDIR(status.st_mode)) {
    throw InputError(name + " is a folder; name a file");
  }
  refuse_if_output(status, name);
  const auto read_some = [=](char* buffer, std::size_t room) {
    for (;;) {
      // It wakes now and then, so that the caller can stop.
      for (int wait = 0; !is_readable(file->get(), wait); wait = 100) before_wait();
      const ssize_t got = read(file->get(), buffer, room);
      if (got >= 0) return static_cast<std::size_t>(got);
      if (errno != EINTR && errno != EAGAIN) throw_system_error("read", name);
    }
  };
  return {read_some, [=] { return is_readable(file->get(), 0); }};
}

}  // namespace tilebase::cli

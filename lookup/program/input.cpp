#include "lookup/program/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <memory>

#include "lookup/os/descriptor.hpp"

namespace tilebase::cli {
namespace {

// How long a pipe may pause, while its form is being chosen, and still be read as one piece.
constexpr int grace_milliseconds = 100;

bool is_readable(int descriptor, int milliseconds) {
  pollfd wanted{descriptor, POLLIN, 0};
  return poll(&wanted, 1, milliseconds) > 0;
}

}  // namespace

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
  const auto read_some = [=](char* buffer, std::size_t room) {
    if (!is_readable(file->get(), 0)) before_wait();
    for (;;) {
      const ssize_t got = read(file->get(), buffer, room);
      if (got >= 0) return static_cast<std::size_t>(got);
      if (errno != EINTR && errno != EAGAIN) throw_system_error("read", name);
      is_readable(file->get(), -1);
    }
  };
  return {read_some, [=] { return is_readable(file->get(), grace_milliseconds); }};
}

}  // namespace tilebase::cli

#include "lookup/program/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <new>
#include <set>

#include "lookup/os/descriptor.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

std::string output_name = "standard output";
std::atomic<bool> shows_status = false;

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t done = write(descriptor, text.data(), text.size());
    if (done >= 0) {
      text.remove_prefix(done);
    } else if (errno == EAGAIN) {
      pollfd wanted{descriptor, POLLOUT, 0};
      poll(&wanted, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

int report(std::string_view name, const std::string& message, ExitCode code) {
  print_aside(std::string(name) + ": " + message + "\n");
  return code;
}

}  // namespace

void print(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text)) throw_system_error("write", output_name);
}

void name_standard_output(const std::string& name) { output_name = name; }

void flush(std::string& text) {
  // After a Ctrl-C, this is the best so far that it asked for.
  (stop_flag() ? print : print_unless_stopped)(text);
  text.clear();
}

void print_if_long(std::string& text) {
  if (text.size() >= 1 << 15) flush(text);
}

void print_aside(std::string_view text) {
  if (text.empty()) return;
  show_status("");
  write_all(STDERR_FILENO, text);
}

void show_status(const std::string& text) {
  if (!shows_status.exchange(!text.empty()) && text.empty()) return;
  write_all(STDERR_FILENO, "\r\x1b[K" + text.substr(0, canvas_of(STDERR_FILENO).width - 1));
}

std::string time_in_words(double seconds) {
  if (seconds < 100) return with_decimals(seconds, 0) + " s";
  return seconds < 6000 ? with_decimals(seconds / 60, 0) + " min"
                        : with_decimals(seconds / 3600, 1) + " h";
}

Canvas canvas_of(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return {};
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  const bool dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
  return {size.ws_col > 0 ? size.ws_col : Canvas{}.width,
          (no_colour == nullptr || *no_colour == '\0') && !dumb};
}

void warn(const Message& warning) { print_aside("warning: " + worded(warning) + "\n"); }

void warn_once(const Message& warning) {
  static std::mutex mutex;
  static std::set<std::string> given;
  const std::lock_guard lock(mutex);
  if (given.insert(warning.cause).second) warn(warning);
}

void reserve_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0) continue;
    open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);  // takes the lowest number
  }
}

int run_program(std::string_view name, const std::function<int()>& body) noexcept {
  reserve_standard_descriptors();
  std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends a program silently, whatever started it
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size is then an error like a full disk
  try {
    return body();
  } catch (const Interrupted&) {
    return 128 + SIGINT;
  } catch (const InputError& error) {
    return report(name, worded(error.message()), exit_bad_input);
  } catch (const Error& error) {
    return report(name, worded(error.message()), exit_failure);
  } catch (const std::bad_alloc&) {
    return report(name, "out of memory; close other programs, or ask for less", exit_failure);
  } catch (const std::exception& error) {
    return report(name, error.what(), exit_failure);
  }
}

}  // namespace tilebase::cli

// Work in a forked copy of the test, for what would harm the process or must be another one.
#pragma once

#include <grp.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <exception>
#include <functional>
#include <stdexcept>
#include <string>

#include "lookup/os/descriptor.hpp"

namespace tilebase::test {

// What `work` returns there, or else what it threw or how the child ended.
inline std::string in_child(const std::function<std::string()>& work) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
  const Descriptor from_child(ends[0]);
  const pid_t child = fork();
  if (child == 0) {
    for (const int signal : {SIGALRM, SIGABRT, SIGSEGV}) std::signal(signal, SIG_DFL);
    alarm(100);  // so that a deadlock is a failure
    std::string text;
    try {
      text = work();
    } catch (const std::exception& error) {
      text = std::string("threw ") + error.what();
    }
    _exit(::write(ends[1], text.data(), text.size()) == std::ssize(text) ? 0 : 1);
  }
  close(ends[1]);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) throw std::runtime_error("cannot fork");
  if (status != 0) return "ended with status " + std::to_string(status);
  std::string text(4096, ' ');
  text.resize(::read(from_child.get(), text.data(), text.size()));
  return text;
}

// The same for a user whom permissions bind. Only root has to become another for that.
inline std::string as_another_user(const std::function<std::string()>& work) {
  return in_child([&] {
    constexpr uid_t nobody = 65534;
    if (geteuid() == 0 &&
        (setgroups(0, nullptr) != 0 || setgid(nobody) != 0 || setuid(nobody) != 0)) {
      throw std::runtime_error("cannot become another user");
    }
    return work();
  });
}

}  // namespace tilebase::test

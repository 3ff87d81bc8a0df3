// Lets long calls live with the interpreter: with Ctrl-C, and with its exit.
#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

namespace tilebase::python {

using Stop = const std::atomic<bool>&;

// Has the interpreter's exit stop the work of daemon threads, and wait for it. Otherwise the work
// would run on while the libraries under it are torn down, and would leave its temporary files.
void stop_work_at_exit();

// Runs work(stop) without the GIL, on another thread, so that this one can see Ctrl-C.
void run_interruptibly(const std::function<void(Stop)>& work);

// The same for work that has a result.
template <class Work>
auto interruptibly(const Work& work) {
  std::optional<std::invoke_result_t<Work, Stop>> result;
  run_interruptibly([&](Stop stop) { result.emplace(work(stop)); });
  return std::move(*result);
}

[[noreturn]] void sleep_until_exit();

// For every function of Python's C API that takes the GIL, or may run Python code. An exiting
// interpreter ends a daemon thread there by unwinding its stack, and our destructors would then run
// without the GIL. So the thread sleeps instead, as it does by itself from Python 3.14.
template <class Function, class... Arguments>
auto enter_python(Function function, Arguments... arguments) {
  try {
    return function(arguments...);
  } catch (...) {
    sleep_until_exit();
  }
}

}  // namespace tilebase::python

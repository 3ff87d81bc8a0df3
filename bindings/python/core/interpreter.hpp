// Lets long calls live with the interpreter: with Ctrl-C, its warnings, its forks and its exit.
#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace tilebase::python {

using Stop = const std::atomic<bool>&;

// Has the interpreter's exit stop the work of daemon threads, and wait for it. Otherwise the work
// would run on while the libraries under it are torn down, and would leave its temporary files.
void follow_exits_and_forks();

// The threads to give a Job. A process that was forked amid another thread's work may have copied
// oneTBB's locks while they were held, so its jobs keep to one thread, which needs no oneTBB.
int job_threads(int wanted);

// Any thread may keep a warning, without the GIL. They are raised as the next call ends.
void warn_later(std::string text);
void raise_warnings();

// How far some work has come. Its threads set it, and the caller's thread shows it.
class Meter {
 public:
  // `show` is None, or a function of the words and the fraction. It must outlive the meter.
  explicit Meter(pybind11::handle show) : show_(show) {}

  void set(std::string words, double fraction);

  // False if the function raised an exception.
  bool show();

 private:
  pybind11::handle show_;
  std::mutex mutex_;  // guards the rest
  std::string words_;
  double fraction_ = 0;
};

// Runs work(stop) without the GIL, on another thread, so that this one can see Ctrl-C.
void run_interruptibly(const std::function<void(Stop)>& work, Meter* meter = nullptr);

// The same for work that has a result.
template <class Work>
auto interruptibly(const Work& work, Meter* meter = nullptr) {
  std::optional<std::invoke_result_t<Work, Stop>> result;
  run_interruptibly([&](Stop stop) { result.emplace(work(stop)); }, meter);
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

// Calls a Python function in that way, and throws what it raises.
inline pybind11::object call(const pybind11::function& function, pybind11::handle argument) {
  PyObject* const result = enter_python(PyObject_CallOneArg, function.ptr(), argument.ptr());
  if (result == nullptr) throw pybind11::error_already_set();
  return pybind11::reinterpret_steal<pybind11::object>(result);
}

}  // namespace tilebase::python

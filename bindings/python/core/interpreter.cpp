#include "interpreter.hpp"

#include <unistd.h>

#include <chrono>
#include <future>
#include <list>

namespace tilebase::python {
namespace {

struct Worker {
  std::atomic<bool> stop = false;
  std::shared_future<void> result;
};

struct RunningWorker {
  pid_t process;  // a fork copies the list, but not the threads
  Worker* worker;
};

std::list<RunningWorker> running;  // guarded by the GIL

void stop_running_workers() {
  running.remove_if([](const RunningWorker& one) { return one.process != getpid(); });
  for (const RunningWorker& one : running) one.worker->stop = true;
  for (const RunningWorker& one : running) one.worker->result.wait();
}

bool ends_soon(const Worker& worker) {
  PyThreadState* const state = PyEval_SaveThread();
  const std::future_status status = worker.result.wait_for(std::chrono::milliseconds(20));
  enter_python(PyEval_RestoreThread, state);
  return status == std::future_status::ready;
}

}  // namespace

// Py_AtExit comes after the atexit module's handlers, which may still need a daemon thread's work.
void stop_work_at_exit() { Py_AtExit(stop_running_workers); }

void run_interruptibly(const std::function<void(Stop)>& work) {
  Worker worker;
  worker.result = std::async(std::launch::async, [&] { work(worker.stop); });
  const auto entry = running.insert(running.end(), {getpid(), &worker});
  while (!ends_soon(worker)) {
    if (!worker.stop && enter_python(PyErr_CheckSignals) != 0) worker.stop = true;
  }
  running.erase(entry);
  if (worker.stop) throw pybind11::error_already_set();
  worker.result.get();
}

void sleep_until_exit() {
  for (;;) pause();
}

}  // namespace tilebase::python

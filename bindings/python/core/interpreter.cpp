#include "interpreter.hpp"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <list>
#include <vector>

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
bool was_forked_amid_work = false;

std::mutex warnings_mutex;  // held across a fork, so that no lost thread has it in the child
std::vector<std::string> warnings;

void start_child() {
  was_forked_amid_work = !running.empty();  // the parent's entries stay, so its children know too
  warnings.clear();
  warnings_mutex.unlock();
}

std::vector<std::string> take_warnings() {
  const std::lock_guard lock(warnings_mutex);
  return std::exchange(warnings, {});
}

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
void follow_exits_and_forks() {
  Py_AtExit(stop_running_workers);
  pthread_atfork([] { warnings_mutex.lock(); }, [] { warnings_mutex.unlock(); }, start_child);
}

int job_threads(int wanted) { return was_forked_amid_work ? 1 : wanted; }

void warn_later(std::string text) {
  const std::lock_guard lock(warnings_mutex);
  warnings.push_back(std::move(text));
}

void raise_warnings() {
  constexpr int users_frame = 2;  // the package's function is the first
  for (const std::string& text : take_warnings()) {
    if (enter_python(PyErr_WarnFormat, PyExc_RuntimeWarning, users_frame, "%s", text.c_str()) != 0)
      throw pybind11::error_already_set();
  }
}

void Meter::set(std::string words, double fraction) {
  const std::lock_guard lock(mutex_);
  words_ = std::move(words);
  fraction_ = fraction > 0 ? std::min(fraction, 1.0) : 0;  // also if it is not a number
}

bool Meter::show() {
  std::unique_lock lock(mutex_);
  if (show_.is_none() || words_.empty()) return true;
  const std::string words = words_;
  const double fraction = fraction_;
  lock.unlock();
  PyObject* const result =
      enter_python(PyObject_CallFunction, show_.ptr(), "sd", words.c_str(), fraction);
  Py_XDECREF(result);
  return result != nullptr;
}

void run_interruptibly(const std::function<void(Stop)>& work, Meter* meter) {
  Worker worker;
  worker.result = std::async(std::launch::async, [&] { work(worker.stop); });
  const auto entry = running.insert(running.end(), {getpid(), &worker});
  while (!ends_soon(worker)) {
    if (worker.stop) continue;
    worker.stop = enter_python(PyErr_CheckSignals) != 0 || (meter != nullptr && !meter->show());
  }
  running.erase(entry);
  if (worker.stop) throw pybind11::error_already_set();
  raise_warnings();
  worker.result.get();
}

void sleep_until_exit() {
  for (;;) pause();
}

}  // namespace tilebase::python

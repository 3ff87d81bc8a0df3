// What a handle holds, and one call on it.
#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "boundary.hpp"
#include "results.hpp"
#include "tilebase/gen/generate.hpp"

struct tilebase_puzzle {
  tilebase_puzzle(tilebase::Shape shape, const char* goal_text, const char* rules_name,
                  const char* tables);

  void report(tilebase_phase phase, double value);
  void report_making(const tilebase::Progress& made);

  const tilebase::WrittenGoal written;
  const tilebase::Board goal;
  const tilebase::Rules rules;
  const tilebase::c::Owned<tilebase_board> goal_view;
  const std::string table_key;
  const tilebase::Tablebase tablebase;

  std::mutex mutex;  // guards the next three
  std::optional<double> time_limit;
  int threads = 0;
  std::list<std::atomic<bool>> stops;  // one for each running call

  std::mutex reporting;  // guards the rest, and is held while `progress` runs
  tilebase_progress progress = nullptr;
  void* user = nullptr;
};

namespace tilebase::c {

// It keeps the settings that it began with, and can be cancelled while it exists.
class Call {
 public:
  explicit Call(tilebase_puzzle& subject);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  Board start(const char* board) const;
  Solver solver() const { return puzzle.tablebase.solver(puzzle.goal, options); }
  JobOptions job_options() const { return {.threads = options.threads, .stop = options.stop}; }

  // A search takes a stop for the end of its time, and may have something to show.
  void throw_if_cancelled() const { Deadline(0, options.stop).throw_if_stopped(); }

  tilebase_puzzle& puzzle;
  SolverOptions options;

 private:
  std::list<std::atomic<bool>>::iterator stop_;
};

template <class Work>
tilebase_status run(tilebase_puzzle* puzzle, tilebase_error* error, const Work& work) noexcept {
  return guarded(error, [&] {
    const Call call(*required(puzzle, "puzzle"));
    try {
      work(call);
    } catch (const OutOfReach&) {
      call.throw_if_cancelled();
      throw;
    }
  });
}

// For work that makes a result.
template <class View, class Work>
tilebase_status answer(tilebase_puzzle* puzzle, View** place, const char* name,
                       tilebase_error* error, const Work& work) noexcept {
  clear(place);
  return run(puzzle, error, [&](const Call& call) {
    required(place, name);
    Owned<View> result = work(call);
    call.throw_if_cancelled();
    *place = result.release();
  });
}

}  // namespace tilebase::c

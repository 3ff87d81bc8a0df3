// What a handle holds, and one call on it.
#pragma once

#include <atomic>
#include <list>
#include <memory>
#include <mutex>

#include "boundary.hpp"
#include "results.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::c {

class Call;

// What a puzzle shares with its tokens.
struct OpenPuzzle {
  OpenPuzzle(Shape shape, WrittenGoal written_goal, const char* rules_name, const char* tables);

  void report(tilebase_phase phase, double value);
  void report_making(const Progress& made);

  const WrittenGoal written;
  const Board goal;
  const Rules rules;
  const Owned<tilebase_board> goal_view;
  const std::string table_key;
  const Tablebase tablebase;

  std::mutex mutex;  // guards the next three, and each handle's is_cancelled
  std::optional<double> time_limit;
  int threads = 0;
  std::list<Call*> calls;  // those that are running

  std::mutex reporting;  // guards the rest, and is held while `progress` runs
  tilebase_progress progress = nullptr;
  void* user = nullptr;
};

}  // namespace tilebase::c

struct tilebase_puzzle {
  std::shared_ptr<tilebase::c::OpenPuzzle> shared;
  bool is_token = false;
  bool is_cancelled = false;  // only a token stays so
};

namespace tilebase::c {

// It keeps the settings that it began with, and can be cancelled while it exists.
class Call {
 public:
  explicit Call(const tilebase_puzzle& through);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  // Its goal is the puzzle's, with the board's walls if that is a name.
  ParsedQuestion question(const char* board) const;
  Solver solver(const Board& goal) const { return puzzle.tablebase.solver(goal, options); }
  JobOptions job_options() const { return {.threads = options.threads, .stop = options.stop}; }

  // A search takes a stop for the end of its time, and may have something to show.
  void throw_if_cancelled() const {
    if (stop) throw Interrupted();
  }

  const tilebase_puzzle& handle;
  OpenPuzzle& puzzle;
  SolverOptions options;
  std::atomic<bool> stop = false;

 private:
  std::list<Call*>::iterator entry_;
};

template <class Work>
tilebase_status run(tilebase_puzzle* puzzle, tilebase_error* error, const Work& work) noexcept {
  return guarded(error, [&] {
    Call call(*required(puzzle, "puzzle"));
    call.throw_if_cancelled();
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

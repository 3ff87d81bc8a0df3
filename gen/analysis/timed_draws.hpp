// Finds the distances of many drawn boards, and refuses early what would take too long.
#pragma once

#include <chrono>
#include <functional>

#include "tilebase/gen/job.hpp"
#include "tilebase/lookup/tablebase.hpp"

namespace tilebase {

class TimedDraws {
 public:
  // The limit is in seconds, for all of its work; 0 is none. All that it is given must outlive it.
  TimedDraws(const Board& goal, Rules rules, const Tablebase& tablebase, double limit, Job& job);

  // Makes the tables if they are cheap and allowed. True if there are any.
  bool make_tables() const;

  // The same for work on random boards, which throws InputError if they are beyond any search.
  void prepare_for_random_boards() const;

  // A round draws so many boards, and returns how many more will probably be needed, or 0.
  using Round = std::function<double(std::size_t draws)>;

  // Runs rounds until no more are needed. Throws InputError, with the estimate and that advice,
  // once it is plain that they would pass the limit.
  void run(const std::string& advice, const Round& round);

  // For a round: calls ask(solver, index) across the threads.
  void for_each(std::size_t count, const std::function<void(const Solver&, std::size_t)>& ask);

 private:
  using Clock = std::chrono::steady_clock;

  Solver solver(double seconds, int threads) const;

  const Board& goal_;
  Rules rules_;
  const Tablebase& tablebase_;
  double limit_;
  Job& job_;
  Clock::time_point start_ = Clock::now();
  double search_limit_ = 0;
};

}  // namespace tilebase

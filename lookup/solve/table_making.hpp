// When to make the tables that a goal lacks: once searches have taken as long as making them would.
// Then no series of questions takes much over twice the time of the better choice.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "lookup/solve/goal_tables.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase {

// In seconds. Tables that are due so soon are due now.
inline constexpr double a_moment = 0.01;

class TableMaking {
 public:
  // They must be ready by the deadline.
  TableMaking(GoalTables& tables, const SolverOptions& options, const Deadline& deadline);

  bool is_blocked() const { return record_ != nullptr && record_->state == State::blocked; }

  // How much more searching earns the next step. Infinite if there is to be none.
  double seconds_until_due() const;

  // Runs the search, and counts its time.
  void count(const std::function<void()>& search);

  // The first step asks the planner, and the second makes them.
  void take_step();

 private:
  using State = MakingRecord::State;

  bool is_wanted() const;
  TableRequest request() const;
  void plan();
  void make();
  void block(const std::string& obstacle);

  GoalTables& tables_;
  TableFolders& folders_;
  const SolverOptions& options_;
  Deadline deadline_;
  MakingRecord* record_ = nullptr;  // null if none are to be made
};

// Has them made with no search first, if a long enough search would.
void make_tables_now(GoalTables& tables, const SolverOptions& options);

// Has the extra_patterns made, if they are missing and there is ample time to use them.
void make_extra_patterns(GoalTables& tables, const SolverOptions& options,
                         const Deadline& deadline);

// The same goal with the set that SolverOptions::patterns names, which is made now if it is
// missing. Throws TableError if it cannot be.
std::shared_ptr<GoalTables> with_patterns(GoalTables& tables, const std::string& partition,
                                          const SolverOptions& options);

}  // namespace tilebase

// When a missing table is worth making: once searches have taken as long as making it would. Then
// no series of questions takes much over twice the time of the better choice.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>

#include "lookup/table/missing.hpp"
#include "tilebase/lookup/catalog.hpp"

namespace tilebase {

// The searches for want of one puzzle's tables. Safe to use from many threads.
class Demand {
 public:
  // Time counts while any of these exists, and so only once for searches that run side by side.
  class Search {
   public:
    explicit Search(Demand& demand) : demand_(demand) { demand_.count_searches(1); }
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    ~Search() { demand_.count_searches(-1); }

   private:
    Demand& demand_;
  };

  Demand(TableCost cost, TableProvider provider) : cost_(cost), provider_(std::move(provider)) {}

  // How much more searching earns the tables. Infinite if they cost too much, cannot be made, or
  // would not then be ready by the deadline.
  double seconds_until_due(int threads, const Deadline& deadline);

  // Has them made, or waits for whoever is making them. `are_there` looks for them.
  void meet(const TableRequest& request, const std::function<bool()>& are_there);

 private:
  using Clock = std::chrono::steady_clock;
  enum class State : std::uint8_t { wanted, met, failed };

  void count_searches(int change);

  TableCost cost_;
  TableProvider provider_;
  std::atomic<State> state_ = State::wanted;
  std::mutex turn_;  // of the thread that meets it

  std::mutex mutex_;  // guards the cost, and all below
  int searches_ = 0;
  double searched_ = 0;
  Clock::time_point counted_until_;
};

}  // namespace tilebase

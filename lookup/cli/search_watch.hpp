// What the terminal sees of a long search: the bound that it has reached, and what Ctrl-C does.
#pragma once

#include "tilebase/lookup/solver.hpp"

namespace tilebase::cli {

// Makes the searches with these options report to the terminal, and stop on Ctrl-C.
void watch_searches(SolverOptions& options);

// What the line says while no search has a bound to show, and before one. Empty for nothing.
void show_progress(const std::string& text);

// While any exists, Ctrl-C ends the searches and not the program.
class SearchWatch {
 public:
  // Does nothing for a solver with a table.
  explicit SearchWatch(const Solver& solver);
  SearchWatch(const SearchWatch&) = delete;
  SearchWatch& operator=(const SearchWatch&) = delete;
  ~SearchWatch();

 private:
  bool searches_;
};

}  // namespace tilebase::cli

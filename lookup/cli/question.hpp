// A board with all that is needed to answer it.
#pragma once

#include <span>
#include <string>

#include "lookup/cli/request.hpp"

namespace tilebase::cli {

struct Question {
  const Request& request;
  const Solver& solver;
  const Board& start;
  bool in_batch;  // then text is one line a board

  Rules rules() const { return solver.options().rules; }
  std::string moves(std::span<const Move> path) const {
    return to_string(start, path, rules(), request.notation);
  }
  std::string_view meaning() const { return meaning_of(request.notation.convention); }
};

}  // namespace tilebase::cli

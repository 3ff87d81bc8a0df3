// One question from a file: a board, and perhaps its own goal; or what is wrong with it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "tilebase/lookup/puzzle/board.hpp"
#include "tilebase/lookup/puzzle/goal.hpp"

namespace tilebase {

struct Record {
  std::uint64_t line = 0;        // where it starts
  std::optional<Board> start{};  // absent if there is an error
  std::optional<Goal> goal{};
  std::string error{};
};

// One record from a start's and a goal's; or the first of them that is bad.
inline Record paired(Record start, Record goal) {
  if (!start.start) return start;
  if (!goal.start) return goal;
  start.goal = std::move(*goal.start);
  return start;
}

// Reads the records of one form of file.
class RecordSource {
 public:
  RecordSource() = default;
  RecordSource(const RecordSource&) = delete;
  RecordSource& operator=(const RecordSource&) = delete;
  virtual ~RecordSource() = default;

  // Nothing at the end. A bad record is a Record too, and reading goes on after it.
  virtual std::optional<Record> next() = 0;
};

}  // namespace tilebase

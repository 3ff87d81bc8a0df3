// The one place that decides what to do about whatever a reading did not use.
#pragma once

#include <span>
#include <vector>

#include "lookup/records/record.hpp"

namespace tilebase {

// From the first records of a file, or all if `complete`. Throws InputError where the file probably
// asks another question than the reading took it to, and returns a note where it might.
std::vector<Message> judge_leftovers(const Lines& sample, std::span<const Record> records,
                                     bool complete, const RecordSource& source,
                                     const ReadOptions& options);

// For a field that holds a board and is not read.
Message note_spare_board(const std::string& name);

}  // namespace tilebase

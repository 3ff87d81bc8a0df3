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

// For the fields of a record that would change its question, and are not read.
std::vector<Message> notes_on_spares(const Record& record);

}  // namespace tilebase

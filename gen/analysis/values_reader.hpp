// A heuristic's values from a file: a plain column in the order of the ranks, or records that each
// name their board. docs/analysis.md has the rules.
#pragma once

#include <functional>
#include <vector>

#include "lookup/records/lines.hpp"
#include "lookup/records/record.hpp"
#include "tilebase/gen/census.hpp"

namespace tilebase {

// Whether the values come with their boards. It drops no line.
bool is_keyed(LineReader& lines, ReadOptions options);

// A finite number for each state, by rank, or InputError naming the line at fault. The options and
// the notes are for keyed values.
std::vector<double> read_values(
    LineReader& lines, const Numbering& numbering, ReadOptions options,
    const std::function<void(const Message&)>& on_note,
    const std::function<void(Rank done)>& on_progress = [](Rank) {});

}  // namespace tilebase

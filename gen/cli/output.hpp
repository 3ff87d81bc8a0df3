// The forms of output that tilebase-gen and tilebase-stats share.
#pragma once

#include <span>
#include <string>

#include "lookup/text/json.hpp"
#include "tilebase/gen/distribution.hpp"

namespace tilebase::cli {

// Adds "shape", "goal" and "rules" to an open object.
Json& puzzle_fields(Json& json, const Board& goal, Rules rules);

// Those, and then the figures and the counts. Counts that are cut have "cut_at" for the figures.
Json& depth_fields(Json& json, const Distribution& depths, const Board& goal, Rules rules);

// A line for each depth: its number, and the count of each distribution.
std::string bare_counts(std::span<const Distribution> columns, char delimiter = '\t');

using TextRow = std::vector<std::string>;

// A line for each row, with the first `left` columns flush left and the rest right. ASCII only.
std::vector<std::string> aligned_lines(const std::vector<TextRow>& rows, std::size_t left = 0);
std::string aligned(const std::vector<TextRow>& rows, std::size_t left = 0);

}  // namespace tilebase::cli

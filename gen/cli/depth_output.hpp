// A depth distribution, as both programs print it.
#pragma once

#include <span>
#include <string>

#include "lookup/text/json.hpp"
#include "tilebase/gen/distribution.hpp"

namespace tilebase::cli {

// Adds "shape", "goal" and "rules" to an open object.
Json& puzzle_fields(Json& json, const Board& goal, Rules rules);

// Those, and then the figures and the counts.
Json& depth_fields(Json& json, const Distribution& depths, const Board& goal, Rules rules);

// A line for each depth: its number, and the count of each distribution.
std::string bare_counts(std::span<const Distribution> columns, char delimiter = '\t');

// For callers that build their output by hand.
enum class DepthFormat : std::uint8_t { tsv };
inline std::string format_depths(const Distribution& depths, const Board&, Rules, DepthFormat) {
  return bare_counts({&depths, 1});
}
inline std::string json_depth_fields(const Distribution& depths, const Board& goal, Rules rules) {
  std::string text;
  depth_fields(Json(text).open(), depths, goal, rules);
  return text.substr(1);
}

}  // namespace tilebase::cli

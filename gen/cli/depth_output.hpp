// A depth distribution in each output format.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "gen/report/series.hpp"

namespace tilebase::cli {

enum class DepthFormat : std::uint8_t { text, tsv, csv, json };
inline constexpr std::array<std::string_view, 4> depth_format_names{"text", "tsv", "csv", "json"};

std::string format_depths(const Distribution& distribution, const Board& goal, Rules rules,
                          DepthFormat format);

// Side by side, a column for each; as JSON, a line for each.
std::string format_series(std::span<const Series> series, DepthFormat format);

// The keys of the JSON format, without the braces.
std::string json_depth_fields(const Distribution& distribution, const Board& goal, Rules rules);

}  // namespace tilebase::cli

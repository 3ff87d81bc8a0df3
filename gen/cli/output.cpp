#include "gen/cli/output.hpp"

#include <algorithm>

namespace tilebase::cli {

Json& puzzle_fields(Json& json, const Board& goal, Rules rules) {
  return json.field("shape", goal.shape()).field("goal", AsGoal{goal}).field("rules", rules);
}

Json& depth_fields(Json& json, const Distribution& depths, const Board& goal, Rules rules) {
  puzzle_fields(json, goal, rules);
  if (depths.is_cut) return json.field("cut_at", depths.max_depth()).field("counts", depths.counts);
  json.field("states", depths.states());
  json.field("max_depth", depths.max_depth()).field("mean", depths.mean());
  json.field("median", depths.median()).field("mode", depths.mode());
  return json.field("deviation", depths.deviation()).field("counts", depths.counts);
}

std::string bare_counts(std::span<const Distribution> columns, char delimiter) {
  std::string text;
  int deepest = 0;
  for (const Distribution& one : columns) deepest = std::max(deepest, one.max_depth());
  for (int depth = 0; depth <= deepest; ++depth) {
    text += std::to_string(depth);
    for (const Distribution& one : columns) text += delimiter + std::to_string(one.count(depth));
    text += '\n';
  }
  return text;
}

std::vector<std::string> aligned_lines(const std::vector<TextRow>& rows, std::size_t left) {
  std::vector<std::size_t> widths;
  for (const TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t at = 0; at < row.size(); ++at) {
      widths[at] = std::max(widths[at], row[at].size());
    }
  }
  std::vector<std::string> lines;
  for (const TextRow& row : rows) {
    std::string& line = lines.emplace_back();
    for (std::size_t at = 0; at < row.size(); ++at) {
      const std::string padding(widths[at] - row[at].size(), ' ');
      line += (at < left ? row[at] + padding : padding + row[at]) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

std::string aligned(const std::vector<TextRow>& rows, std::size_t left) {
  std::string text;
  for (const std::string& line : aligned_lines(rows, left)) text += line + '\n';
  return text;
}

}  // namespace tilebase::cli

#include "gen/cli/text_table.hpp"

#include <algorithm>

namespace tilebase::cli {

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
      if (at > 0) line += "  ";
      line += at < left ? row[at] + padding : padding + row[at];
    }
  }
  return lines;
}

std::string aligned(const std::vector<TextRow>& rows, std::size_t left) {
  std::string text;
  for (const std::string& line : aligned_lines(rows, left)) {
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace tilebase::cli

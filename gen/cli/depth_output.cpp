#include "tilebase/gen/cli/depth_output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "tilebase/lookup/cli/program.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

// `width` is in characters, which are drawn in eighths. No count is too small to show.
std::string bar(double width) {
  constexpr std::array<std::string_view, 8> parts{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const long eighths = std::max(1L, std::lround(width * 8));
  std::string text;
  for (long whole = 0; whole < eighths / 8; ++whole) text += "█";
  return text + std::string(parts[eighths % 8]);
}

std::string chart(const Distribution& distribution, const Board& goal, Rules rules) {
  const std::uint64_t peak =
      *std::max_element(distribution.counts.begin(), distribution.counts.end());
  const int digits = std::max(6, static_cast<int>(with_commas(peak).size()));
  const int room = std::clamp(canvas_of(STDOUT_FILENO).width - digits - 19, 4, 50);
  std::string text = fmt::format(
      "{}, {} rules, goal {}\n{} states; mean distance {:.4f}, greatest {}\n\n",
      in_words(goal.shape()), name_of(rules), to_string(goal), with_commas(distribution.states()),
      distribution.mean(), distribution.max_depth());
  text += fmt::format("depth  {:>{}}    share\n", "states", digits);
  const auto states = static_cast<double>(distribution.states());
  for (int depth = 0; depth <= distribution.max_depth(); ++depth) {
    const auto count = static_cast<double>(distribution.counts[depth]);
    text += fmt::format("{:>5}  {:>{}}  {:>6.2f}%  {}\n", depth,
                        with_commas(distribution.counts[depth]), digits, 100 * count / states,
                        bar(room * count / static_cast<double>(peak)));
  }
  return text;
}

}  // namespace

std::string json_depth_fields(const Distribution& distribution, const Board& goal, Rules rules) {
  return fmt::format(
      R"("shape":[{},{}],"goal":[{}],"rules":"{}","states":{},"max_depth":{},"mean":{},"counts":[{}])",
      goal.shape().rows, goal.shape().cols, fmt::join(goal.tiles(), ","), name_of(rules),
      distribution.states(), distribution.max_depth(), distribution.mean(),
      fmt::join(distribution.counts, ","));
}

std::string format_depths(const Distribution& distribution, const Board& goal, Rules rules,
                          DepthFormat format) {
  if (format == DepthFormat::text) return chart(distribution, goal, rules);
  if (format == DepthFormat::json) {
    return "{" + json_depth_fields(distribution, goal, rules) + "}\n";
  }
  const bool csv = format == DepthFormat::csv;
  std::string text = csv ? "depth,states\n" : "";
  for (int depth = 0; depth <= distribution.max_depth(); ++depth) {
    text += fmt::format("{}{}{}\n", depth, csv ? ',' : '\t', distribution.counts[depth]);
  }
  return text;
}

}  // namespace tilebase::cli

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "gen/report/report.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr double character_width = 7.3;
constexpr double legend_line = 19;

// Okabe and Ito's palette for colour-blind readers, without its yellow. Seven colours and five
// markers give 35 styles before one repeats.
constexpr std::array<std::string_view, 7> colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                  "#e69f00", "#56b4e9", "#000000"};
constexpr std::string_view pale_blue = colours[5];  // which black intervals show against
constexpr std::array<std::string_view, 5> markers{
    "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m-2.7-2.7h5.4v5.4h-5.4z", "m0-3.8l3.6 6.4h-7.2z",
    "m0-3.8l3.8 3.8-3.8 3.8-3.8-3.8z", "m0 3.8l3.6-6.4h-7.2z"};

// The least of 1, 2, 5, 10, 20... that covers the range in at most that many steps.
std::uint64_t round_step(std::uint64_t range, std::uint64_t steps) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t step : {power, 2 * power, 5 * power}) {
      if (step * steps >= range) return step;
    }
  }
}

struct Tick {
  double level;
  std::string label;
};

// The vertical axis. A level is a count or a share, or its logarithm.
struct CountAxis {
  double low = 0;
  double high = 0;
  std::vector<Tick> ticks{};
  std::size_t label_length = 4;
  std::string title = "States";
};

CountAxis linear_axis(std::uint64_t peak) {
  constexpr std::array<std::string_view, 3> units{"millions", "billions", "trillions"};
  const std::uint64_t step = round_step(peak, 6);
  CountAxis axis;
  std::uint64_t unit = 1;
  for (std::uint64_t size = 1'000'000, at = 0; at < units.size() && size <= step; size *= 1000) {
    unit = size;
    axis.title = fmt::format("States ({})", units[at++]);
  }
  for (std::uint64_t count = 0; count < peak + step; count += step) {
    axis.high = static_cast<double>(count);
    axis.ticks.push_back({axis.high, with_commas(count / unit)});
  }
  axis.label_length = axis.ticks.back().label.size();
  return axis;
}

CountAxis percent_axis(double peak) {
  const auto most = static_cast<std::uint64_t>(std::ceil(100 * peak));
  const std::uint64_t step = round_step(most, 6);
  CountAxis axis;
  for (std::uint64_t percent = 0; percent < most + step; percent += step) {
    axis.high = static_cast<double>(percent) / 100;
    axis.ticks.push_back({axis.high, std::to_string(percent) + "%"});
  }
  return axis;
}

// It starts below the least, so that a single state has a bar.
CountAxis logarithmic_axis(double least, double peak) {
  const double floor = std::floor(std::log10(least));
  CountAxis axis{floor - 0.3, std::max(floor + 1, std::ceil(std::log10(peak)))};
  for (auto power = static_cast<int>(floor); power <= axis.high; ++power) {
    axis.ticks.push_back({static_cast<double>(power),
                          fmt::format(R"(10<tspan dy="-5.5" font-size="10">{}</tspan>)", power)});
  }
  return axis;
}

class Plot {
 public:
  Plot(std::vector<Curve> curves, PlotOptions options)
      : curves_(std::move(curves)), options_(options) {
    double least = 1;
    double peak = 0;
    std::size_t longest = 0;
    for (const Curve& one : curves_) {
      const std::vector<std::uint64_t>& counts = one.distribution.counts;
      const auto mode = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
      peak = std::max(
          peak, one.estimate ? one.estimate->share_interval(mode).high : height_of(one, mode));
      if (one.estimate) least = std::min(least, 1 / static_cast<double>(one.distribution.states()));
      depths_ = std::max(depths_, one.distribution.max_depth() + 1);
      longest = std::max(longest, one.label.size());
    }
    const bool in_shares = curves_.front().estimate.has_value();
    axis_ = options.logarithmic ? logarithmic_axis(least, peak)
            : in_shares         ? percent_axis(peak)
                                : linear_axis(static_cast<std::uint64_t>(peak));
    if (in_shares) axis_.title = "Share of states, with 95% intervals";
    left_ = 34 + character_width * static_cast<double>(axis_.label_length);
    right_ = options.width - 10;
    bottom_ = options.height - 46;
    if (curves_.size() == 1) return;
    entry_width_ = 44 + character_width * static_cast<double>(longest);
    legend_columns_ = std::max<std::size_t>(1, (right_ - left_) / entry_width_);
    const std::size_t lines = (curves_.size() + legend_columns_ - 1) / legend_columns_;
    top_ += legend_line * static_cast<double>(lines);
    bottom_ += legend_line * static_cast<double>(lines);
  }

  std::string svg(const std::string& subject) const {
    std::string marks;
    for (std::size_t at = 0; at < curves_.size(); ++at) {
      marks += curves_.size() == 1 ? bars() : line(at);
      if (curves_[at].estimate) marks += intervals(at);
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(role="img" font-family="Helvetica, Arial, sans-serif" font-size="13">)"
        "\n<title>States at each distance from the goal{2}</title>\n"
        R"(<rect class="paper" width="{0}" height="{1}" fill="#fff"/>)"
        "\n{3}{4}{5}</svg>\n",
        options_.width, bottom_ + 46, subject.empty() ? "" : ": " + subject, grid(), marks, axes());
  }

 private:
  double pitch() const { return (right_ - left_ - 6) / depths_; }
  double x_of(int depth) const { return left_ + 4 + (depth + 0.5) * pitch(); }

  double y_at(double level) const {
    return bottom_ - (bottom_ - top_) * (level - axis_.low) / (axis_.high - axis_.low);
  }

  static double height_of(const Curve& one, int depth) {
    return one.estimate ? one.distribution.share(depth)
                        : static_cast<double>(one.distribution.count(depth));
  }

  double y_of(double height) const {
    return std::min(bottom_, y_at(options_.logarithmic ? std::log10(height) : height));
  }

  std::string intervals(std::size_t at) const {
    const Estimate& estimate = curves_[at].estimate.value();
    const double cap = std::min(3.0, 0.25 * pitch());
    std::string path;
    for (int depth = 0; depth < depths_; ++depth) {
      if (estimate.drawn.count(depth) == 0) continue;
      const Interval share = estimate.share_interval(depth);
      path +=
          fmt::format("M{0:.1f} {2:.1f}V{3:.1f}M{1:.1f} {2:.1f}h{4:.1f}M{1:.1f} {3:.1f}h{4:.1f}",
                      x_of(depth), x_of(depth) - cap, y_of(share.low), y_of(share.high), 2 * cap);
    }
    return fmt::format("<path class=\"intervals\" fill=\"none\" stroke=\"{}\" d=\"{}\"/>\n",
                       curves_.size() == 1 ? "#000" : colours[at % colours.size()], path);
  }

  std::string grid() const {
    std::string path;
    for (const Tick& tick : axis_.ticks) {
      path += fmt::format("M{:.1f} {:.1f}H{}", left_, y_at(tick.level), right_);
    }
    return R"(<path class="grid" fill="none" stroke="#e2e2e2" d=")" + path + "\"/>\n";
  }

  // What a reader must know if these are not the counts of a whole puzzle.
  std::string remark() const {
    if (std::ranges::any_of(curves_, [](const Curve& one) { return one.distribution.is_cut; }))
      return fmt::format(": counted only up to {}", depths_ - 1);
    const Curve& first = curves_.front();
    if (!first.estimate || curves_.size() > 1) return "";
    return fmt::format(": a mean of {:.2f} in {}", first.distribution.mean(),
                       counted(first.distribution.states(), "random board"));
  }

  std::string axes() const {
    std::string path = fmt::format("M{:.1f} {}V{}H{}", left_, top_, bottom_, right_);
    std::string labels;
    for (const Tick& tick : axis_.ticks) {
      path += fmt::format("M{:.1f} {:.1f}h-4", left_, y_at(tick.level));
      labels += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"end\">{}</text>\n",
                            left_ - 8, y_at(tick.level) + 4.5, tick.label);
    }
    const auto step = static_cast<int>(round_step(depths_, std::max(2, options_.width / 48)));
    for (int depth = 0; depth < depths_; depth += step) {
      path += fmt::format("M{:.1f} {}v4", x_of(depth), bottom_);
      labels +=
          fmt::format("<text x=\"{:.1f}\" y=\"{}\">{}</text>\n", x_of(depth), bottom_ + 19, depth);
    }
    return fmt::format(
        "<path class=\"axis\" fill=\"none\" stroke=\"#000\" d=\"{}\"/>\n"
        "<g class=\"labels\" text-anchor=\"middle\">\n{}"
        "<text x=\"{:.1f}\" y=\"{}\">Distance from the goal (moves){}</text>\n"
        "<text transform=\"translate(14 {:.1f}) rotate(-90)\">{}</text>\n</g>\n",
        path, labels, (left_ + right_) / 2, bottom_ + 40, remark(), (top_ + bottom_) / 2,
        axis_.title);
  }

  std::string bars() const {
    const Distribution& depths = curves_.front().distribution;
    std::string text = fmt::format("<g class=\"bars\" fill=\"{}\">\n",
                                   curves_.front().estimate ? pale_blue : colours.front());
    for (int depth = 0; depth < depths_; ++depth) {
      if (depths.count(depth) == 0) continue;
      const double height =
          std::max(1.2, bottom_ - y_of(height_of(curves_.front(), depth)));  // above the axis
      // The unfilled column is there to be pointed at, since a bar may be a hair high.
      text += fmt::format(
          R"(<g data-depth="{}"><title>{} at {}</title>)"
          R"(<rect class="column" fill="none" x="{:.2f}" y="{}" width="{:.2f}" height="{}"/>)"
          R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}"/></g>)"
          "\n",
          depth, counted(depths.count(depth), "state"), counted(depth, "move"),
          x_of(depth) - 0.5 * pitch(), top_, pitch(), bottom_ - top_, x_of(depth) - 0.41 * pitch(),
          bottom_ - height, 0.82 * pitch(), height);
    }
    return text + "</g>\n";
  }

  // With its entry in the legend. It passes over empty depths, which in a split are every other.
  std::string line(std::size_t at) const {
    const Distribution& depths = curves_[at].distribution;
    const std::string_view marker = markers[at % markers.size()];
    const std::size_t legend_row = at / legend_columns_;
    const double key_x = left_ + entry_width_ * static_cast<double>(at % legend_columns_);
    const double key_y = 12 + legend_line * static_cast<double>(legend_row);
    std::string path = fmt::format("M{:.1f} {}h24", key_x, key_y);
    std::string points = fmt::format("M{:.1f} {}{}", key_x + 12, key_y, marker);
    bool started = false;
    for (int depth = 0; depth <= depths.max_depth(); ++depth) {
      if (depths.count(depth) == 0) continue;
      const std::string place =
          fmt::format("{:.1f} {:.1f}", x_of(depth), y_of(height_of(curves_[at], depth)));
      path += (started ? "L" : "M") + place;
      points += "M" + place + std::string(marker);
      started = true;
    }
    return fmt::format(
        "<g class=\"series\">\n<path fill=\"none\" stroke=\"{0}\" stroke-width=\"1.4\" "
        "d=\"{1}\"/>\n"
        "<path fill=\"{0}\" d=\"{2}\"/>\n<text x=\"{3:.1f}\" y=\"{4}\">{5}</text>\n</g>\n",
        colours[at % colours.size()], path, points, key_x + 30, key_y + 4.5, curves_[at].label);
  }

  std::vector<Curve> curves_;
  PlotOptions options_;
  CountAxis axis_;
  int depths_ = 0;
  double left_ = 0;
  double right_ = 0;
  double top_ = 16;
  double bottom_ = 0;
  double entry_width_ = 0;
  std::size_t legend_columns_ = 1;
};

}  // namespace

std::string plot_svg(std::span<const Series> series, PlotOptions options) {
  return Plot({series.begin(), series.end()}, options).svg(common_title(series));
}

std::string to_svg(const Distribution& depths) {
  if (depths.states() == 0) throw InputError("there are no states to draw");
  return Plot({Curve{depths}}, {}).svg("");
}

std::string to_svg(const Estimate& estimate) {
  return Plot({Curve{estimate.drawn, estimate}}, {}).svg("");
}

}  // namespace tilebase

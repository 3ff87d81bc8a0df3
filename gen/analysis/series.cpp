#include "gen/analysis/series.hpp"

#include <algorithm>
#include <array>

#include "lookup/notation/board_writer.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase {
namespace {

using Trait = std::string (*)(const Series&);

std::string shape_of(const Series& series) { return to_string(series.goal.shape()); }
std::string rules_of(const Series& series) { return std::string(name_of(series.rules)); }

std::string goal_of(const Series& series) {
  const std::optional<NamedGoal> name = recognise_goal(series.goal);
  return name ? std::string(name_of(*name)) : to_string(series.goal);
}

std::string blank_of(const Series& series) {
  if (!series.blank) return "";
  const Shape shape = series.goal.shape();
  return "r" + std::to_string(shape.row_of(*series.blank) + 1) + "c" +
         std::to_string(shape.col_of(*series.blank) + 1);
}

bool is_shared(Trait trait, std::span<const Series> series) {
  return std::all_of(series.begin(), series.end(),
                     [&](const Series& one) { return trait(one) == trait(series.front()); });
}

void append(std::string& text, std::string_view separator, const std::string& part) {
  text += (text.empty() ? "" : std::string(separator)) + part;
}

}  // namespace

void label_differences(std::span<Series> series) {
  for (const Trait trait : {shape_of, goal_of, rules_of, blank_of}) {
    if (is_shared(trait, series)) continue;
    for (Series& one : series) append(one.label, " ", trait(one));
  }
  for (Series& one : series) {
    if (one.label.empty()) one.label = "states";
  }
}

std::string common_title(std::span<const Series> series) {
  const Series& first = series.front();
  const bool one_shape = is_shared(shape_of, series);
  std::string title = one_shape ? in_words(first.goal.shape()) : "Several shapes";
  if (is_shared(rules_of, series)) append(title, ", ", rules_of(first) + " rules");
  if (is_shared(goal_of, series)) {
    append(title, ", ", "goal " + (one_shape ? to_string(first.goal) : goal_of(first)));
  }
  if (first.blank) append(title, ", ", "by the blank's row and column");
  return title;
}

}  // namespace tilebase

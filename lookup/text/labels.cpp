#include "tilebase/lookup/text/labels.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "tilebase/lookup/text/characters.hpp"

namespace tilebase {
namespace {

constexpr std::array<std::pair<std::string_view, Label>, 27> names{{
    {"board", Label::start},   {"start", Label::start},    {"initial", Label::start},
    {"tiles", Label::start},   {"state", Label::start},    {"puzzle", Label::start},
    {"boards", Label::start},  {"position", Label::start}, {"scramble", Label::start},
    {"棋盘", Label::start},    {"初始状态", Label::start}, {"状态", Label::start},
    {"goal", Label::goal},     {"target", Label::goal},    {"end", Label::goal},
    {"final", Label::goal},    {"目标", Label::goal},      {"目标状态", Label::goal},
    {"answer", Label::answer}, {"answers", Label::answer}, {"solution", Label::answer},
    {"moves", Label::answer},  {"path", Label::answer},    {"答案", Label::answer},
    {"解", Label::answer},     {"解答", Label::answer},    {"步骤", Label::answer},
}};

LabelMatch match_word(std::string_view word, int penalty) {
  const auto* found = std::find_if(names.begin(), names.end(),
                                   [&](const auto& name) { return name.first == word; });
  if (found == names.end()) return {};
  return {found->second, static_cast<int>(found - names.begin()) + penalty};
}

}  // namespace

LabelMatch match_label(std::string_view name) {
  std::string plain = lower_case(trimmed(folded(name)));
  std::replace(plain.begin(), plain.end(), '_', ' ');
  for (const std::string_view noun : {" state", "state", " board", "board", " position"}) {
    if (!plain.ends_with(noun)) continue;
    const LabelMatch match = match_word(plain.substr(0, plain.size() - noun.size()), 0);
    if (match.label != Label::none) return match;
  }
  const std::size_t space = plain.find(' ');
  if (space == std::string::npos) return match_word(plain, 0);
  // A title such as "Week 3 boards" names no column, so only answers may have a word in front.
  const LabelMatch match = match_word(plain.substr(space + 1), static_cast<int>(names.size()));
  return match.label == Label::answer ? match : LabelMatch{};
}

}  // namespace tilebase

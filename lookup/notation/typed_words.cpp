#include "lookup/notation/typed_words.hpp"

#include <algorithm>

#include "lookup/notation/goal_reader.hpp"

namespace tilebase {

std::string joined(Words words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + word;
  return text;
}

std::size_t words_in_start(Words words, const BoardStyle& style, bool answer_follows) {
  const auto reading = [&](std::size_t count) {
    return Reading(joined(words.first(count)), style);
  };
  const std::size_t all = words.size();
  if (all <= 2 || words.front().size() > 8 || is_example(words.front())) return 1;
  if (!answer_follows && reading(all).is_whole()) return all;
  if (!answer_follows && all % 2 == 0 && reading(all / 2).is_whole()) return all / 2;
  if (reading(all - 1).is_whole() || parse_goal_name(words.back())) return all - 1;
  for (std::size_t count = std::min<std::size_t>(all - 1, 100); count > 0; --count) {
    if (reading(count).is_board() && (answer_follows || count == 1)) return count;
  }
  return answer_follows ? all - 1 : all;
}

}  // namespace tilebase

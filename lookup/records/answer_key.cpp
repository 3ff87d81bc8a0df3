#include "lookup/records/answer_key.hpp"

#include <algorithm>
#include <utility>

#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

constexpr std::size_t max_id_bytes_in_header = 80;

std::string loose_id(std::string_view id) {
  const std::string text = lower_case(trimmed(folded(id)));
  const std::size_t first_digit = std::min(text.find_first_of(digits), text.size());
  const std::vector<std::string_view> words =
      split(std::string_view(text).substr(0, first_digit), " ._-#");
  const bool only_numbers =
      words.empty() ||
      (words.size() == 1 &&
       is_one_of(words[0], {"q", "question", "board", "puzzle", "problem", "answer", "response"}));
  const std::optional<double> number = parse_real(text.substr(first_digit));
  const bool is_whole = has_only(text.substr(first_digit), digits) || text.ends_with(".0");
  return only_numbers && is_whole && number && *number < 1e15 ? with_decimals(*number, 0) : text;
}

std::string stem_of_id(const std::string& loose) {
  return loose.substr(0, loose.find_last_not_of(digits) + 1);
}

bool is_in_word(char c) { return is_letter(c) || is_digit(c); }

// Not after the 1 of a board 1 2 3..., of Q1.2 or of Q10, nor after the A of "A remark".
bool may_end_id(std::string_view header, std::size_t end) {
  if (end == header.size()) return true;
  const std::string_view id = header.substr(0, end);
  const char next = header[end];
  const bool digit_follows = end + 1 < header.size() && is_digit(header[end + 1]);
  if (is_in_word(next) || (digit_follows && contains("._-", {&next, 1}))) return false;
  return has_only(id, digits) ? !digit_follows : next != ' ' || has_any(id, digits);
}

}  // namespace

AnswerKey::AnswerKey(std::vector<Record> records, std::vector<std::string> column_names)
    : records_(std::move(records)), column_names_(std::move(column_names)) {
  for (std::size_t at = 0; at < records_.size(); ++at) {
    const Record& record = records_[at];
    const auto [earlier, is_new] = exact_.emplace(record.label, at);
    if (!is_new) {
      refuse(record.line, {"the id " + excerpt(record.label) + " is repeated from line " +
                               std::to_string(records_[earlier->second].line),
                           "give each board its own"});
    }
    stems_.insert(stem_of_id(loose_.emplace(loose_id(record.label), at)->first));
  }
}

bool AnswerKey::has_column(std::string_view name) const {
  return std::ranges::any_of(column_names_, [&](auto& own) { return is_same_name(own, name); });
}

std::optional<std::size_t> AnswerKey::find(std::string_view id) const {
  if (const auto found = exact_.find(trimmed(id)); found != exact_.end()) return found->second;
  const auto [first, last] = loose_.equal_range(loose_id(id));
  return first != last && std::next(first) == last ? std::optional(first->second) : std::nullopt;
}

std::optional<std::size_t> AnswerKey::find_in_header(std::string_view header) const {
  if (const std::optional<std::size_t> place = find(header)) return place;
  const std::string text(trimmed(folded(header)));
  for (std::size_t end = std::min(text.size(), max_id_bytes_in_header); end > 0; --end) {
    if (!may_end_id(text, end)) continue;
    if (const std::optional<std::size_t> place = find(text.substr(0, end))) return place;
  }
  if (resembles_id(text)) return std::nullopt;
  // Further on, as in "Solve this board [Q1]", a bare number or word is rather part of the text.
  std::set<std::size_t> places;
  const std::vector<std::string_view> words = split(text, " \t\r\n()[]{}<>:;,.?!\"'");
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool is_numbered = at > 0 && lower_case(words[at - 1]) == "question";
    if (!has_any(words[at], digits) || (!is_letter(words[at][0]) && !is_numbered)) continue;
    if (const std::optional<std::size_t> place = find(words[at])) places.insert(*place);
  }
  return places.size() == 1 ? std::optional(*places.begin()) : std::nullopt;
}

bool AnswerKey::resembles_id(std::string_view header) const {
  const std::string text(trimmed(folded(header.substr(0, max_id_bytes_in_header))));
  const std::size_t first_digit = text.find_first_of(digits);
  if (first_digit == std::string::npos) return false;
  const std::size_t end = std::min(text.find_first_not_of(digits, first_digit), text.size());
  return may_end_id(text, end) && stems_.contains(stem_of_id(loose_id(text.substr(0, end))));
}

}  // namespace tilebase

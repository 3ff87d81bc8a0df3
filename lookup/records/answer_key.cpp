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

// The longest id that the text begins with, or else a word that is numbered as the ids are.
std::optional<AnswerKey::Mention> AnswerKey::take_mention(std::string_view& text) const {
  const auto take = [&](std::size_t end, std::optional<std::size_t> place) {
    const Mention mention{place, has_only(text.substr(0, end), "0123456789.#")};
    text.remove_prefix(end);
    return mention;
  };
  for (std::size_t end = std::min(text.size(), max_id_bytes_in_header); end > 0; --end) {
    if (!may_end_id(text, end)) continue;
    if (const std::optional<std::size_t> place = find(text.substr(0, end))) return take(end, place);
  }
  const std::size_t first_digit = text.substr(0, max_id_bytes_in_header).find_first_of(digits);
  if (first_digit == std::string_view::npos) return std::nullopt;
  const std::size_t end = std::min(text.find_first_not_of(digits, first_digit), text.size());
  if (!may_end_id(text, end) || !stems_.contains(stem_of_id(loose_id(text.substr(0, end)))))
    return std::nullopt;
  return take(end, std::nullopt);
}

std::vector<AnswerKey::Mention> AnswerKey::mentions_in(std::string_view header) const {
  const std::string text(trimmed(folded(header)));
  if (const std::optional<std::size_t> place = find(header))
    return {{place, has_only(text, "0123456789.#")}};
  std::vector<Mention> mentions;
  const auto add = [&](std::optional<Mention> mention) {
    if (mention && std::ranges::count(mentions, *mention) == 0) mentions.push_back(*mention);
  };
  std::string_view rest = text;
  add(take_mention(rest));
  // Further on, a bare number or word is rather part of the text, and several are a board.
  const std::vector<std::string_view> words = split(rest, " \t\r\n()[]{}<>:;,.?!\"'");
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::string_view word = words[at];
    if (is_letter(word[0]) && has_any(word, digits)) add(take_mention(word));
    const bool is_numbered =
        at > 0 &&
        is_one_of(lower_case(words[at - 1]), {"question", "board", "puzzle", "problem"}) &&
        has_only(words[at], digits) && (at + 1 == words.size() || !is_digit(words[at + 1][0]));
    if (is_numbered && find(words[at])) add(Mention{find(words[at])});
  }
  return mentions;
}

}  // namespace tilebase

#include "lookup/notation/reply.hpp"

#include <algorithm>
#include <optional>

#include "lookup/notation/answer_text.hpp"
#include "lookup/notation/board_reader.hpp"
#include "lookup/notation/directions.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

constexpr std::string_view code_fence = "```";
constexpr std::string_view emphasis_marks = " \t*_#\"'";
constexpr int most_nested_marks = 8;

// Takes the word from the front of the text, in any case.
bool take_word(std::string_view word, std::string_view& text) {
  const auto is_same = [](char lower, char c) { return lower == (is_letter(c) ? c | 32 : c); };
  if (!std::ranges::equal(word, text.substr(0, word.size()), is_same)) return false;
  text.remove_prefix(word.size());
  return true;
}

void skip_any(std::string_view characters, std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

// Takes "<answer>" or "</answer>", as `opening` says.
bool take_tag(std::string_view opening, std::initializer_list<std::string_view> names,
              std::string_view& text) {
  return std::ranges::any_of(names, [&](std::string_view name) {
    std::string_view rest = text;
    const bool is_tag = take_word(opening, rest) && take_word(name, rest) && take_word(">", rest);
    if (is_tag) text = rest;
    return is_tag;
  });
}

// Of a chat as a model's tokens spell it: the last turn of the assistant, without what ends it.
std::string_view last_turn(std::string_view text) {
  constexpr std::size_t longest_token = 40;
  if (!contains(text, "<")) return text;
  for (const std::string_view opening : {"<|im_start|>assistant", "assistant<|end_header_id|>",
                                         "<|assistant|>", "<start_of_turn>model"}) {
    if (const std::size_t at = text.rfind(opening); at < text.size())
      text.remove_prefix(at + opening.size());
  }
  for (;;) {
    text = trimmed(text);
    const std::string_view token = text.substr(std::min(text.rfind('<'), text.size()));
    const bool is_special =
        token.size() <= longest_token && token.starts_with("<|") && token.ends_with("|>");
    if (!is_special && !is_one_of(token, {"</s>", "<eos>", "<pad>", "<end_of_turn>"})) return text;
    text.remove_suffix(token.size());
  }
}

// A chat template may have opened the first block, so that the reply has only its end.
std::string without_thoughts(std::string_view text) {
  const std::initializer_list<std::string_view> names{"think", "thinking", "thought", "reasoning"};
  const std::size_t size = text.size();
  std::string kept;
  bool is_thinking = false;
  while (!text.empty()) {
    if (text.front() == '<' && take_tag("<", names, text)) {
      is_thinking = true;
    } else if (text.front() == '<' && take_tag("</", names, text)) {
      if (!is_thinking) kept.clear();
      kept += '\n';
      is_thinking = false;
    } else {
      if (!is_thinking) kept += text.front();
      text.remove_prefix(1);
    }
  }
  if (kept.size() < size && trimmed(kept).empty())
    throw InputError(Message{"the reply has only reasoning", "end it with an answer"});
  return kept;
}

// What a mark holds, if the text begins with one.
using Marked = std::optional<std::string_view>;

Marked take_boxed(std::string_view& text) {
  if (!take_word("\\boxed{", text)) return std::nullopt;
  const std::string_view all = text;
  for (std::size_t depth = 1; depth > 0; text.remove_prefix(1)) {
    if (text.empty())
      throw InputError(Message{"the reply ends inside \\boxed{", "close it with }"});
    if (text.front() == '{') ++depth;
    if (text.front() == '}') --depth;
  }
  return all.substr(0, all.size() - text.size() - 1);
}

// The text begins after the opening fence, perhaps with the name of a language.
std::string_view code_in(std::string_view text) {
  const std::string_view code = text.substr(0, text.find(code_fence));
  const std::string_view first = code.substr(0, code.find('\n'));
  const bool names_language = first.size() < code.size() && directions_in(first) == 0 &&
                              std::ranges::all_of(trimmed(first), is_letter);
  return names_language ? code.substr(first.size()) : code;
}

// An item of a list belongs to the answer even if it is no move, or the rest would be lost unseen.
bool continues_answer(std::string_view line, bool is_in_paragraph) {
  if (directions_in(line) > 0) return true;
  std::string_view item = line;
  skip_any(digits, item);
  const bool is_item = item.size() < line.size() ? has_any(item.substr(0, 1), ".):")
                                                 : item.starts_with("- ") || item.starts_with("* ");
  const auto spells_word = [](char first, char second) {
    return (is_letter(first) && is_letter(second)) || (first >= '\xe4' && first <= '\xe9');
  };
  return (is_item && is_in_paragraph) ||
         (has_any(line, digits) && std::ranges::adjacent_find(line, spells_word) == line.end());
}

bool is_moves_or_claim(std::string_view line) {
  return continues_answer(line, true) || claims_unsolvable(bare_answer(line, Convention::blank));
}

std::string_view next_line(std::string_view text) {
  const std::string_view next = trimmed(text.substr(0, 100));
  return next.substr(0, next.find('\n'));
}

// The closing tag may be missing, since it often serves as the sequence at which a model stops.
// After another mark, such a tag counts only before an answer: the reply may just speak of tags.
Marked take_tagged(bool follows_mark, bool& may_close, std::string_view& text) {
  const std::initializer_list<std::string_view> names{"answer", "final_answer", "solution"};
  std::string_view all = text;
  if (!take_tag("<", names, all)) return std::nullopt;
  for (std::size_t at = 0; may_close && (at = all.find('<', at)) < all.size(); ++at) {
    std::string_view rest = all.substr(at);
    if (!take_tag("</", names, rest)) continue;
    text = rest;
    return all.substr(0, at);
  }
  may_close = false;
  const std::string_view line = next_line(all);
  if (follows_mark && !is_moves_or_claim(line) &&
      directions_in(line.substr(0, line.find(' '))) == 0)
    return std::nullopt;
  text = {};
  return all;
}

// "RR. I hope it is correct." What follows the full stop must not go on with the moves.
std::string_view without_sign_off(std::string_view line) {
  const std::size_t stop = std::min(line.find(". "), line.find("! "));
  if (stop == std::string_view::npos) return line;
  const std::string_view answer = line.substr(0, stop);
  const std::string_view rest = line.substr(stop + 1);
  const bool may_go_on =
      std::ranges::any_of(split(rest, " \t\r,.;:!?()*$"),
                          [](std::string_view word) { return directions_in(word) > 0; }) ||
      (has_any(answer, digits) && has_any(rest, digits));
  return may_go_on || answer == "1" || !is_moves_or_claim(answer) ? line : answer;
}

// "The final answer is" labels moves or a claim, but not a word such as "correct".
bool take_verb(std::string_view& text) {
  std::string_view rest = text;
  if (!take_word("is", rest) || !has_any(rest.substr(0, 1), " :")) return false;
  if (rest.front() == ' ' && !is_moves_or_claim(without_sign_off(next_line(rest.substr(1)))))
    return false;
  text = rest.substr(1);
  return true;
}

// "Final answer:" counts anywhere, and "Answer:" at the start of a line.
bool take_answer_label(bool starts_line, std::string_view& text) {
  std::string_view rest = text;
  const bool is_final = take_word("final", rest) || take_word("最终", rest);
  if (is_final) skip_any(" _", rest);
  if (!(is_final || starts_line) || !(take_word("answer", rest) || take_word("答案", rest)))
    return false;
  skip_any(emphasis_marks, rest);
  const bool is_heading = starts_line && has_any(rest.substr(0, 1), "\r\n");
  if (!is_heading && !take_word(":", rest) && !(is_final && take_verb(rest))) return false;
  skip_any(" \t*", rest);
  text = rest;
  return true;
}

// A label holds the next line that has anything, and the lines of moves below that. If the answer
// is all beside the label, an empty line ends it.
std::string_view under_label(std::string_view text) {
  const bool is_beside = !has_any(text.substr(0, 1), "\r\n");
  text = trimmed(text);
  if (text.empty())
    throw InputError(Message{"nothing follows the answer's label", "add the answer"});
  if (take_word(code_fence, text)) return code_in(text);
  const std::size_t first_end = std::min(text.find('\n'), text.size());
  std::size_t end = first_end;
  for (std::size_t at = end; at < text.size();) {
    const std::size_t next = std::min(text.find('\n', at + 1), text.size());
    const std::string_view line = trimmed(text.substr(at, next - at));
    if (line.empty() && is_beside && end == first_end) break;
    const bool is_layout = has_only(line, "[](),+-| ");
    if (!is_layout && !continues_answer(line, at == end)) break;
    if (!is_layout || has_any(line, "])")) end = next;
    at = next;
  }
  return end == first_end ? without_sign_off(text.substr(0, end)) : text.substr(0, end);
}

// Reasoning often shows a board in a fence, and one board is seldom a whole answer.
Marked closing_code(std::string_view text) {
  if (!text.ends_with(code_fence) || text.size() < 2 * code_fence.size()) return std::nullopt;
  const std::size_t opening = text.rfind(code_fence, text.size() - 2 * code_fence.size());
  if (opening == std::string_view::npos) return std::nullopt;
  const std::string_view code = code_in(text.substr(opening + code_fence.size()));
  if (opening == 0 || code.size() > max_board_bytes) return code;
  const Reading drawing(code, {});
  return drawing.is_board() && !drawing.is_flat() ? std::nullopt : Marked(code);
}

Marked last_marked(std::string_view text) {
  if (const Marked code = closing_code(text)) return code;
  Marked last;
  bool is_label = false;  // then `last` is all that follows it
  bool may_close = true;  // until one tag is left open
  for (bool starts_line = true; !text.empty();) {
    const char first = text.front();
    if (const Marked held =
            first == '<' ? take_tagged(last.has_value(), may_close, text) : take_boxed(text)) {
      last = held;
      is_label = false;
    } else if (take_answer_label(starts_line, text)) {
      last = text;
      is_label = true;
    } else {
      text.remove_prefix(1);
    }
    starts_line = first == '\n' || (starts_line && contains(emphasis_marks, {&first, 1}));
  }
  return is_label ? under_label(last.value()) : last;
}

}  // namespace

std::string marked_answer(std::string_view reply) {
  const std::string plain = folded(reply);
  const std::string spoken = without_thoughts(last_turn(plain));
  std::string_view answer = trimmed(spoken);
  for (int layer = 0; layer < most_nested_marks; ++layer) {
    const Marked inner = last_marked(answer);
    if (!inner) break;
    answer = trimmed(*inner);
  }
  return std::string(answer == trimmed(plain) ? trimmed(reply) : answer);
}

}  // namespace tilebase

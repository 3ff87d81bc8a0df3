#include "lookup/notation/answer_text.hpp"

#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// "final answer:", "path_to_goal =", "the solution is"
std::string_view without_label(std::string_view text) {
  constexpr std::string_view gaps = " \t\r\n_:=#\"";
  std::size_t end = 0;
  bool named = false;
  for (const std::string_view word : split(text.substr(0, 80), gaps)) {
    const bool name = is_one_of(
        word, {"answer", "solution", "moves", "path", "actions", "output", "result", "sequence",
               "steps", "response", "plan", "directions", "答案", "解", "步骤"});
    if (!name && !is_one_of(word, {"the", "my", "final", "optimal", "shortest", "move", "of", "to",
                                   "goal", "is", "are", "best", "solve", "list"})) {
      break;
    }
    named |= name;
    end = word.data() + word.size() - text.data();
  }
  // A label with nothing after it is not an empty path.
  end = text.find_first_not_of(" \t\"", end);
  if (end < text.size() && has_any(text.substr(end, 1), ":=")) ++end;  // a further = is a wall
  end = text.find_first_not_of(" \t\r\n:\"", end);
  return named && end < text.size() ? text.substr(end) : text;
}

std::string_view without_remark(std::string_view text) {
  const std::size_t open = text.rfind('(');
  if (open == std::string_view::npos) return text;
  const std::vector<std::string_view> words = split(text.substr(open), "(). ");
  const bool count = words.size() == 2 && has_only(words[0], digits) &&
                     is_one_of(words[1], {"move", "moves", "step", "steps"});
  return count ? text.substr(0, open) : text;
}

// "1. R 2. D", with each number and its mark turned to spaces.
void erase_numbering(std::string& text) {
  if (!text.starts_with("1")) return;
  std::string erased = text;
  std::uint64_t items = 0;
  for (const std::string_view word : split(text, " \t\r\n,")) {
    const std::string number = std::to_string(items + 1);
    if (!word.starts_with(number) || !has_any(word.substr(number.size(), 1), ".):") ||
        has_any(word.substr(number.size() + 1, 1), digits))
      continue;
    erased.replace(word.data() - text.data(), number.size() + 1, number.size() + 1, ' ');
    ++items;
  }
  if (items > 0 && !trimmed(erased).empty()) text = std::move(erased);
}

void erase_markup(std::string& plain, Convention convention) {
  replace_all(plain, "(" + std::string(meaning_of(convention)) + ")", " ");
  for (const char* markup :
       {"\\boxed", "\\texttt", "\\textbf",  "\\text",  "\\mathrm", "\\[",    "\\]",
        "\\(",     "\\)",      "\\,",       "\\ ",     "\\;",      "\\quad", "$",
        "**",      "```json",  "```python", "```text", "```",      "->",     "\ufe0f"}) {
    replace_all(plain, markup, " ");
  }
  if (contains(plain, "\\")) {
    for (const Direction direction : std::span(default_order).first(4)) {
      replace_all(plain, "\\" + lower_case(spelling(direction, Style::words)) + "arrow",
                  spelling(direction, Style::arrows));
    }
    replace_all(plain, "\\to", "→");
  }
  for (const std::string tag : {"answer>", "final_answer>", "solution>", "moves>", "path>"}) {
    for (const char* opening : {"<", "</"}) replace_all(plain, opening + tag, " ");
  }
}

}  // namespace

std::string bare_answer(std::string_view text, Convention convention) {
  std::string plain = lower_case(folded(text));
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || is_space(c); };
  if (!std::ranges::all_of(plain, is_plain)) erase_markup(plain, convention);
  std::string_view bare = trimmed(plain);
  for (int layer = 0; layer < 8; ++layer) {
    const std::size_t size = bare.size();
    if (bare.ends_with('!')) bare.remove_suffix(1);
    const bool wrapped = size > 2 && !has_any(bare, digits) &&
                         is_one_of(std::string{bare.front(), bare.back()}, {"**", "__", "{}"});
    bare = trimmed(without_remark(without_label(wrapped ? bare.substr(1, bare.size() - 2) : bare)));
    if (bare.size() == size) break;
  }
  plain = std::string(bare);
  erase_numbering(plain);
  for (const char* filler : {"move ", "then ", "tile ", "向"}) replace_all(plain, filler, " ");
  // An arrow is a move only among arrows.
  const bool spelled = std::any_of(plain.begin(), plain.end(), [](char c) {
    return is_letter(c) || c == '\xe4' || c == '\xe5';
  });
  if (spelled || has_any(trimmed(plain).substr(0, 1), digits)) replace_all(plain, "→", " ");
  return plain;
}

bool is_missing(std::string_view bare) { return is_one_of(trimmed(bare), {"null", "none", "nan"}); }

bool claims_unsolvable(std::string_view bare) {
  if (bare.size() > 100) return false;
  std::string claim;
  for (const std::string_view word : split(bare, " \t\r\n_.[]{}\"'`")) {
    const bool is_filler =
        is_one_of(word, {"this", "the", "it", "there", "puzzle", "board", "state", "goal", "given",
                         "is", "has", "was", "be", "to", "exists", "exist", "found"});
    const bool qualifies = claim.starts_with("no") && !claim.starts_with("not") &&
                           is_one_of(word, {"valid", "feasible", "possible", "legal", "such"});
    if (!is_filler && !qualifies) claim += (claim.empty() ? "" : " ") + std::string(word);
  }
  return is_one_of(claim, {"-1",
                           "unsolvable",
                           "insolvable",
                           "not solvable",
                           "no solution",
                           "no solutions",
                           "no path",
                           "no paths",
                           "no route",
                           "impossible",
                           "impossible solve",
                           "not possible",
                           "infeasible",
                           "unreachable",
                           "not reachable",
                           "cannot solved",
                           "cannot reached",
                           "无解",
                           "此题无解",
                           "不可解",
                           "不可达"});
}

}  // namespace tilebase

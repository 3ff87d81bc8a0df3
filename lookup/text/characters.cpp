#include "lookup/text/characters.hpp"

#include <utf8.h>

#include <iterator>

namespace tilebase {
namespace {

char32_t fold(char32_t character) {
  constexpr std::u32string_view marks =
      U"\u3000\u00a0\u2003\u2009\u202f\ufeff\u200b、【】「」“”‘’−–—·•□■×。";
  constexpr std::string_view plain = "       ,[][]\"\"''---..__x.";
  static_assert(marks.size() == plain.size());
  if (const std::size_t at = std::u32string_view(U"⬅⬆➡⬇").find(character); at < 4) {
    return U"←↑→↓"[at];
  }
  if (character >= 0xff01 && character <= 0xff5e) return character - 0xff01 + '!';
  if (character == U'│' || character == U'┃' || character == U'║') return '|';
  if (character >= 0x2500 && character <= 0x257f) return '+';
  const std::size_t at = marks.find(character);
  return at == std::u32string_view::npos ? character : plain[at];
}

std::string mapped(std::string_view text, char32_t (*map)(char32_t)) {
  std::string result;
  for (const char32_t character : characters_of(text)) {
    utf8::append(map(character), std::back_inserter(result));
  }
  return result;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = is_letter(c) ? static_cast<char>(c | 32) : c;
  return lower;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find(from, done)) != std::string::npos;
       done = at + from.size()) {
    result.append(text, done, at - done).append(to);
  }
  if (done > 0) text = result.append(text, done);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) < text.size();
       at += pieces.back().size()) {
    pieces.push_back(text.substr(at, text.find_first_of(separators, at) - at));
  }
  return pieces;
}

std::string as_utf8(std::string_view text) {
  if (utf8::is_valid(text.begin(), text.end())) return std::string(text);
  // The added space is because utfcpp 3 throws at a character that the end cuts short.
  std::string valid = utf8::replace_invalid(std::string(text) + ' ');
  valid.pop_back();
  return valid;
}

bool is_utf8(std::string_view text) { return !contains(as_utf8(text), "\ufffd"); }

std::u32string characters_of(std::string_view text) { return utf8::utf8to32(as_utf8(text)); }

std::string folded(std::string_view text) {
  return std::all_of(text.begin(), text.end(), is_ascii) ? std::string(text) : mapped(text, fold);
}

std::string printable(std::string_view text) {
  return mapped(text, [](char32_t c) { return c < ' ' || (c >= 0x7f && c < 0xa0) ? U'?' : c; });
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t most = 24;
  const std::u32string start = characters_of(printable(text.substr(0, 4 * most + 1)));
  return "'" + utf8::utf32to8(start.substr(0, most)) + (start.size() > most ? "...'" : "'");
}

std::string is_not(std::string_view text, std::string_view what, std::string_view advice) {
  if (!is_utf8(text)) return excerpt(text) + " is not UTF-8; save the file as UTF-8";
  return excerpt(text) + " is not " + std::string(what) + "; " + std::string(advice);
}

}  // namespace tilebase

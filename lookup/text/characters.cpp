#include "lookup/text/characters.hpp"

#include <utf8.h>
#include <utf8proc.h>

#include <array>
#include <iterator>

namespace tilebase {
namespace {

// Marks that Unicode does not relate to the ASCII that people mean by them.
char32_t plain_mark(char32_t character) {
  constexpr std::u32string_view marks = U"、【】「」“”‘’−–—·•□■×。│┃║⬅⬆➡⬇";
  constexpr std::u32string_view plain = U",[][]\"\"''---..__x.|||←↑→↓";
  static_assert(marks.size() == plain.size());
  if (const std::size_t at = marks.find(character); at < marks.size()) return plain[at];
  return character >= U'─' && character <= U'╿' ? '+' : character;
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
  if (std::all_of(text.begin(), text.end(), is_ascii)) return std::string(text);
  constexpr auto options =
      utf8proc_option_t(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE);
  std::string result;
  for (const char32_t character : characters_of(text)) {
    std::array<utf8proc_int32_t, 18> parts{};  // no character has more
    const auto end = parts.begin() + utf8proc_decompose_char(character, parts.data(), parts.size(),
                                                             options, nullptr);
    if (std::all_of(parts.begin(), end, [](auto part) { return part < 128; })) {
      result.append(parts.begin(), end);
    } else {
      utf8::append(plain_mark(character), std::back_inserter(result));
    }
  }
  return result;
}

int width_of(std::string_view text) {
  int width = 0;
  for (const char32_t character : characters_of(text)) width += utf8proc_charwidth(character);
  return width;
}

std::string printable(std::string_view text) {
  std::u32string characters = characters_of(text);
  const auto is_control = [](char32_t c) { return utf8proc_category(c) == UTF8PROC_CATEGORY_CC; };
  std::replace_if(characters.begin(), characters.end(), is_control, U'?');
  return utf8::utf32to8(characters);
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

#include "tilebase/lookup/text/characters.hpp"

#include <array>
#include <bit>

namespace tilebase {
namespace {

constexpr char32_t replacement = 0xfffd;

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

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  text.remove_prefix(1);
  if (length == 0) return lead;
  if (length == 1 || length > 4 || text.size() < length - 1) return replacement;
  char32_t character = lead & (0x7fU >> length);
  for (const char next : text.substr(0, length - 1)) {
    if ((next & 0xc0) != 0x80) return replacement;
    character = character << 6 | (next & 0x3f);
  }
  text.remove_prefix(length - 1);
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = character >= 0xd800 && character <= 0xdfff;
  return character < least[length] || character > 0x10ffff || surrogate ? replacement : character;
}

void append_character(char32_t character, std::string& out) {
  if (character < 0x80) {
    out += static_cast<char>(character);
    return;
  }
  int more = 1 + (character >= 0x800 ? 1 : 0) + (character >= 0x10000 ? 1 : 0);
  out += static_cast<char>(0xff80 >> more | character >> 6 * more);
  while (more-- > 0) out += static_cast<char>(0x80 | (character >> 6 * more & 0x3f));
}

std::string folded(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), is_ascii)) return std::string(text);
  std::string plain;
  while (!text.empty()) append_character(fold(take_character(text)), plain);
  return plain;
}

std::string excerpt(std::string_view text) {
  std::string shown = "'";
  for (int count = 0; count < 24 && !text.empty(); ++count) {
    const char32_t character = take_character(text);
    const bool control = character < ' ' || (character >= 0x7f && character < 0xa0);
    append_character(control ? '?' : character, shown);
  }
  return shown + (text.empty() ? "'" : "...'");
}

}  // namespace tilebase

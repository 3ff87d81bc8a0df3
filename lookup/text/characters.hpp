// Small helpers for text that users typed.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 128; }

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
constexpr bool has_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}
constexpr bool has_only(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

inline constexpr std::string_view digits = "0123456789";

template <class List = std::initializer_list<std::string_view>>
constexpr bool is_one_of(std::string_view word, const List& list) {
  return std::find(std::begin(list), std::end(list), word) != std::end(list);
}

// Or the fence of a Markdown block.
constexpr bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with("//") || line.starts_with("```");
}

// Or an empty row, as a spreadsheet saves one.
constexpr bool is_empty_line(std::string_view line) { return has_only(line, " \t,;\"\x1a"); }

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
void replace_all(std::string& text, std::string_view from, std::string_view to);

// The pieces between any of the separators, leaving out the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// False too if it has been through as_utf8, which leaves a mark.
bool is_utf8(std::string_view text);

// With U+FFFD in place of each byte that is not UTF-8.
std::string as_utf8(std::string_view text);
std::u32string characters_of(std::string_view text);

// Replaces full-width forms, typographic marks and box drawing by their ASCII counterparts.
std::string folded(std::string_view text);

// The columns that it takes on a terminal.
int width_of(std::string_view text);

// Valid UTF-8 with no control character, which is safe to show on a terminal.
std::string printable(std::string_view text);

// The start of that, in quotes, for a message.
std::string excerpt(std::string_view text);

// "'abc' is not a tile; ADVICE", or where the encoding is to blame, the advice for that.
std::string is_not(std::string_view text, std::string_view what, std::string_view advice);

}  // namespace tilebase

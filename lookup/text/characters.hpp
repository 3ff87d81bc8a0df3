// Small helpers for text that users typed.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace tilebase {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 128; }

template <class List>
constexpr bool is_one_of(std::string_view word, const List& list) {
  return std::find(std::begin(list), std::end(list), word) != std::end(list);
}

// Or the fence of a Markdown block.
constexpr bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with("//") || line.starts_with("```");
}

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

// Removes one character from the front of UTF-8 text. A stray byte gives U+FFFD.
char32_t take_character(std::string_view& text);
void append_character(char32_t character, std::string& out);

// Replaces full-width forms, typographic marks and box drawing by their ASCII counterparts.
std::string folded(std::string_view text);

// A short, printable, valid UTF-8 excerpt in quotes, for a message.
std::string excerpt(std::string_view text);

}  // namespace tilebase

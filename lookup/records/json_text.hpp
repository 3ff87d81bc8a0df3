// JSON text, one level at a time. RapidJSON parses it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

// In one object.
inline constexpr std::size_t max_keys = 10'000;

// A member of an object, or an item of a list.
struct JsonMember {
  enum class Kind : std::uint8_t { null, string, other, list, object };

  std::string key;
  Kind kind = Kind::null;
  std::string text;  // a string's characters; nothing for null; otherwise JSON
};

// One line as Python prints it or its json module writes it, as strict JSON: with double quotes,
// lists for tuples, null for None, NaN and Infinity, and U+FFFD for what is no character.
std::string as_strict_json(std::string_view line);

struct ParsedJson {
  std::vector<JsonMember> members;
  std::size_t end = 0;  // how much of the text the value takes
};

// The object or list that the text begins with. Where the text ends too soon, `more` may append to
// it. Throws InputError if it is not valid or is past a limit.
ParsedJson parse_json(
    std::string& text, const std::function<void()>& more = [] {});

inline std::vector<JsonMember> members_of(std::string text) { return parse_json(text).members; }

}  // namespace tilebase

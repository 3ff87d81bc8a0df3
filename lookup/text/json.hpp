// The one writer of JSON. A batch writes over a million objects a second, too many for a library.
#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "tilebase/lookup/board.hpp"

namespace tilebase {

// A board that is written with its locks.
struct AsGoal {
  const Board& goal;
};

// Appends compact JSON to a text, which the caller may print and clear at any point:
//
//     Json(out).open().field("shape", shape).field("counts", counts).close();
//
// A value is a bool, a number, a string, nullptr, a Shape, a Board, an enumerator that has a
// name_of, an optional or a range of those, or a function that writes one.
class Json {
 public:
  explicit Json(std::string& out) : out_(out) {}

  // The outermost object ends its line.
  Json& open() { return begin('{'); }
  Json& close() { return end('}'); }
  Json& open_list() { return begin('['); }
  Json& close_list() { return end(']'); }

  // Any text may be a key.
  Json& key(std::string_view name) {
    value(name).out_ += ':';
    needs_comma_ = false;
    return *this;
  }

  // This one must need no escape.
  template <class Value>
  Json& field(std::string_view name, const Value& content) {
    char* at = grow(name.size() + (needs_comma_ ? 4 : 3));
    if (std::exchange(needs_comma_, false)) *at++ = ',';
    *at++ = '"';
    at += name.copy(at, name.size());
    *at++ = '"';
    *at = ':';
    return value(content);
  }

  template <class Value>
  Json& value(const Value& content) {
    if constexpr (std::is_null_pointer_v<Value>) {
      raw("null");
    } else if constexpr (std::same_as<Value, bool>) {
      raw(content ? "true" : "false");
    } else if constexpr (std::integral<Value>) {
      std::array<char, 24> text;
      const char* end = std::to_chars(text.data(), text.data() + text.size(), content).ptr;
      raw({text.data(), static_cast<std::size_t>(end - text.data())});
    } else if constexpr (std::floating_point<Value>) {
      real(content);
    } else if constexpr (std::convertible_to<Value, std::string_view>) {
      string(content);
    } else if constexpr (std::is_enum_v<Value>) {
      string(name_of(content));
    } else if constexpr (std::same_as<Value, Shape>) {
      open_list().value(content.rows).value(content.cols).close_list();
    } else if constexpr (std::same_as<Value, Board>) {
      tiles(content, name_of_tile);
    } else if constexpr (std::same_as<Value, AsGoal>) {
      tiles(content.goal, name_in_goal);
    } else if constexpr (requires { content.has_value(); }) {
      content ? value(*content) : value(nullptr);
    } else if constexpr (std::invocable<Value, Json&>) {
      content(*this);
    } else {
      open_list();
      for (const auto& item : content) value(item);
      close_list();
    }
    return *this;
  }

  // A string that `append` adds to the text, perhaps in pieces. It must need no escape.
  template <class Append>
  Json& plain_string(const Append& append) {
    raw("\"");
    append(out_);
    out_ += '"';
    return *this;
  }

  // Text that is JSON already.
  Json& raw(std::string_view text) {
    if (std::exchange(needs_comma_, true)) out_ += ',';
    out_ += text;
    return *this;
  }

 private:
  Json& begin(char bracket) {
    if (std::exchange(needs_comma_, false)) out_ += ',';
    out_ += bracket;
    ++depth_;
    return *this;
  }

  Json& end(char bracket) {
    out_ += bracket;
    needs_comma_ = --depth_ > 0;
    if (depth_ == 0 && bracket == '}') out_ += '\n';
    return *this;
  }

  char* grow(std::size_t size) {
    out_.resize(out_.size() + size);
    return &out_[out_.size() - size];
  }

  void real(double number);            // null if it is not finite
  void string(std::string_view text);  // bytes that are not UTF-8 become U+FFFD
  void tiles(const Board& board, std::string (*name)(Tile));

  std::string& out_;
  int depth_ = 0;
  bool needs_comma_ = false;
};

}  // namespace tilebase

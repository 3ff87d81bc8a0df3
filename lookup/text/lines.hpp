// The lines of a stream, as UTF-8, however it was saved. Memory does not grow with the stream.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>

namespace tilebase {

// The most bytes in a line, or in a record of several.
inline constexpr std::size_t max_record_bytes = 1 << 20;

// The message for one that has more.
std::string record_too_long();

struct Line {
  std::uint64_t number = 0;  // from 1
  std::string text;
  bool too_long = false;  // then the text is left out
};

struct ByteStream {
  // Waits for some bytes and returns how many it stored; 0 at the end.
  std::function<std::size_t(char* buffer, std::size_t room)> read;
  // Whether read would return without waiting, now or very soon.
  std::function<bool()> is_ready = [] { return true; };
};

// The text must outlive the stream.
ByteStream stream_of(std::string_view text);

// Takes UTF-8 or UTF-16, with or without a byte-order mark, and lines that end in LF, CRLF or CR.
// Throws InputError at a NUL character, which no text has.
class LineReader {
 public:
  explicit LineReader(ByteStream stream) : stream_(std::move(stream)) {}

  // A line not yet dropped, valid until it is; null past the end.
  const Line* peek(std::size_t ahead = 0);

  // The same, but null too if it has not arrived.
  const Line* peek_arrived(std::size_t ahead);

  void drop(std::size_t count = 1);

 private:
  enum class Encoding : std::uint8_t { unknown, utf8, utf16_little, utf16_big };

  void fill();
  void detect_encoding();
  std::string take_utf16();
  void split(std::string_view text);
  void end_line();

  ByteStream stream_;
  Encoding encoding_ = Encoding::unknown;
  std::string undecoded_;
  std::deque<Line> lines_;
  Line open_{1, {}, false};
  bool after_cr_ = false;
  bool ended_ = false;
};

}  // namespace tilebase

// The lines of a stream, as UTF-8. Memory does not grow with the stream.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>

#include "lookup/notation/tokenizer.hpp"

namespace tilebase {

struct ByteStream {
  // Waits for some bytes and returns how many it stored; 0 at the end.
  std::function<std::size_t(char* buffer, std::size_t room)> read;
  // Whether read would return without waiting.
  std::function<bool()> is_ready = [] { return true; };
};

// The text must outlive the stream.
ByteStream stream_of(std::string_view text);

struct Line {
  std::uint64_t number = 0;  // from 1
  std::string text{};
  std::string fault{};  // why the text is left out, if it is
};

// Takes UTF-8, or UTF-16 after a byte-order mark, and lines that end in LF, CRLF or CR. Throws
// InputError if the first line has a NUL character, since that is neither.
class LineReader {
 public:
  explicit LineReader(ByteStream stream, std::size_t max_line_bytes = max_board_bytes);

  // A line not yet dropped, valid until it is; null past the end.
  const Line* peek(std::size_t ahead = 0);

  // Whether peek would return without waiting.
  bool has_arrived(std::size_t ahead);

  void drop(std::size_t count = 1);

  bool had_mark() const { return had_mark_; }
  std::size_t max_line_bytes() const { return max_line_bytes_; }

 private:
  void fill();
  void read_mark();
  char16_t unit(std::size_t at) const;
  void add_line(std::size_t begin, std::size_t end);

  ByteStream stream_;
  std::size_t max_line_bytes_;
  std::size_t width_ = 0;  // of a code unit, once that is known
  int high_byte_ = 0;      // which of two it is
  std::string bytes_;      // of the line that is arriving
  std::size_t scanned_ = 0;
  std::uint64_t count_ = 0;
  std::deque<Line> lines_;
  bool had_mark_ = false;
  bool after_cr_ = false;
  bool skipping_ = false;  // the rest of a line that is too long
  bool ended_ = false;
};

}  // namespace tilebase

#include "tilebase/lookup/text/lines.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "tilebase/lookup/puzzle/error.hpp"
#include "tilebase/lookup/text/characters.hpp"
#include "tilebase/lookup/text/numbers.hpp"

namespace tilebase {

std::string record_too_long() {
  return "the record is longer than the limit of " + with_commas(max_record_bytes) +
         " bytes; put each board on a line of its own, or shorten the answer";
}

ByteStream stream_of(std::string_view text) {
  return {[text](char* buffer, std::size_t room) mutable {
    const std::size_t size = text.copy(buffer, room);
    text.remove_prefix(size);
    return size;
  }};
}

const Line* LineReader::peek(std::size_t ahead) {
  while (ahead >= lines_.size() && !ended_) fill();
  return ahead < lines_.size() ? &lines_[ahead] : nullptr;
}

const Line* LineReader::peek_arrived(std::size_t ahead) {
  while (ahead >= lines_.size() && !ended_ && stream_.is_ready()) fill();
  return ahead < lines_.size() ? &lines_[ahead] : nullptr;
}

void LineReader::drop(std::size_t count) {
  for (; count > 0 && !lines_.empty(); --count) lines_.pop_front();
}

void LineReader::fill() {
  std::array<char, 1 << 15> buffer;
  const std::size_t size = stream_.read(buffer.data(), buffer.size());
  ended_ = size == 0;
  undecoded_.append(buffer.data(), size);
  if (encoding_ == Encoding::unknown) {
    if (undecoded_.size() < 3 && !ended_) return;
    detect_encoding();
  }
  if (encoding_ == Encoding::utf8) {
    split(undecoded_);
    undecoded_.clear();
  } else {
    split(take_utf16());
  }
  if (ended_ && !open_.text.empty()) end_line();
}

void LineReader::detect_encoding() {
  const auto take_mark = [&](std::string_view mark) {
    const bool found = undecoded_.starts_with(mark);
    if (found) undecoded_.erase(0, mark.size());
    return found;
  };
  const auto is_zero = [&](std::size_t at) {
    return at < undecoded_.size() && undecoded_[at] == 0;
  };
  if (take_mark("\xff\xfe")) {
    encoding_ = Encoding::utf16_little;
  } else if (take_mark("\xfe\xff")) {
    encoding_ = Encoding::utf16_big;
  } else if (take_mark("\xef\xbb\xbf") || is_zero(0) == is_zero(1)) {
    encoding_ = Encoding::utf8;
  } else {
    encoding_ = is_zero(0) ? Encoding::utf16_big : Encoding::utf16_little;
  }
}

std::string LineReader::take_utf16() {
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  const auto unit = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(undecoded_[at + high]) << 8 |
           static_cast<unsigned char>(undecoded_[at + 1 - high]);
  };
  std::string text;
  std::size_t at = 0;
  for (; at + 2 <= undecoded_.size(); at += 2) {
    char32_t character = unit(at);
    if (character >> 10 == 0xd800 >> 10) {
      if (at + 4 > undecoded_.size()) break;
      if (unit(at + 2) >> 10 == 0xdc00 >> 10) {
        at += 2;
        character = 0x10000 + ((character & 0x3ff) << 10 | (unit(at) & 0x3ff));
      }
    }
    append_character(character, text);
  }
  undecoded_.erase(0, at);
  return text;
}

void LineReader::split(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("the input is not text; if it is a workbook, save it as CSV");
  }
  while (!text.empty()) {
    if (std::exchange(after_cr_, false) && text.front() == '\n') text.remove_prefix(1);
    const auto end = static_cast<std::size_t>(
        std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }) -
        text.begin());
    if (!open_.too_long) open_.text.append(text.substr(0, end));
    if (open_.text.size() > max_record_bytes) {  // said at once, though its end may never come
      open_ = {open_.number, {}, true};
      lines_.push_back(open_);
    }
    if (end == text.size()) return;
    after_cr_ = text[end] == '\r';
    text.remove_prefix(end + 1);
    end_line();
  }
}

void LineReader::end_line() {
  const std::uint64_t next = open_.number + 1;
  if (!open_.too_long) lines_.push_back(std::move(open_));
  open_ = {next, {}, false};
}

}  // namespace tilebase

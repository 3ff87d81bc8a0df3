#include "lookup/records/lines.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <utility>

#include "lookup/text/characters.hpp"

namespace tilebase {

ByteStream stream_of(std::string_view text) {
  return {[text](char* buffer, std::size_t room) mutable {
    const std::size_t size = text.copy(buffer, room);
    text.remove_prefix(size);
    return size;
  }};
}

LineReader::LineReader(ByteStream stream, std::size_t max_line_bytes)
    : stream_(std::move(stream)), max_line_bytes_(max_line_bytes) {}

const Line* LineReader::peek(std::size_t ahead) {
  while (ahead >= lines_.size() && !ended_) fill();
  return ahead < lines_.size() ? &lines_[ahead] : nullptr;
}

bool LineReader::has_arrived(std::size_t ahead) {
  while (ahead >= lines_.size() && !ended_ && stream_.is_ready()) fill();
  return ahead < lines_.size() || ended_;
}

void LineReader::drop(std::size_t count) {
  for (; count > 0 && !lines_.empty(); --count) lines_.pop_front();
}

void LineReader::fill() {
  std::array<char, 1 << 15> buffer;
  const std::size_t size = stream_.read(buffer.data(), buffer.size());
  ended_ = size == 0;
  bytes_.append(buffer.data(), size);
  if (width_ == 0) read_mark();
  if (width_ == 0) return;
  std::size_t begin = 0;
  for (; scanned_ + width_ <= bytes_.size(); scanned_ += width_) {
    if (width_ == 1 && !after_cr_) {
      const auto may_end_line = [](unsigned char c) { return c <= '\r'; };
      const auto from = bytes_.begin() + static_cast<std::ptrdiff_t>(scanned_);
      scanned_ += std::find_if(from, bytes_.end() - 1, may_end_line) - from;
    }
    const char16_t character = unit(scanned_);
    const bool ends_crlf = std::exchange(after_cr_, character == '\r') && character == '\n';
    if (character == 0 && count_ == 0) {
      throw InputError(
          "the input is not UTF-8 text; save the file as UTF-8, and a workbook as CSV");
    }
    if (character != '\n' && character != '\r') continue;
    if (!ends_crlf && !std::exchange(skipping_, false)) add_line(begin, scanned_);
    begin = scanned_ + width_;
  }
  // A line that is too long is said at once, though its end may never come.
  if (!skipping_ && (ended_ ? scanned_ > begin : scanned_ - begin > max_line_bytes_ * width_)) {
    add_line(begin, scanned_);
    skipping_ = true;
  }
  if (skipping_) begin = scanned_;
  bytes_.erase(0, begin);
  scanned_ -= begin;
}

void LineReader::read_mark() {
  if (!ended_ && (bytes_.size() < 2 || bytes_ == "\xef\xbb")) return;
  high_byte_ = bytes_.starts_with("\xfe\xff") ? 0 : 1;
  width_ = high_byte_ == 0 || bytes_.starts_with("\xff\xfe") ? 2 : 1;
  had_mark_ = width_ == 2 || bytes_.starts_with("\xef\xbb\xbf");
  if (had_mark_) bytes_.erase(0, width_ == 2 ? 2 : 3);
}

char16_t LineReader::unit(std::size_t at) const {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(&bytes_[at]);
  return width_ == 1 ? bytes[0] : bytes[high_byte_] << 8 | bytes[1 - high_byte_];
}

void LineReader::add_line(std::size_t begin, std::size_t end) {
  Line& line = lines_.emplace_back(Line{++count_});
  if (end - begin > max_line_bytes_ * width_) {
    line.fault = to_string(too_long(max_line_bytes_));
  } else if (width_ == 1) {
    line.text.assign(bytes_, begin, end - begin);
  } else {
    std::u16string units;
    for (; begin < end; begin += width_) units += unit(begin);
    try {
      line.text = utf8::utf16to8(units);
    } catch (const utf8::exception&) {
      line.fault = "the line is not valid UTF-16; save the file as UTF-8";
    }
  }
  if (line.text.find('\0') == std::string::npos) return;
  line = {line.number, "", "the line has a NUL byte, which no text has; save the file as UTF-8"};
}

}  // namespace tilebase

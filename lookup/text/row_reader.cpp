#include "tilebase/lookup/text/row_reader.hpp"

#include <utility>

#include "tilebase/lookup/puzzle/error.hpp"

namespace tilebase {

bool RowReader::read_line(bool wait) {
  const Line* line = wait ? lines_.peek() : lines_.peek_arrived(0);
  if (line == nullptr) return false;
  Entry entry{line->number};
  try {
    if (line->too_long) throw InputError(record_too_long());
    entry.rows = tokenize(line->text);
  } catch (const InputError& error) {
    entry.error = error.what();
  }
  if (!entry.rows.empty() || !entry.error.empty()) {
    entry.starts_paragraph = std::exchange(after_empty_line_, false);
    entries_.push_back(std::move(entry));
  } else if (line->text.find_first_not_of(" \t,;") == std::string::npos) {
    after_empty_line_ = true;
  }
  lines_.drop();
  return true;
}

const RowReader::Entry* RowReader::peek(std::size_t ahead, bool wait) {
  while (ahead >= entries_.size()) {
    if (!read_line(wait)) return nullptr;
  }
  return &entries_[ahead];
}

RowReader::Entry RowReader::take() {
  Entry entry = std::move(entries_.front());
  entries_.pop_front();
  return entry;
}

bool RowReader::ends_paragraph(std::size_t ahead) {
  while (ahead + 1 >= entries_.size()) {
    if (after_empty_line_ || !read_line(true)) return true;
  }
  return entries_[ahead + 1].starts_paragraph;
}

}  // namespace tilebase

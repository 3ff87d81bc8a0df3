#include "tilebase/lookup/text/row_reader.hpp"

#include <algorithm>
#include <utility>

#include "tilebase/lookup/text/board_reader.hpp"
#include "tilebase/lookup/text/characters.hpp"

namespace tilebase {

namespace {

// How many rows make each board, if a line is a list of boards of 9 cells or more; otherwise 0.
std::size_t rows_per_listed_board(const std::vector<Row>& rows) {
  const std::size_t width = rows.front().fields.size();
  for (const std::size_t height : {std::size_t{1}, width}) {
    if (rows.size() <= height || rows.size() % height != 0) continue;
    const auto first =
        try_board({rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(height)});
    if (first && first->shape().cells() >= 9 && !looks_like_board(rows)) return height;
  }
  return 0;
}

// ["283104765", "123804765"] is a list too.
std::vector<Row> with_runs_apart(std::vector<Row> rows) {
  const std::vector<Field>& fields = rows.front().fields;
  const auto is_run = [](const Field& field) { return field.text.size() == 9; };
  if (rows.size() > 1 || fields.size() < 2 || !std::all_of(fields.begin(), fields.end(), is_run)) {
    return rows;
  }
  std::vector<Row> apart(fields.size());
  for (std::size_t at = 0; at < fields.size(); ++at) apart[at].fields = {fields[at]};
  return apart;
}

}  // namespace

// Each board of a list on one line becomes an entry of its own.
void RowReader::add(Entry entry, bool may_be_list) {
  const std::vector<Row> listed =
      may_be_list && !entry.rows.empty() ? with_runs_apart(entry.rows) : std::vector<Row>{};
  const auto height =
      static_cast<std::ptrdiff_t>(listed.empty() ? 0 : rows_per_listed_board(listed));
  if (height == 0) {
    entries_.push_back(std::move(entry));
    return;
  }
  for (auto first = listed.begin(); first != listed.end(); first += height) {
    entries_.push_back({entry.line, {first, first + height}, {}, true});
  }
}

bool RowReader::read_line(bool wait) {
  const Line* line = wait ? lines_.peek() : lines_.peek_arrived(0);
  if (line == nullptr) return false;
  Entry entry{line->number};
  if (const std::string_view name = leading_name(line->text); !name.empty()) {
    label_ = match_label(name).label;
    after_empty_line_ = true;
  }
  try {
    if (line->too_long) throw InputError(record_too_long());
    entry.rows = tokenize(line->text);
  } catch (const InputError& error) {
    entry.error = error.what();
  }
  if (!entry.rows.empty() || !entry.error.empty()) {
    entry.starts_paragraph = std::exchange(after_empty_line_, false);
    if (!entry.rows.empty()) {
      entry.rows.front().after_lone_bracket = std::exchange(after_lone_bracket_, false);
    }
    entry.label = std::exchange(label_, Label::none);
    add(std::move(entry), pairs_ || line->text.find('[') != std::string::npos);
  } else if (line->text.find_first_not_of(" \t,;") == std::string::npos) {
    after_empty_line_ = true;
  } else if (trimmed(line->text) == "[") {
    after_lone_bracket_ = true;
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

#include "lookup/records/plain_records.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "lookup/notation/cells.hpp"
#include "lookup/records/fields.hpp"
#include "lookup/records/grids.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

constexpr std::size_t entries_that_vote = 8;
constexpr std::size_t max_tokens_after_board = 8;

// Keeps `count` tokens after the first; with 0, all of them.
std::vector<Row> without_id(std::vector<Row> rows, std::size_t count) {
  if (rows.empty()) return rows;
  std::vector<Token>& tokens = rows.front().tokens;
  tokens.erase(tokens.begin());
  if (tokens.empty()) rows.erase(rows.begin());
  if (count != 0 && rows.size() == 1 && count < rows[0].tokens.size()) rows[0].tokens.resize(count);
  return rows;
}

// Whether what without_id leaves over is another board, or the rest of a larger one.
bool leaves_tiles(const std::vector<Row>& rows, std::size_t count) {
  const std::vector<Token>& tokens = rows.front().tokens;
  if (count == 0 || rows.size() > 1 || tokens.size() <= count + 1) return false;
  const std::size_t left = tokens.size() - count;
  std::set<int> larger;
  for (std::size_t at = 0; at < tokens.size(); at += at == 0 ? count + 1 : 1) {
    if (tokens[at].text.size() >= 9 && Reading(tokens[at].text, {}).is_near()) return true;
    const auto value = static_cast<std::size_t>(cell_value(tokens[at].text).value_or(0));
    if (value >= count && value <= tokens.size()) larger.insert(static_cast<int>(value));
  }
  return left > max_tokens_after_board + 1 || (count > 1 && left > 2 && 2 * larger.size() > left);
}

// Whether it could as well be the last token that does not belong.
bool is_board_and_more(std::vector<Row> rows, const BoardStyle& style) {
  rows.back().tokens.pop_back();
  return !rows.back().tokens.empty() && Reading(rows, style).is_whole();
}

}  // namespace

PlainRecords::PlainRecords(const Lines& sample, LineReader& lines, const ReadOptions& options)
    : RecordSource(options), entries_(lines, options_, names_) {
  if (options_.form == Form::csv) options_.form = Form::lines;  // it has no header
  survey(sample);
}

void PlainRecords::survey(const Lines& sample) {
  const ReadOptions lenient{Form::grids, options_.style};
  const BoardStyle& style = options_.style;
  LineReader lines(sample);
  Entries entries(lines, lenient, names_);
  for (std::size_t at = 0; const Entry* entry = entries.peek(at); ++at) {
    has_goals_ |= is_goal_label(entry->label, at == 0);
  }
  std::size_t first = 0;  // past a count and a size
  while (first < 2 && size_at(entries, first) && grid_length(entries, first, style) < 2) ++first;
  if (options_.form == Form::ids) vote_for_ids(entries, first);
  if (options_.form != Form::automatic) return;
  int votes = 0;
  for (std::size_t at = first; at < first + entries_that_vote && entries.peek(at) != nullptr;
       ++at) {
    const std::size_t length = grid_length(entries, at, style);
    if (length > 1) votes = entries_that_vote;
    if (length == 1) --votes;
    if (length == 0 && has_row_below(entries, at, style)) ++votes;
    if (length > 1) break;
  }
  options_.form = vote_for_ids(entries, first) ? Form::ids : votes > 0 ? Form::grids : Form::lines;
}

// True if more lines are boards without their first token than with it. Tokens may follow a board.
bool PlainRecords::vote_for_ids(Entries& entries, std::size_t first) {
  const BoardStyle& style = options_.style;
  if (options_.form != Form::ids && grid_length(entries, first, style) > 1) return false;
  for (const std::size_t count : {0, style.shape.value_or(Shape{5, 5}).cells(), 16, 9, 1}) {
    int with = 0;
    int without = 0;
    for (std::size_t at = first; at < first + entries_that_vote && entries.peek(at) != nullptr;
         ++at) {
      const std::vector<Row>& rows = entries.peek(at)->rows;
      if (Reading(rows, style).is_whole()) {
        ++without;
      } else if (Reading(without_id(rows, count), style).is_whole() &&
                 !is_board_and_more(rows, style) && !leaves_tiles(rows, count)) {
        ++with;
        tokens_with_id_ = rows.front().tokens.size();
      }
    }
    if (with > 0 && with == without && options_.form != Form::ids) {
      throw InputError({"some lines are a board after an id, and as many are a board with none",
                        "mend the lines that are wrong", give(Setting::input, "ids|lines"),
                        Code::ambiguous});
    }
    if (with <= without) continue;
    tokens_after_id_ = count;
    return true;
  }
  return false;
}

// After a first board, any label that speaks of the goal will do: "The goal state is".
bool PlainRecords::is_goal_label(const std::string& label, bool first) {
  if (label.empty()) return false;
  const Role role = names_.match(label).role;
  const std::vector<std::string> words = words_in_name(label);
  const auto says = [&](const char* word) { return is_one_of(word, words); };
  return role == Role::goal ||
         (role == Role::unknown && !first && (says("goal") || says("target")) && !says("to") &&
          !says("from") && !says("start"));
}

// Takes a size, or at the top the number of boards, if one comes next. A size is never a tile.
bool PlainRecords::take_size(BoardStyle& style) {
  const bool at_top = boards_ == 0 && !count_;
  const bool grids = options_.form == Form::grids;
  const std::optional<Shape> size = size_at(entries_, 0);
  if (!size) return false;
  const std::string text = entries_.peek()->text();
  const bool lone = has_only(text, digits);
  const bool crossed = has_any(text, "xX");
  // In a list, a stray number is an error that must not wait for the next line.
  if (!(grids || boards_ == 0 || has_sizes_ || crossed) || entries_.peek(1) == nullptr)
    return false;
  const auto width_at = [&](std::size_t at) {
    const Entry* entry = entries_.peek(at);
    return entry == nullptr || entry->rows.empty() ? 0 : std::ssize(entry->rows.front().tokens);
  };
  bool is_size = crossed || is_fitting_size(entries_, 0, style);
  if (!is_size && grids && !(at_top && lone && is_fitting_size(entries_, 1, style))) {
    const std::size_t own = grid_length(entries_, 0, style);
    if (width_at(1) == width_at(0) || (own > 1 && entries_.ends_paragraph(own - 1))) return false;
    // Whether it heads one bad board, or counts several.
    const std::size_t length = grid_length(entries_, 1, style);
    is_size =
        !lone || !at_top ||
        (length > 0
             ? width_at(1) == size->cols && grid_length(entries_, 1 + length, style) == 0
             : !size_at(entries_, 1) && (width_at(1) == size->cols || width_at(2) == size->cols));
  }
  if (is_size ? !size->is_valid() : !lone || !at_top) return false;
  const std::uint64_t line = entries_.take().line;
  if (is_size) {
    style.shape = options_.style.shape.value_or(*size);
    options_.style.usual_shape = size;
    has_sizes_ = true;
  } else {
    count_.emplace(Record{line}).label = std::to_string(size->rows);
  }
  return true;
}

// The entries of the next board, as one.
Entry PlainRecords::take_board(const BoardStyle& style) {
  // "1 2 3 0" among other boards is likelier the top of a grid than a 2x2 board.
  const Entry& top = *entries_.peek();
  const bool odd_one =
      last_shape_ > Shape{2, 2} && top.could_be_row() && Reading(top.rows, style).is_whole();
  std::size_t count = 1;
  if (options_.form == Form::grids || odd_one) count = grid_length(entries_, 0, style);
  if (count == 0) count = broken_grid_length(entries_, style.shape ? style.shape : last_shape_);
  Entry whole = entries_.take();
  while (--count > 0 && entries_.peek() != nullptr) {
    Entry entry = entries_.take();
    std::move(entry.rows.begin(), entry.rows.end(), std::back_inserter(whole.rows));
    if (whole.fault.empty()) whole.fault = entry.fault;
  }
  if (options_.form == Form::ids && !whole.rows.empty()) {
    const bool usual = whole.rows.front().tokens.size() == tokens_with_id_ && tokens_after_id_ > 1;
    const bool keep_all = !usual && leaves_tiles(whole.rows, tokens_after_id_);
    if (whole.label.empty()) whole.label = whole.rows.front().tokens.front().text;
    whole.rows = without_id(std::move(whole.rows), keep_all ? 0 : tokens_after_id_);
  }
  return whole;
}

std::optional<PlainRecords::Item> PlainRecords::take_item() {
  if (held_) return std::exchange(held_, std::nullopt);
  Item item;
  Record& record = item.record;
  std::string label;
  BoardStyle style = options_.style;
  for (const Entry* entry; !record.error && (entry = entries_.peek()) != nullptr;) {
    record.line = entry->line;
    const Role role = entry->label.empty() ? Role::unknown : names_.match(entry->label).role;
    bool is_setting = role == Role::ignore;
    attempt(record, [&] {
      is_setting = is_setting || (role != Role::unknown &&
                                  read_setting(role, entry->text(), options_.style, rules_));
    });
    if (is_setting || record.error) {
      entries_.take();
      style = options_.style;
      if (boards_ > 0 && role != Role::ignore && entries_.peek() == nullptr) {
        record.error = {"this comes after the boards; put it before those that it is for"};
      }
      continue;
    }
    if (!entry->label.empty()) label = entry->label;
    if (take_size(style)) continue;
    item.is_goal = is_goal_label(label, boards_ == 0);
    item.awaits_goal = names_.match(label).role == Role::board && !has_any(label, digits);
    if (item.is_goal || (options_.pairs && boards_ % 2 == 1)) style.usual_shape = last_shape_;
    ++boards_;
    if (item.is_goal) record.goal = parse_goal_name(entry->text());
    Entry whole = record.goal ? entries_.take() : take_board(style);
    if (!record.goal)
      attempt(record, [&] { last_shape_ = record.start.emplace(whole.read(style)).shape(); });
    if (item.is_goal && record.start) record.goal = record.start;
    record.rules = rules_;
    record.label = label.empty() ? std::move(whole.label) : std::move(label);
    return item;
  }
  return record.error ? std::optional(std::move(item)) : std::nullopt;
}

std::optional<Record> PlainRecords::count_mismatch() {
  std::optional<Record> count = std::exchange(count_, std::nullopt);
  const auto is = [&](std::uint64_t number) { return count->label == std::to_string(number); };
  const bool halves = count && boards_ % 2 == 0 && is(boards_ / 2);
  if (!count || is(boards_) || is(boards_ - goals_) || (halves && options_.pairs))
    return std::nullopt;
  count->error = {count->label +
                      " is neither the size of the board nor the number of boards, which is " +
                      std::to_string(boards_),
                  "correct the number",
                  halves ? give(Setting::pairs, "", "if starts and goals alternate") : Remedy{}};
  return count;
}

// A goal is for the board before it. If one comes first, each is for the boards after it.
std::optional<Record> PlainRecords::next() {
  std::optional<Item> item = take_item();
  for (; item && item->is_goal && (leading_goal_ || boards_ == 1); item = take_item()) {
    leading_goal_ = std::move(item->record);
    ++goals_;
    if (entries_.peek() == nullptr) item->record.line = leading_goal_->line;
    if (entries_.peek() == nullptr) break;
  }
  if (!item) return count_mismatch();
  Record& record = item->record;
  const auto refuse = [&](Message error) {
    return Record{record.line, {}, {}, {}, std::move(error)};
  };
  if (item->is_goal)
    return refuse({"this goal has no start", "put a board labelled 'start:' before it"});
  const Record* goal = leading_goal_ ? &*leading_goal_ : nullptr;
  if (goal == nullptr && (has_goals_ || item->awaits_goal) && (held_ = take_item()) &&
      held_->is_goal) {
    item->is_goal = true;
    goal = &held_->record;
    ++goals_;
  }
  if (goal == nullptr && has_goals_ && goals_ == 0 && record.start) {
    return refuse({"this start has no goal, though a later one has",
                   "put a goal after each start, or one above them all"});
  }
  if (goal != nullptr && record.start) {
    if (goal->error) record = *goal;
    record.goal = goal->goal;
  }
  if (item->is_goal) held_.reset();
  return std::move(record);
}

}  // namespace tilebase

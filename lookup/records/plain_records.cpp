// Boards in plain text: as lines, perhaps after an id, or as grids; with labels, sizes and a count.
#include <utility>

#include "lookup/records/fields.hpp"
#include "lookup/records/grids.hpp"
#include "lookup/records/ids.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

constexpr std::size_t entries_that_vote = 8;

// What a line such as "3", "3 4" or "3x4" is.
enum class Number : std::uint8_t { tiles, size, count };

// Whether a grid starts among the entries, or more of them are rows than boards.
bool vote_for_grids(const Grids& grids, std::size_t first, std::size_t count) {
  int votes = 0;
  for (std::size_t at = first; at < first + count; ++at) {
    const std::size_t length = grids.length_at(at);
    if (length > 1) return true;
    if (length == 1) --votes;
    if (length == 0 && grids.has_row_below(at)) ++votes;
  }
  return votes > 0;
}

class PlainRecords : public RecordSource {
 public:
  PlainRecords(const Lines& sample, LineReader& lines, const ReadOptions& options)
      : RecordSource(lines, options, options.form) {
    if (options_.form == Form::csv) options_.form = Form::lines;  // it has no header
    const ReadOptions lenient{Form::grids, options_.style};
    LineReader ahead(sample);
    Entries entries(ahead, lenient, names_);
    const BoardStyle style = options_.pairs ? with_any_alike(options_.style) : options_.style;
    const Grids grids{entries, style};
    std::size_t first = 0;  // past a count and a size
    while (first < 2 && grids.size_at(first) && grids.length_at(first) < 2) ++first;
    std::vector<Entry> voters;
    for (std::size_t at = 0; const Entry* entry = entries.peek(at); ++at) {
      has_goals_ |= is_goal_label(entry->label, at == 0);
      if (at >= first && voters.size() < entries_that_vote) voters.push_back(*entry);
    }
    if (options_.form == Form::automatic && grids.length_at(first) > 1) options_.form = Form::grids;
    if (options_.form != Form::automatic && options_.form != Form::ids) return;
    const bool is_sure = options_.form == Form::ids;
    const std::optional<IdPrefix> ids = IdPrefix::vote(voters, options_.style, is_sure);
    if (ids) ids_ = *ids;
    if (is_sure) return;
    // One row of a bad grid may by chance be an id and a small board.
    const bool are_rows = vote_for_grids(grids, first, voters.size());
    const bool have_ids = ids && (!are_rows || 2 * ids->votes > voters.size());
    options_.form = have_ids ? Form::ids : are_rows ? Form::grids : Form::lines;
  }

  std::optional<Record> next() override {
    std::optional<Record> record = take_digits();
    if (!record) record = take_question();
    return record;
  }

 private:
  // After a first board, any label that speaks of the goal will do: "The goal state is".
  bool is_goal_label(const std::string& label, bool is_first) {
    if (label.empty()) return false;
    const Role role = names_.match(label).role;
    if (role != Role::unknown || is_first) return role == Role::goal;
    return name_has(label, {"goal", "target"}) && !name_has(label, {"to", "from", "start"});
  }

  // A goal is for the board before it. If one comes first, each is for the boards after it.
  std::optional<Record> take_question() {
    std::optional<Record> record = held_ ? std::exchange(held_, std::nullopt) : take_board();
    const auto is_goal = [&](const std::optional<Record>& one) {
      return one && is_goal_label(one->label, boards_ == 1);
    };
    while (is_goal(record) && (leading_goal_ || boards_ == 1) && entries_.peek() != nullptr) {
      leading_goal_ = std::exchange(record, take_board());
    }
    if (!record) return count_mismatch();
    if (is_goal(record)) {
      return bad_record(record->line,
                        {"this goal has no start", "put a board labelled 'start:' before it"});
    }
    if (leading_goal_) return paired(std::move(*record), *leading_goal_);
    // To look for a goal is to wait for the next line, which "Puzzle 3:" gives no reason to do.
    const bool is_called_start =
        names_.match(record->label).role == Role::board && !has_any(record->label, digits);
    if (has_goals_ || is_called_start) held_ = take_board();
    if (is_goal(held_)) return paired(std::move(*record), *std::exchange(held_, std::nullopt));
    if (has_goals_ && goals_ == 0 && record->start) {
      return bad_record(record->line, {"this start has no goal, though a later one has",
                                       "put a goal after each start, or one above them all"});
    }
    return record;
  }

  // The short way through a long list of lines such as "283104765".
  std::optional<Record> take_digits() {
    const bool is_bare_list = options_.form == Form::lines && boards_ > 0 && !has_goals_ && !held_;
    const Line* line = is_bare_list && entries_.is_idle() ? lines_.peek() : nullptr;
    std::optional<Board> board = line ? board_of_digits(line->text, options_.style) : std::nullopt;
    std::optional<Record> record;
    if (!board) return record;
    grids_.last_shape = board->shape();
    ++boards_;
    record.emplace().line = line->number;
    record->start = std::move(board);
    record->rules = rules_;
    lines_.drop();
    return record;
  }

  // The next start or goal, past whatever stands above it.
  std::optional<Record> take_board() {
    Record record;
    BoardStyle style = options_.style;
    for (bool is_above = true; is_above;) {
      const Entry* entry = entries_.peek();
      if (entry == nullptr) return std::nullopt;
      const std::string label = entry->label;
      record.line = entry->line;
      attempt(record, [&] { is_above = take_setting(); });
      if (record.error) return record;
      if (is_above) style = options_.style;
      if (!is_above && !label.empty()) record.label = label;
      is_above = is_above || take_number(style);
    }
    const bool is_goal = is_goal_label(record.label, boards_ == 0);
    style.is_goal = is_goal || (options_.pairs && boards_ % 2 == 1);
    if (style.is_goal) style.usual_shape = grids_.last_shape;
    ++boards_;
    goals_ += is_goal ? 1 : 0;
    record.rules = rules_;
    if (is_goal) record.goal = parse_goal_name(entries_.peek()->text());
    const Entry rows = record.goal ? entries_.take() : take_rows(style);
    if (record.goal) return record;
    attempt(record, [&] { grids_.last_shape = record.start.emplace(rows.read(style)).shape(); });
    if (record.error && rows.fault.empty() &&
        (has_goals_ || options_.pairs || !record.label.empty())) {
      if (Reading alike(rows.rows, with_any_alike(style), rows.label); alike.is_board()) {
        grids_.last_shape = alike.shape();
        record.alike_start = std::make_shared<const Board>(std::move(alike).board());
      }
    }
    if (record.label.empty() && !is_goal_label(rows.label, false)) record.label = rows.label;
    return record;
  }

  // Takes a line such as "rules: multi", which holds for the boards below, if one comes next.
  bool take_setting() {
    const Role role = names_.match(entries_.peek()->label).role;
    if (role != Role::ignore && !is_setting(role, entries_.peek()->text())) return false;
    const Entry entry = entries_.take(role == Role::ignore ? grids_.length_at(0) : 1);
    if (role == Role::ignore) return true;
    read_setting(role, entry.text(), options_.style, rules_);
    if (boards_ > 0 && entries_.peek() == nullptr) {
      throw InputError("this comes after the boards; put it before those that it is for");
    }
    return true;
  }

  Number judge_number(Shape size) {
    const bool in_grids = options_.form == Form::grids;
    const int width = entries_.peek()->width();
    const bool is_lone = has_only(entries_.peek()->text(), digits);
    const bool is_crossed = width == 1 && !is_lone;
    const bool may_count = is_lone && boards_ == 0 && count_line_ == 0 && !has_sizes_;
    // In a list, a stray number is an error that must not wait for the next line.
    const bool is_expected = in_grids || boards_ == 0 || has_sizes_ || is_crossed;
    if (!is_expected || entries_.peek(1) == nullptr) return Number::tiles;
    if (grids_.has_fitting_size_at(0)) return Number::size;
    if (may_count && grids_.has_fitting_size_at(1)) return Number::count;
    // "2 3" above "5 1 4" could be a row with a gap, but not in a file that gives sizes.
    const bool may_be_row = in_grids && (!has_sizes_ || entries_.peek(1)->width() == width);
    if (may_be_row && grids_.length_at(0) > 0) return Number::tiles;
    if (is_crossed) return Number::size;
    if (!in_grids) return may_count ? Number::count : Number::tiles;
    return judge_number_over_grid(size, may_count);
  }

  // It fits nothing, so it counts the grids, or is the size of a bad one, or is a row of a bad one.
  Number judge_number_over_grid(Shape size, bool may_count) {
    const auto width_at = [&](std::size_t at) {
      return entries_.peek(at) == nullptr ? 0 : entries_.peek(at)->width();
    };
    const bool is_width = size.is_valid() && width_at(1) == size.cols;
    if (const std::size_t length = grids_.length_at(1); may_count && length > 0) {
      const bool is_only_grid = is_width && entries_.peek(1 + length) == nullptr;
      return is_only_grid ? Number::size : Number::count;
    }
    if (width_at(1) == width_at(0)) {
      return may_count && grids_.size_at(1) ? Number::count : Number::tiles;
    }
    if (may_count && !is_width && width_at(2) != size.cols) return Number::count;
    return size.is_valid() ? Number::size : Number::tiles;
  }

  // Takes a size, or at the top the number of boards, if one comes next.
  bool take_number(BoardStyle& style) {
    const std::optional<Shape> size = grids_.size_at(0);
    const Number number = size ? judge_number(*size) : Number::tiles;
    if (number == Number::tiles) return false;
    const std::uint64_t line = entries_.take().line;
    if (number == Number::size) {
      style.shape = options_.style.shape.value_or(*size);
      options_.style.usual_shape = size;
      has_sizes_ = true;
    } else {
      stated_count_ = size->rows;
      count_line_ = line;
    }
    return true;
  }

  // The entries of the next board, as one.
  Entry take_rows(const BoardStyle& style) {
    // "1 2 3 0" among larger boards is likelier the top of a grid than a 2x2 board.
    const Entry& top = *entries_.peek();
    const bool is_odd_one = options_.form == Form::lines && grids_.last_shape > Shape{2, 2} &&
                            top.could_be_row() && Reading(top.rows, {}).is_board();
    const Grids grids{entries_, style, grids_.last_shape};
    const std::size_t length = options_.form == Form::grids || is_odd_one ? grids.length_at(0) : 1;
    Entry rows = entries_.take(length > 0 ? length : grids.broken_length());
    if (length == 0 && Reading(rows.rows, style).is_board()) {
      rows.fault =
          "this may be the top of a larger board; mend the lines below, or leave an empty one";
    }
    if (options_.form == Form::ids && !is_goal_label(rows.label, false)) ids_.strip(rows);
    return rows;
  }

  std::optional<Record> count_mismatch() {
    const std::uint64_t line = std::exchange(count_line_, 0);
    const bool counts_pairs = 2 * stated_count_ == boards_;
    const bool is_right = stated_count_ == boards_ || stated_count_ == boards_ - goals_ ||
                          (counts_pairs && options_.pairs);
    if (line == 0 || is_right) return std::nullopt;
    return bad_record(
        line,
        {std::to_string(stated_count_) +
             " is neither the size of the board nor the number of boards, which is " +
             std::to_string(boards_),
         "correct the number",
         counts_pairs ? give(Setting::pairs, "", "if starts and goals alternate") : Remedy{}});
  }

  Entries entries_{lines_, options_, names_};
  Grids grids_{entries_, options_.style};
  IdPrefix ids_;
  bool has_goals_ = false;
  bool has_sizes_ = false;
  std::optional<Rules> rules_;
  std::optional<Record> held_;          // taken to see whether it was a goal
  std::optional<Record> leading_goal_;  // if goals come before their starts
  std::uint64_t stated_count_ = 0;
  std::uint64_t count_line_ = 0;  // 0 if no count is stated
  std::uint64_t boards_ = 0;
  std::uint64_t goals_ = 0;
};

}  // namespace

std::unique_ptr<RecordSource> plain_records(const Lines& sample, LineReader& lines,
                                            const ReadOptions& options) {
  return std::make_unique<PlainRecords>(sample, lines, options);
}

}  // namespace tilebase

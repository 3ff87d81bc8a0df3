// The rules `text` and `record` of the grammar in docs/boards.md.
#include <utility>

#include "lookup/records/items.hpp"
#include "lookup/records/sources.hpp"
#include "lookup/text/characters.hpp"

namespace tilebase {
namespace {

// Above a CSV header.
constexpr int max_title_lines = 100;

constexpr const char* where_goals_go = "put a goal after each start, or one above them all";

class TextRecords : public RecordSource {
 public:
  TextRecords(LineReader& lines, const ReadOptions& options, Names& names)
      : lines_(lines), options_(options), names_(names) {}

  std::optional<Record> next() override {
    std::optional<Record> record = csv_ ? csv_->next() : take_digits();
    if (!record && !csv_) record = take_record();
    return record;
  }

  bool has_arrived() override { return csv_ ? csv_->has_arrived() : entries_.has_arrived(0); }

  FileHeader header() const override {
    FileHeader header = csv_ ? csv_->header() : FileHeader{};
    header.states_delimiter = csv_ && !delimiter_.empty();
    header.has_count = items_.count().has_value();
    return header;
  }

 private:
  std::optional<Record> take_digits() {
    const bool is_bare = !is_at_top_ && items_.is_in_bare_list() && !settings_.goal &&
                         goals_ == 0 && !options_.pairs;
    std::optional<Record> record = is_bare ? entries_.take_digits() : std::nullopt;
    if (record) record->rules = settings_.rules;
    if (record) ++starts_;
    return record;
  }

  // record = start [ goal ]. A goal that comes first is for all the starts below it.
  std::optional<Record> take_record() {
    std::optional<Item> start = take_item();
    while (start && start->is_goal) {
      const std::uint64_t line = start->line;
      if (!is_at_top_ && !settings_.goal) refuse_lone_goal(line);
      settings_.goal = std::move(start->pieces);
      at_line(line, [&] { style_of_starts(*settings_.goal, settings_.style); });
      start = take_item();
      if (!start && !csv_)
        refuse(line, {"this goal has no start", "put it above the boards that it is for"});
    }
    if (!start) return csv_ ? csv_->next() : count_mismatch();
    Record record{.line = start->line,
                  .error = start->error,
                  .label = start->label,
                  .has_label = !start->label.empty() && !start->is_id};
    Settings settings = settings_;
    if (!settings.style.shape) settings.style.shape = start->size;
    if (!settings.goal && !start->pieces.empty()) take_goal(*start, settings, record);
    attempt(record, [&] {
      if (record.error) return;
      read_question(start->pieces, settings, record);
      require_size_agrees(start->label, record.start->shape());
      for (const std::string& field : start->rest) require_no_say_after_board(field, record);
    });
    ++starts_;
    has_errors_ |= !record.start;
    is_at_top_ &= !record.start;
    return record;
  }

  void take_goal(Item& start, Settings& settings, Record& record) {
    std::erase(start.rest, "to");
    if (options_.pairs && !start.rest.empty() && holds_board(start.rest.front(), settings.style)) {
      settings.goal = start.rest.front();
      start.rest.erase(start.rest.begin());
    } else if (start.blank_of_goal) {
      settings.goal = to_string(
          Board::in_order(Reading(start.pieces, settings.style).shape(), *start.blank_of_goal));
    } else if (options_.pairs || goal_follows(goals_ > 0 || is_name_of_start(start.label))) {
      if (goals_++ == 0 && !is_at_top_ && !options_.pairs && !options_.goal_is_given)
        refuse_lone_goal(entries_.peek()->line);
      is_at_top_ = false;
      Item goal = take_item().value_or(Item{
          .line = start.line, .error = Message{"this start has no goal", "a pair needs both"}});
      if (!goal.rest.empty())
        goal.error = {excerpt(goal.rest.front()) + " follows the goal", "remove it"};
      if (goal.pieces.empty())
        attempt(record, [&] { Reading(start.pieces, loosest(settings.style)).board(); });
      if (goal.error && !record.error) record = {.line = goal.line, .error = goal.error};
      if (!settings.style.shape) settings.style.shape = goal.size;
      settings.goal = std::move(goal.pieces);
    } else if (goals_ > 0 && !options_.goal_is_given) {
      record.error = {"this start has no goal, though an earlier one has", where_goals_go};
    }
  }

  // To be sure is to wait for the next line, which only a file that has goals gives reason to do.
  bool goal_follows(bool waits) {
    for (std::size_t at = 0; at < max_title_lines; ++at) {
      answered_early_ = !waits && !entries_.has_arrived(at);
      const Entry* entry = answered_early_ ? nullptr : entries_.peek(at);
      if (entry == nullptr) return false;
      if (items_.is_goal_label(*entry))
        return !entry->is_comment || entries_.peek(at + 1) != nullptr;
      if (entry->kind != Entry::Kind::label) return false;
    }
    return false;
  }

  [[noreturn]] void refuse_lone_goal(std::uint64_t line) const {
    if (answered_early_) refuse_late(line);
    refuse(
        line,
        {"this goal could be for one start or for several", where_goals_go, {}, Code::ambiguous});
  }

  void require_no_say_after_board(const std::string& field, const Record& record) const {
    if (is_letter(field[0]) && (has_any(field, ":=") || name_has(field, {"goal"}))) {
      throw InputError(
          {excerpt(field) + " is a label after the board", "put it on a line of its own"});
    }
    try {
      require_no_say("", field, record, options_);
    } catch (const InputError&) {
      const bool is_board = holds_board(field, settings_.style);
      throw InputError({excerpt(field) + " follows the board, and could be its goal or its rules",
                        "name the columns in a header line",
                        is_board ? give(Setting::pairs, "", "if it is the goal") : Remedy{},
                        Code::ambiguous});
    }
  }

  // Nothing at the end, or at the top of a CSV file.
  std::optional<Item> take_item() {
    while (const Entry* entry = entries_.peek()) {
      const bool may_be_csv = is_at_top_ && entries_.begins_first_line() && !items_.awaits_goal() &&
                              ++title_lines_ <= max_title_lines &&
                              (options_.form == Form::automatic || options_.form == Form::csv);
      if (may_be_csv && begins_csv(*entry)) return std::nullopt;
      const bool may_be_header =
          may_be_csv && entry->kind == Entry::Kind::board && counts_up(lines_);
      std::optional<Item> item = items_.step(entry->line < header_line_);
      if (item && may_be_header && !item->is_goal && item->pieces.size() == 1 &&
          entries_.peek() != nullptr) {
        item->error = {"this line counts up, so it could be a header or a board", "",
                       give(Setting::input, "csv", "if it is a header, or lines if not"),
                       Code::ambiguous};
        title_lines_ = max_title_lines;
      }
      if (item) return item;
    }
    return items_.finish();
  }

  bool begins_csv(const Entry& entry) {
    if (entry.is_comment || entry.line < header_line_) return false;
    if (entry.label == "sep" || entry.label == "\"sep") {
      const std::string& line = lines_.peek()->text;
      delimiter_ = line.substr(line.find('=') + 1, 1);
    }
    const bool is_setting_line = entry.kind != Entry::Kind::label &&
                                 (entry.role == Role::goal || is_setting(entry.role, entry.text()));
    const bool is_labelled_board = entry.kind == Entry::Kind::board && entry.role == Role::board;
    if (is_labelled_board) return false;
    std::optional<CsvLayout> layout = find_csv_layout(lines_, 0, delimiter_, options_, names_);
    if (!layout || (is_setting_line && first_with(layout->fields, Role::board) == nullptr))
      return false;
    header_line_ = layout->line;
    if (header_line_ == entry.line)
      csv_ = csv_records(lines_, options_, std::move(*layout), settings_);
    return csv_ != nullptr;
  }

  // With one board, or twice as many, the number may have meant something else.
  std::optional<Record> count_mismatch() {
    const std::optional<StatedCount>& count = items_.count();
    if (!count || std::exchange(has_errors_, true) || count->boards == starts_ ||
        count->boards == starts_ + goals_)
      return std::nullopt;
    const bool counts_pairs = 2 * count->boards == starts_;
    const Message mismatch{
        std::to_string(count->boards) +
            " is neither the size of the board nor the number of boards, which is " +
            std::to_string(starts_),
        "correct the number",
        counts_pairs ? give(Setting::pairs, "", "if starts and goals alternate") : Remedy{}};
    if (starts_ == 1 || counts_pairs) refuse(count->line, mismatch);
    return Record{.line = count->line, .error = mismatch};
  }

  LineReader& lines_;
  const ReadOptions& options_;
  Names& names_;
  Settings settings_{options_.style};
  Entries entries_{lines_, settings_.style, names_};
  Items items_{entries_, settings_, options_};
  std::unique_ptr<RecordSource> csv_;  // which reads the rest, once its top is met
  std::string delimiter_;              // from a line "sep=;"
  std::uint64_t header_line_ = 0;
  int title_lines_ = 0;
  std::uint64_t starts_ = 0;
  std::uint64_t goals_ = 0;  // after their starts
  bool is_at_top_ = true;    // there was no good record
  bool has_errors_ = false;
  bool answered_early_ = false;  // the last start, before the line after it arrived
};

}  // namespace

std::unique_ptr<RecordSource> text_records(LineReader& lines, const ReadOptions& options,
                                           Names& names) {
  return std::make_unique<TextRecords>(lines, options, names);
}

}  // namespace tilebase

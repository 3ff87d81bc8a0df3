#include "tilebase/lookup/text/records.hpp"

#include <algorithm>
#include <utility>

#include "tilebase/lookup/text/board_reader.hpp"
#include "tilebase/lookup/text/characters.hpp"
#include "tilebase/lookup/text/json_records.hpp"
#include "tilebase/lookup/text/plain_records.hpp"
#include "tilebase/lookup/text/sheet.hpp"

namespace tilebase {
namespace {

std::string_view with_examples_spelled(std::string_view text) {
  if (trimmed(text).size() > 2) return text;
  const std::string name = lower_case(trimmed(text));
  if (name == "a1") return "283104765";
  if (name == "a2") return "283164705";
  return name == "b" ? "123804765" : text;
}

bool is_json_object(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  return has("\":") || has("\" :") || has("':");
}

}  // namespace

RecordReader::RecordReader(ByteStream stream, const ReadOptions& options)
    : lines_(std::move(stream)), pairs_(options.pairs) {
  const bool automatic = options.form == Form::automatic;
  if (options.form == Form::json || (automatic && JsonRecords::comes_next(lines_))) {
    source_ = std::make_unique<JsonRecords>(lines_, options.shape);
  } else if (options.form == Form::csv || automatic) {
    source_ = Sheet::open(lines_, options.shape);
  }
  if (source_) return;
  ReadOptions plain = options;
  if (options.form == Form::csv) plain.form = Form::lines;  // it has no header
  source_ = std::make_unique<PlainRecords>(lines_, plain);
}

std::optional<Record> RecordReader::next() {
  std::optional<Record> record = source_->next();
  if (!record || !pairs_) return record;
  std::optional<Record> goal = source_->next();
  if (!goal) goal = Record{record->line, {}, {}, "this start has no goal; --pairs needs both"};
  return paired(std::move(*record), std::move(*goal));
}

Record parse_record(std::string_view text, std::optional<Shape> shape) {
  text = with_examples_spelled(text);
  if (text.size() > max_record_bytes) throw InputError(record_too_long());
  const bool json = is_json_object(text);
  if (!json && text.find_first_of("\r\n") == std::string_view::npos) {
    return {1, board_from_rows(tokenize(text), shape)};
  }
  RecordReader reader(stream_of(text), {json ? Form::json : Form::grids, shape});
  std::optional<Record> record = reader.next();
  if (!record) return {1, board_from_rows({}, shape)};
  if (!record->start) throw InputError(record->error);
  if (const std::optional<Record> more = reader.next()) {
    throw InputError(more->start ? "this is more than one board; use --file for several"
                                 : more->error);
  }
  return std::move(*record);
}

Board parse_board(std::string_view text, std::optional<Shape> shape) {
  // Boards do not nest, and so an object in a string must not be read as one.
  if (is_json_object(text)) throw InputError(excerpt(text) + " is an object, not a board");
  return parse_record(text, shape).start.value();
}

Goal parse_goal(std::string_view text, std::optional<Shape> shape,
                std::optional<Shape> start_shape) {
  if (const std::optional<NamedGoal> name = parse_goal_name(text)) return *name;
  try {
    return parse_board(text, shape);
  } catch (const AmbiguousBoard& error) {
    // Only a shape is taken from the start, never a missing tile.
    const bool flat = start_shape && start_shape->rows != start_shape->cols;
    if (flat && !shape) return parse_goal(text, start_shape);
    throw AmbiguousBoard(std::string("in the goal, ") + error.what());
  } catch (const InputError& error) {
    if (std::none_of(text.begin(), text.end(), is_digit)) {
      throw InputError(excerpt(text) +
                       " is not a goal; give a board, standard, blank-first or spiral");
    }
    throw InputError(std::string("in the goal, ") + error.what());
  }
}

}  // namespace tilebase

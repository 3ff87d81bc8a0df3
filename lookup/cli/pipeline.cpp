#include "lookup/cli/pipeline.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "lookup/cli/batch.hpp"
#include "lookup/cli/input_files.hpp"
#include "lookup/cli/progress.hpp"
#include "lookup/cli/tally.hpp"
#include "lookup/cli/write_csv.hpp"
#include "lookup/cli/writer.hpp"
#include "lookup/os/parallel.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/records/goal_guess.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/json.hpp"

namespace tilebase::cli {
namespace {

// The records that one thread answers at a time. More starts fewer threads; fewer holds less in
// memory. There are fewer if they keep so much of the input, since one answer may be 64 MB.
constexpr std::size_t max_slot_records = 4000;
constexpr std::size_t max_slot_bytes = 1 << 20;

// Fewer still if each needs a textbook search, so that the work is shared and its progress shows.
constexpr std::size_t max_slot_searches = 16;

// One thread fills the slots, and cannot keep more than this busy.
constexpr int most_threads_unasked = 8;

// Asks questions, and writes their results in one format. Safe to use from many threads.
class Output {
 public:
  // It may copy from the input, and writes any line of column headers to `out`.
  Output(const Request& request, Format format, const FileHeader& file, const Record* first,
         const SheetOptions& sheet, std::string& out)
      : options_(request.options), format_(format), headers_(file.names) {
    if (format == Format::csv) csv_.emplace(request, file, first, sheet);
    if (csv_ && !options_.totals) csv_->write_headers(out);
  }

  Result answer(const Question& question, std::string& out) const {
    Trace trace;
    if (question.options().trace) {
      trace = [&](const TracedState& node) {
        (format_ == Format::json ? write_json_node : write_text_node)(question, node, out);
        question.print_if_due(out);
      };
    }
    Result result = ask(question, trace);
    write(question, result, out);
    return result;
  }

  void write(const Question& question, Result& result, std::string& out) const {
    if (options_.totals) return;
    switch (format_) {
      case Format::text: return write_text(question, result, out);
      case Format::json: return write_json(question, result, headers_, out);
      case Format::csv: return csv_.value().write(question, result, out);
      case Format::dot: out += std::get<SearchTree>(result).graph; return;
      default: return write_svg(question, result, out);
    }
  }

  std::string totals(const Tally& tally) const {
    const std::vector<CsvCells> rows = tally.totals(options_);
    const std::size_t names = tally.group_names(options_).size();
    std::string out;
    if (csv_) csv_->write_table(rows, out);
    for (std::size_t row = 1; !csv_ && row < rows.size(); ++row) {
      Json json(out);
      json.open();
      for (std::size_t at = 0; at < names; ++at) json.key(rows[0][at]).value(rows[row][at]);
      for (std::size_t at = names; at < rows[0].size(); ++at)
        json.key(rows[0][at]).raw(rows[row][at]);
      json.close();
    }
    return out;
  }

 private:
  const Options& options_;
  Format format_;
  CsvCells headers_;
  std::optional<CsvOutput> csv_;
};

// Graded answers come back in the form that they came in, unless another is asked for.
Format format_for(const Options& options, const FileHeader& file) {
  if (options.command != Command::check || options.format != Format::text) return options.format;
  return file.form == Form::csv ? Format::csv : Format::json;
}

int threads_for(const Request& request) {
  if (request.streams()) return 1;
  const int asked = request.solving.threads;
  return asked > 0 ? asked : std::min(threads_or_cores(0), most_threads_unasked);
}

// True if it did: the solver has had to search, and some tables would spare that.
bool warn_of_missing_tables(const Request& request, const Solver& solver) {
  if (request.options.approach != Approach::solver) return false;
  const Remedy remedy = solver.missing_tables();
  if (remedy.choices.empty()) return false;
  warn({"there is no table for this puzzle yet, so answers may be slow", "", remedy});
  return true;
}

// What the first record need not show of the key's questions.
SheetOptions sheet_for(const std::optional<AnswerKey>& key, const LineReader& lines) {
  SheetOptions sheet{.has_mark = lines.had_mark()};
  for (const Record& record : key ? key->records() : std::span<const Record>{}) {
    sheet.has_unusual_goal |= record.goal.has_value();
    sheet.has_unusual_rules |= record.rules.has_value();
  }
  return sheet;
}

[[noreturn]] void refuse_totals(const std::string& field, const FileHeader& file) {
  if (is_same_name(field, student_group))
    throw InputError("no field names the student; give --field student=NAME");
  constexpr std::size_t most_named = 8;
  std::string names;
  for (std::size_t at = 0; at < std::min(file.names.size(), most_named); ++at)
    names += (at == 0 ? ", such as " : ", ") + excerpt(file.names[at]);
  throw InputError("there is no field " + excerpt(field) +
                   "; give --totals one that the answers have" + names);
}

// Consecutive records of a file, which one thread answers.
class Slot {
 public:
  void add(Record&& record, const std::shared_ptr<const Solver>& solver) {
    for (const std::string& cell : record.source) bytes_ += cell.size();
    if (size_ == items_.size()) items_.emplace_back();
    Item& item = items_[size_++];
    item.record = std::move(record);
    if (item.solver != solver) item.solver = solver;
  }

  bool empty() const { return size_ == 0; }
  std::uint64_t last_line() const { return items_[size_ - 1].record.line; }
  bool is_full(std::size_t most) const { return size_ >= most || bytes_ >= max_slot_bytes; }

  void answer_all(const Request& request, const Output& output) {
    for (const auto& [record, solver] : std::span(items_).first(size_)) {
      if (stop_flag()) throw Interrupted();
      answer({request, record, record.error ? nullptr : solver.get(), true}, output);
    }
  }

  // Prints the answers, and leaves the slot empty.
  Tally deliver() {
    if (bytes_ >= max_slot_bytes) items_.clear();
    size_ = bytes_ = 0;
    flush(out_);
    print_aside(std::exchange(complaints_, {}));
    return std::exchange(tally_, {});
  }

 private:
  struct Item {
    Record record;
    std::shared_ptr<const Solver> solver;
  };

  void answer(const Question& question, const Output& output) {
    const std::size_t mark = out_.size();
    const auto fail = [&](const Message& error, ExitCode code) {
      if (!out_.ends_with('\n')) out_.resize(std::min(mark, out_.size()));  // half a line goes
      Result result = Failure{worded(error), code};
      output.write(question, result, out_);
      count(question, result);
    };
    if (question.record.error) return fail(*question.record.error, exit_bad_input);
    try {
      count(question, output.answer(question, out_));
    } catch (const InputError& error) {
      fail(error.message(), exit_bad_input);
    } catch (const OutOfReach& error) {
      fail(error.message(), exit_failure);
    } catch (const Error& error) {  // of this board's own puzzle, unless the output failed
      const Code code = error.message().code;
      if (code != Code::missing_table && (code != Code::no_room || question.request.streams()))
        throw;
      fail(error.message(), exit_failure);
    } catch (const std::bad_alloc&) {
      fail({"this board's search ran out of memory"}, exit_failure);
    }
  }

  // JSON and a graded file are read with their errors. For the rest, someone must be told, and so
  // of an answer that could not be matched with the key.
  void count(const Question& question, const Result& result) {
    tally_.add(question, result);
    const Options& options = question.options();
    const auto* failure = std::get_if<Failure>(&result);
    const bool is_shown = options.command == Command::check
                              ? !options.totals && !(options.key && question.record.error)
                              : options.format == Format::json;
    if (failure == nullptr || is_shown) return;
    complaints_ += std::string(lookup_name) + ": line " + std::to_string(question.record.line) +
                   ": " + failure->message + "\n";
  }

  std::vector<Item> items_;  // reused, so that the thread which made a record frees it
  std::size_t size_ = 0;
  std::size_t bytes_ = 0;
  std::string out_;
  std::string complaints_;
  Tally tally_;
};

// Most records ask what the one before did, and so share its solver.
class Solvers {
 public:
  explicit Solvers(const Request& request) : request_(request) {}

  // Marks the record as bad, if its goal is.
  const std::shared_ptr<const Solver>& find(Record& record) {
    if (record.error || !request_.needs_solver()) return last_;
    attempt(record, [&] {
      if (!serves(record)) {
        last_ = std::make_shared<const Solver>(request_.solver_for(record));
        goal_ = record.goal;
        rules_ = record.rules;
        has_warned_ = has_warned_ || warn_of_missing_tables(request_, *last_);
      }
      guess_.add(record, last_->goal(), last_->options().rules);
    });
    return last_;
  }

  // What only the whole file could show.
  void warn_at_end() const {
    if (last_ && !has_warned_) warn_of_missing_tables(request_, *last_);
    for (const Message& warning : guess_.notes()) warn(warning);
  }

 private:
  // A named goal takes the walls of each start.
  bool serves(const Record& record) const {
    const Board& start = record.start.value();
    if (!last_ || last_->goal().shape() != start.shape() || record.goal != goal_ ||
        record.rules != rules_)
      return false;
    return (!start.has_walls() && !last_->goal().has_walls()) ||
           request_.goal_for(record) == last_->goal();
  }

  const Request& request_;
  std::shared_ptr<const Solver> last_;
  std::optional<Goal> goal_;  // these two as its record gave them
  std::optional<Rules> rules_;
  bool has_warned_ = false;
  GoalGuess guess_{request_.reading.style};
};

}  // namespace

ExitCode answer_one(const Request& request, const Record& record) {
  std::optional<Solver> solver;
  if (request.needs_solver()) solver = request.solver_for(record);
  const Question question{request, record, solver ? &*solver : nullptr, false};
  std::string out;
  const Output output(request, request.options.format, {}, &record, {}, out);
  take_stop_signal();  // at the prompt, Ctrl-C was for the board before
  try {
    const Result result = output.answer(question, out);
    flush(out);
    if (const auto* failure = std::get_if<Failure>(&result)) {
      const Grade unread{.graded = failure->graded.value_or("")};
      print_aside(std::string(lookup_name) + ": " + failure->message + "\n" +
                  line_of_graded(question, unread));
      return failure->code;
    }
    if (solver && !solver->has_table() &&
        can_reach(question.start(), solver->goal(), question.rules()))
      warn_of_missing_tables(request, *solver);
    return exit_code_of(question, result);
  } catch (const OutOfReach&) {  // the trace so far is still of use
    flush(out);
    throw;
  }
}

ExitCode answer_file(const Request& request, const std::string& path) {
  const Options& options = request.options;
  const std::optional<AnswerKey> key = key_of(request);
  std::optional<Output> output;
  Tally tally;
  BatchProgress progress(path, !options.totals);
  Batch<Slot> batch(
      threads_for(request), [&](Slot& slot) { slot.answer_all(request, output.value()); },
      [&](Slot& slot) {
        const std::uint64_t line = slot.last_line();
        tally.add(slot.deliver());
        progress.update(tally.records(), line);
      });
  const auto catch_up = [&] {
    batch.drain();
    if (stop_flag()) throw Interrupted();
  };
  LineReader lines = lines_of(request, path, catch_up);
  RecordReader reader(lines, file_reading(request, key ? &*key : nullptr));
  Solvers solvers(request);
  bool has_group = !options.totals;
  const auto submit = [&](Record& record) {
    has_group = has_group || !record.group.empty();
    if (!has_group && !record.error) refuse_totals(options.totals.value(), reader.header());
    const std::shared_ptr<const Solver>& solver = solvers.find(record);
    Slot& slot = batch.filling();
    slot.add(std::move(record), solver);
    const bool needs_search = solver && (!solver->has_table() || options.width);
    const std::size_t most = options.methods.empty() ? max_slot_records : max_slot_searches;
    if (slot.is_full(most) || needs_search) batch.send();
  };
  try {
    std::optional<Record> first = next_record(reader);
    std::string header;
    output.emplace(request, format_for(request.options, reader.header()), reader.header(),
                   first ? &*first : nullptr, sheet_for(key, lines), header);
    flush(header);
    if (first) {
      submit(*first);
      while (std::optional<Record> record = next_record(reader)) submit(*record);
    } else {
      warn({"the input holds no boards"});
    }
  } catch (const Interrupted&) {
    throw;
  } catch (const Error&) {  // what came before still counts
    batch.drain();
    throw;
  }
  catch_up();
  solvers.warn_at_end();
  show_status("");
  if (options.totals) print(output->totals(tally));
  if (options.command == Command::check) print_aside(tally.summary());
  return tally.code();
}

}  // namespace tilebase::cli

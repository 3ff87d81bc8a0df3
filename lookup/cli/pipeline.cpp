#include "lookup/cli/pipeline.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "lookup/cli/batch.hpp"
#include "lookup/cli/writer.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/os/parallel.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/records/goal_guess.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

// The records that one thread answers at a time. More starts fewer threads; fewer holds less in
// memory. There are fewer if they keep so much of the input, since one answer may be 64 MB.
constexpr std::size_t max_slot_records = 4000;
constexpr std::size_t max_slot_bytes = 1 << 20;

// One thread fills the slots, and cannot keep more than this busy.
constexpr int most_threads_unasked = 8;

// Asks questions, and writes their results in one format. Safe to use from many threads.
class Output {
 public:
  // It may copy from the input, and writes any line of column headers to `out`.
  Output(const Request& request, Format format, const FileHeader& file,
         const std::optional<Record>& first, bool has_byte_order_mark, std::string& out)
      : format_(format), headers_(file.names) {
    if (format == Format::csv)
      sheet_.emplace(file, first, sheet_options(request, has_byte_order_mark), out);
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
    switch (format_) {
      case Format::text: return write_text(question, result, out);
      case Format::json: return write_json(question, result, headers_, out);
      case Format::csv:
        return sheet_.value().write(question.record, question.solver, csv_cells(question, result),
                                    out);
      case Format::svg: return write_svg(question, result, out);
      case Format::dot: out += std::get<SearchTree>(result).graph;
    }
  }

 private:
  Format format_;
  CsvCells headers_;
  std::optional<SheetWriter> sheet_;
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

LineReader lines_of(const Request& request, const std::string& path,
                    const std::function<void()>& before_wait) {
  const bool has_moves = request.options.command != Command::solve;
  return LineReader(open_input(path, before_wait), has_moves ? max_answer_bytes : max_board_bytes);
}

ReadOptions file_reading(const Request& request) {
  ReadOptions reading = request.reading;
  if (request.options.command != Command::solve) reading.wanted = Role::answer;
  reading.keeps_source = request.options.format == Format::csv;
  return reading;
}

std::optional<Record> next_record(RecordReader& reader) {
  std::optional<Record> record = reader.next();
  for (const Message& warning : reader.take_notes()) warn(warning);
  return record;
}

// What some records came to.
struct Tally {
  // Bad records matter most to whoever reads a batch's exit code, and wrong answers not at all.
  void add(ExitCode other) {
    for (const ExitCode grave : {exit_bad_input, exit_failure, exit_unproven}) {
      if (code != grave && other != grave) continue;
      code = grave;
      return;
    }
  }

  void add(const Question& question, const Result& result) {
    add(exit_code_of(question, result));
    if (question.options().command != Command::check) return;
    const auto* marks = std::get_if<Marks>(&result);
    ++verdicts[static_cast<int>(marks != nullptr ? marks->grade.verdict : Verdict::error)];
  }

  void add(const Tally& other) {
    add(other.code);
    for (std::size_t at = 0; at < verdicts.size(); ++at) verdicts[at] += other.verdicts[at];
  }

  std::string summary() const {
    std::string text;
    for (std::size_t at = 0; at < verdicts.size(); ++at) {
      if (verdicts[at] == 0) continue;
      text += (text.empty() ? ": " : ", ") + with_commas(verdicts[at]) + " " +
              std::string(verdict_names[at]);
    }
    const std::uint64_t all = std::accumulate(verdicts.begin(), verdicts.end(), std::uint64_t{0});
    return counted(all, "answer") + text + "\n";
  }

  ExitCode code = exit_done;
  std::array<std::uint64_t, verdict_names.size()> verdicts{};
};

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
  bool is_full() const { return size_ >= max_slot_records || bytes_ >= max_slot_bytes; }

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
      write_failure(question, output, {worded(error), code});
    };
    if (question.record.error) return fail(*question.record.error, exit_bad_input);
    try {
      tally_.add(question, output.answer(question, out_));
    } catch (const InputError& error) {
      fail(error.message(), exit_bad_input);
    } catch (const OutOfReach& error) {
      fail(error.message(), exit_failure);
    }
  }

  // JSON and a graded file are read with their errors. For the rest, someone must be told.
  void write_failure(const Question& question, const Output& output, const Failure& failure) {
    const Options& options = question.options();
    if (options.command != Command::check && options.format != Format::json) {
      complaints_ += std::string(lookup_name) + ": line " + std::to_string(question.record.line) +
                     ": " + failure.message + "\n";
    }
    Result result = failure;
    output.write(question, result, out_);
    tally_.add(question, result);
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
      if (!last_ || last_->goal().shape() != record.start->shape() || record.goal != goal_ ||
          record.rules != rules_) {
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
  const Output output(request, request.options.format, {}, record, false, out);
  take_stop_signal();  // at the prompt, Ctrl-C was for the board before
  try {
    const Result result = output.answer(question, out);
    flush(out);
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
  std::optional<Output> output;
  Tally tally;
  Batch<Slot> batch(
      threads_for(request), [&](Slot& slot) { slot.answer_all(request, output.value()); },
      [&](Slot& slot) { tally.add(slot.deliver()); });
  const auto catch_up = [&] {
    batch.drain();
    if (stop_flag()) throw Interrupted();
  };
  LineReader lines = lines_of(request, path, catch_up);
  RecordReader reader(lines, file_reading(request));
  Solvers solvers(request);
  const auto submit = [&](Record& record) {
    const std::shared_ptr<const Solver>& solver = solvers.find(record);
    Slot& slot = batch.filling();
    slot.add(std::move(record), solver);
    const bool needs_search = solver && !solver->has_table();
    if (slot.is_full() || needs_search) batch.send();
  };
  try {
    std::optional<Record> first = next_record(reader);
    std::string header;
    output.emplace(request, format_for(request.options, reader.header()), reader.header(), first,
                   lines.had_mark(), header);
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
  if (request.options.command == Command::check) print_aside(tally.summary());
  return tally.code;
}

Record only_record(const Request& request, const std::string& path) {
  LineReader lines = lines_of(request, path, [] {});
  RecordReader reader(lines, file_reading(request));
  std::optional<Record> record = next_record(reader);
  if (!record || next_record(reader))
    throw InputError("a picture is of one board; give exactly one");
  if (record->error) throw InputError(*record->error);
  return std::move(*record);
}

}  // namespace tilebase::cli

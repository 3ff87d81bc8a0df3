#include "lookup/cli/ask.hpp"

#include <algorithm>
#include <exception>
#include <thread>
#include <utility>
#include <vector>

#include "lookup/cli/reply.hpp"
#include "lookup/cli/search_reply.hpp"
#include "lookup/cli/search_watch.hpp"
#include "lookup/program/input.hpp"
#include "lookup/records/record_reader.hpp"

namespace tilebase::cli {
namespace {

// The cells of the boards that one thread answers at a time. More starts fewer threads; fewer holds
// less in memory.
constexpr std::size_t share_cells = 36'000;

ExitCode answer(const Question& question, std::string& out) {
  if (!question.request.methods.empty()) return reply_by_search(question, out);
  const SearchWatch watch(question.solver);
  return reply(question, out);
}

// Bad records matter most to whoever reads a batch's exit code, and unsolvable ones not at all.
ExitCode graver(ExitCode one, ExitCode other) {
  for (const ExitCode code : {exit_bad_input, exit_failure, exit_unproven}) {
    if (one == code || other == code) return code;
  }
  return exit_done;
}

// Consecutive records, and their answers.
class Share {
 public:
  explicit Share(const Request& request) : request_(request), solvers_(request) {}

  // Returns whether there is room for more.
  bool add(Record record) {
    const std::size_t cells = record.start ? record.start->tiles().size() : 9;
    cells_ += cells > max_table_cells ? share_cells : cells;  // a search is a share by itself
    if (size_ == records_.size()) records_.emplace_back();
    records_[size_++] = std::move(record);
    return cells_ < share_cells;
  }

  void answer_here() noexcept {
    try {
      for (std::size_t at = 0; at < size_; ++at) {
        if (was_interrupted()) throw Interrupted();
        answer_record(records_[at]);
      }
    } catch (...) {
      failure_ = std::current_exception();
    }
    size_ = cells_ = 0;
  }

  void answer_aside() {
    thread_ = std::jthread([this] { answer_here(); });
  }

  // Prints the answers, and returns the exit code that they call for.
  ExitCode finish() {
    if (thread_.joinable()) thread_.join();
    print(out_);
    out_.clear();
    print_aside(std::exchange(complaints_, {}));
    if (failure_) std::rethrow_exception(failure_);
    return code_;
  }

  const std::string& missing_table() const { return solvers_.missing_table(); }

 private:
  void answer_record(const Record& record) {
    const std::size_t mark = out_.size();
    try {
      if (record.start) {
        code_ = graver(code_, answer({request_, solvers_.of(record), *record.start, true}, out_));
      } else {
        refuse(record, worded(record.error.value()), exit_bad_input);
      }
    } catch (const InputError& error) {
      drop_unfinished_line(mark);
      refuse(record, worded(error.message()), exit_bad_input);
    } catch (const OutOfReach& error) {
      drop_unfinished_line(mark);
      refuse(record, error.what(), exit_failure);
    }
  }

  void drop_unfinished_line(std::size_t mark) {
    if (!out_.ends_with('\n')) out_.resize(std::min(mark, out_.size()));
  }

  // Standard output keeps one line a record, whatever became of it.
  void refuse(const Record& record, const std::string& message, ExitCode code) {
    code_ = graver(code_, code);
    const std::string line = std::to_string(record.line);
    if (request_.json) {
      out_ += R"({"line":)" + line + R"(,"error":)" + json_string(message) + "}\n";
      return;
    }
    out_ += request_.distance_only ? "error\n" : "line " + line + ": error\n";
    complaints_ += std::string(lookup_name) + ": line " + line + ": " + message + "\n";
  }

  const Request& request_;
  Solvers solvers_;
  std::vector<Record> records_;  // reused, so that the thread which made a record frees it
  std::size_t size_ = 0;
  std::size_t cells_ = 0;
  std::string out_;
  std::string complaints_;
  ExitCode code_ = exit_done;
  std::exception_ptr failure_;
  std::jthread thread_;
};

// A ring of shares: one fills while the others are answered, and they print in turn.
class Batch {
 public:
  explicit Batch(const Request& request) {
    // A reply with no bound prints as it goes, so it must wait its turn.
    const bool streams = request.all_paths || request.trace;
    const int cores = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
    const int threads = request.threads > 0 ? request.threads : cores;
    const int shares = streams || threads == 1 ? 1 : threads + 1;
    for (int share = 0; share < shares; ++share) {
      shares_.push_back(std::make_unique<Share>(request));
    }
  }

  void add(Record record) {
    if (shares_[filling_]->add(std::move(record))) return;
    if (shares_.size() == 1) {
      shares_[filling_]->answer_here();
    } else {
      shares_[filling_]->answer_aside();
    }
    finish_next();
  }

  void drain() {
    shares_[filling_]->answer_here();
    for (std::size_t left = shares_.size(); left > 0; --left) finish_next();
  }

  ExitCode code() const { return code_; }

 private:
  void finish_next() {
    filling_ = (filling_ + 1) % shares_.size();
    Share& share = *shares_[filling_];
    code_ = graver(code_, share.finish());
    if (!share.missing_table().empty() && !std::exchange(noted_, true)) {
      note_missing_table(share.missing_table());
    }
  }

  std::vector<std::unique_ptr<Share>> shares_;
  std::size_t filling_ = 0;
  ExitCode code_ = exit_done;
  bool noted_ = false;
};

}  // namespace

int answer_one(const Request& request, const Record& record) {
  Solvers solvers(request);
  std::string out;
  forget_interruption();
  ExitCode code{};
  try {
    code = answer({request, solvers.of(record), record.start.value(), false}, out);
  } catch (const OutOfReach&) {
    if (out.ends_with('\n')) print(out);
    throw;
  }
  print(out);
  if (code != exit_no) note_missing_table(solvers.missing_table());
  return code;
}

int answer_file(const Request& request, const std::string& path) {
  Batch batch(request);
  LineReader lines(open_input(path, [&] { batch.drain(); }));
  RecordReader reader(lines, request.reading);
  const auto next = [&] {
    try {
      std::optional<Record> record = reader.next();
      for (const Message& note : reader.take_notes()) print_note(note);
      return record;
    } catch (const InputError&) {  // the rest is not text; what came before still counts
      batch.drain();
      throw;
    }
  };
  std::optional<Record> record = next();
  if (!record) print_aside("note: the input holds no boards\n");
  for (; record; record = next()) batch.add(std::move(*record));
  batch.drain();
  return batch.code();
}

}  // namespace tilebase::cli

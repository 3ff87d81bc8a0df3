// tilebase-lookup: questions come from the command line, a file or a prompt.
#include <unistd.h>

#include <filesystem>

#include "lookup/cli/conversation.hpp"
#include "lookup/cli/input_files.hpp"
#include "lookup/cli/pipeline.hpp"
#include "lookup/cli/typed_question.hpp"
#include "lookup/program/output_to_file.hpp"
#include "tilebase/lookup/pictures.hpp"

namespace tilebase::cli {
namespace {

ExitCode run_on_words(const Request& request) {
  const Options& options = request.options;
  refuse_options("--file --input --pairs --key --totals", "a board on the command line");
  if (!request.needs_solver()) refuse_options("--threads", "one path, unless with --file");
  if (options.command == Command::check && options.format == Format::csv)
    throw InputError("--format does not go with one answer, unless it is text or json");
  if (options.format == Format::html)
    throw InputError("--format html makes a handout of a file; give --file, or --format svg");
  return answer_one(request, typed_question(request));
}

ExitCode print_handout(const Request& request, std::span<Record> records) {
  refuse_options(
      "--method --boards --order --style --time-limit --width --patterns --threads --table",
      "a handout");
  number_records(records);
  std::vector<Exercise> exercises;
  for (const Record& record : records) {
    at_line(record.line, [&] {
      exercises.push_back({record.label, record.start.value(), request.goal_for(record),
                           record.rules.value_or(request.solving.rules)});
    });
  }
  const bool is_svg = request.options.format == Format::svg;
  print((is_svg ? handout_as_svg : handout_as_html)(exercises, request.notation.convention));
  return exit_done;
}

// A file that is just one board, with no id, is drawn as if the board had been typed.
ExitCode draw_file(const Request& request, const std::string& path) {
  const Options& options = request.options;
  std::vector<Record> records = all_records(request, path);
  const bool is_bare = records.size() == 1 && records.front().label.empty();
  if (options.format == Format::html ||
      (options.format == Format::svg && options.command == Command::solve && !is_bare))
    return print_handout(request, records);
  if (records.size() > 1) throw InputError("a picture is of one board; give exactly one");
  return answer_one(request, records.front());
}

ExitCode run_on_file(const Request& request) {
  const Options& options = request.options;
  if (!options.words.empty()) refuse_options("--file", "-, which is standard input");
  const std::string path = options.file.value_or("-");
  if (options.format >= Format::svg) return draw_file(request, path);
  if (options.key == "-" && path == "-")
    throw InputError("--key and the answers cannot both be standard input; name a file");
  if (options.command == Command::check && options.format == Format::text)
    refuse_options("--format", "check --file, unless it is csv or json");
  refuse_options("--boards", "a file of boards, which gets a line for each (see --moves boards)");
  return answer_file(request, path);
}

ExitCode run_at_prompt(const Request& request) {
  refuse_options("--input --pairs --format --output", "the prompt");
  converse(request);
  return exit_done;
}

ExitCode answer(const Options& options) {
  const Request request(options);
  const std::vector<std::string>& words = options.words;
  const bool is_dash = request.needs_solver() && words.size() == 1 && words.front() == "-";
  if (!words.empty() && !is_dash) return run_on_words(request);
  if (options.file || (request.needs_solver() && isatty(STDIN_FILENO) == 0))
    return run_on_file(request);
  return options.command == Command::solve ? run_at_prompt(request) : run_on_words(request);
}

ExitCode run(const Options& options) {
  if (options.output.value_or("-") == "-") return answer(options);
  for (const std::string& input : {options.file.value_or("-"), options.key.value_or("")}) {
    std::error_code absent;
    if (std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, *options.output, absent))
      throw InputError(*options.output + " is also the input; write to another file");
  }
  return with_output_to(*options.output, [&] { return answer(options); });
}

}  // namespace
}  // namespace tilebase::cli

int main(int count, char** values) {
  using namespace tilebase::cli;
  return run_program(lookup_name, [&] {
    const std::optional<Options> options = parse_options({values, values + count});
    return options ? run(*options) : exit_done;
  });
}

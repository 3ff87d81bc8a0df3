// tilebase-lookup: questions come from the command line, a file or a prompt.
#include <unistd.h>

#include "lookup/cli/conversation.hpp"
#include "lookup/cli/pipeline.hpp"
#include "lookup/cli/typed_question.hpp"

namespace tilebase::cli {
namespace {

ExitCode run_on_words(const Request& request) {
  const Options& options = request.options;
  refuse_options("--file --input --pairs", "a board on the command line");
  if (options.command == Command::apply) refuse_options("--threads", "apply, unless with --file");
  if (options.command == Command::check && options.format == Format::csv)
    refuse_options("--format", "one answer, unless it is text or json");
  return answer_one(request, typed_question(request));
}

ExitCode run_on_file(const Request& request) {
  const Options& options = request.options;
  if (!options.words.empty()) refuse_options("--file", "-, which is standard input");
  const std::string path = options.file.value_or("-");
  if (options.format >= Format::svg) return answer_one(request, only_record(request, path));
  if (options.command == Command::check && options.format == Format::text)
    refuse_options("--format", "check --file, unless it is csv or json");
  refuse_options("--boards", "a file of boards, which gets a line for each (see --moves boards)");
  return answer_file(request, path);
}

ExitCode run_at_prompt(const Request& request) {
  refuse_options("--input --pairs --format", "the prompt");
  converse(request);
  return exit_done;
}

ExitCode run(const Options& options) {
  const Request request(options);
  const std::vector<std::string>& words = options.words;
  const bool is_dash = request.needs_solver() && words.size() == 1 && words.front() == "-";
  if (!words.empty() && !is_dash) return run_on_words(request);
  if (options.file || (request.needs_solver() && isatty(STDIN_FILENO) == 0))
    return run_on_file(request);
  return options.command == Command::solve ? run_at_prompt(request) : run_on_words(request);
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

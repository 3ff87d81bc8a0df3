// What every tilebase program shares: exit codes, output, and turning errors into one line.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "lookup/notation/board_writer.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase::cli {

enum ExitCode : int {
  exit_done = 0,
  exit_no = 1,
  exit_bad_input = 2,
  exit_failure = 3,
  exit_unproven = 4,
};

// Standard output, unbuffered: callers gather their text. Throws SystemError if it fails.
void print(std::string_view text);

// What the error calls it, once it leads to a file.
void name_standard_output(const std::string& name);

// Prints and clears the text. Ctrl-C ends a wait for the reader, and the program with it.
void flush(std::string& text);

// The same, once there is enough of it to be worth a write.
void print_if_long(std::string& text);

// Standard error.
void print_aside(std::string_view text);

// One line on a terminal's standard error, which the next text there replaces. Empty for none.
void show_status(const std::string& text);

// "90 s", "10 min", "2.0 h"
std::string time_in_words(double seconds);

// The width of that descriptor's terminal, and whether it may have colour.
Canvas canvas_of(int descriptor);

// Fills any of descriptors 0 to 2 that is closed, so that no file takes its number and gets the
// messages. Using it still fails. run_program calls this.
void reserve_standard_descriptors();

// In quotes, if a shell would not take it as it is.
std::string as_shell_word(const std::string& text);

// "--goal spiral --rules multi"
std::string as_options(std::span<const Choice> choices);

// "give --layout compact in place of --layout full", "run: tilebase-gen 4x4"; empty if this
// command has no such option.
std::string in_program_terms(const Remedy& remedy);

// One line in those terms, which is safe to show on a terminal.
std::string worded(const Message& message);

// "warning: ...", on standard error.
void warn(const Message& warning);

// For a batch, which meets the same cause again and again, on many threads.
void warn_once(const Message& warning);

// Runs a program's body, and reports whatever it throws.
int run_program(std::string_view name, const std::function<int()>& body) noexcept;

}  // namespace tilebase::cli

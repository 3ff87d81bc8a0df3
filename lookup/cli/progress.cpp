#include "lookup/cli/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "lookup/cli/search_watch.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

constexpr std::chrono::milliseconds time_between_updates{250};
constexpr std::uintmax_t most_bytes_counted = 1 << 30;

// The bytes that have been read would mislead, since a hundred hard boards are read at once.
std::uint64_t lines_in(const std::string& path) {
  if (std::error_code not_a_file;
      path == "-" || std::filesystem::file_size(path, not_a_file) > most_bytes_counted)
    return 0;
  const ByteStream stream = open_input(path, [] {});
  std::array<char, 1 << 16> buffer;
  std::uint64_t lines = 0;
  while (const std::size_t size = stream.read(buffer.data(), buffer.size()))
    lines += std::count(buffer.data(), buffer.data() + size, '\n');
  return lines;
}

}  // namespace

BatchProgress::BatchProgress(std::string path, bool prints_answers)
    : path_(std::move(path)),
      is_shown_(isatty(STDERR_FILENO) != 0 && !(prints_answers && isatty(STDOUT_FILENO) != 0)),
      due_(began_ + 2 * time_between_updates) {}

BatchProgress::~BatchProgress() {
  if (lines_) show_progress("");
}

void BatchProgress::update(std::uint64_t records, std::uint64_t line) {
  if (!is_shown_ || Clock::now() < due_) return;
  if (!lines_) lines_ = lines_in(path_);
  due_ = Clock::now() + time_between_updates;
  std::string text = counted(records, "board") + " done";
  if (line > 0 && line < *lines_) {
    const double share = static_cast<double>(line) / static_cast<double>(*lines_);
    const double seconds = std::chrono::duration<double>(Clock::now() - began_).count();
    text += " (" + with_decimals(100 * share, 0) + "%), about " +
            time_in_words(seconds * (1 - share) / share) + " left";
  }
  show_progress(text);
}

}  // namespace tilebase::cli

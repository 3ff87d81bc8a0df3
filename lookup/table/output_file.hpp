// Where an export, a plot or a report is written.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "lookup/os/atomic_file.hpp"

namespace tilebase {

// Takes the pieces of a text in order, from one thread at a time.
using TextSink = std::function<void(std::string_view)>;
using TextWriter = std::function<void(const TextSink&)>;

// Up to so many of a file's first bytes. Empty unless it is an ordinary file that can be read.
std::string start_of_file(const std::filesystem::path& path, std::size_t size);

// An AtomicFile that is written from start to end.
class OutputFile {
 public:
  // Throws InputError if the target is a table, or is named as one or as a checkpoint.
  explicit OutputFile(const std::filesystem::path& target);

  template <class Range>  // of bytes or characters
  void append(const Range& part) {
    file_.write(size_, {reinterpret_cast<const std::uint8_t*>(part.data()), part.size()});
    size_ += part.size();
  }

  void commit() { file_.commit(); }

 private:
  AtomicFile file_;
  std::uint64_t size_ = 0;
};

// The file is opened before `write` starts its work, so that a bad path fails at once.
void save_text(const std::filesystem::path& path, const TextWriter& write);

}  // namespace tilebase

// Lines from a person at a terminal, with libedit's editing and history.
#pragma once

#include <histedit.h>

#include <optional>
#include <string>

namespace tilebase::cli {

// It reads standard input, and writes to standard error.
class LineEditor {
 public:
  LineEditor();
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  // Without its end. Nothing at the end of the input.
  std::optional<std::string> read(std::string prompt);

  // For the up arrow to bring back.
  void remember(const std::string& line);

 private:
  EditLine* editor_;
  History* history_;
  std::string prompt_;
};

}  // namespace tilebase::cli

// Lines from a person at a terminal, with libedit's editing and history.
#pragma once

#include <histedit.h>
#include <unistd.h>

#include <clocale>
#include <new>
#include <optional>
#include <string>

#include "lookup/program/program.hpp"

namespace tilebase::cli {

// It reads standard input, and writes to standard error.
class LineEditor {
 public:
  LineEditor() {
    // Boards are UTF-8 in any locale, and libedit drops what its locale cannot decode.
    if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
    editor_ = el_init("tilebase", stdin, stderr, stderr);
    history_ = history_init();
    if (editor_ == nullptr || history_ == nullptr) throw std::bad_alloc();
    HistEvent event{};
    history(history_, &event, H_SETSIZE, 1000);
    history(history_, &event, H_SETUNIQUE, 1);
    el_set(editor_, EL_HIST, history, history_);
    el_set(editor_, EL_EDITOR, "emacs");
    el_set(editor_, EL_BIND, "\x1b[3~", "ed-delete-next-char", nullptr);
    el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor_, EL_SIGNAL, 1);  // so that a signal leaves the terminal as it was
    el_set(editor_, EL_CLIENTDATA, &prompt_);
    el_set(
        editor_, EL_PROMPT, +[](EditLine* editor) {
          // libedit would take the terminal only after the prompt, and lose a Ctrl-D typed between.
          el_set(editor, EL_PREP_TERM, 1);
          std::string* prompt = nullptr;
          el_get(editor, EL_CLIENTDATA, &prompt);
          return prompt->data();
        });
    el_source(editor_, nullptr);  // ~/.editrc
  }

  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  ~LineEditor() {
    el_end(editor_);
    history_end(history_);
  }

  // Without its end. Nothing at the end of the input.
  std::optional<std::string> read(std::string prompt) {
    prompt_ = std::move(prompt);
    if (isatty(STDERR_FILENO) == 0) print_aside(prompt_);  // libedit then neither edits nor prompts
    for (int count = 0;;) {
      if (const char* line = el_gets(editor_, &count)) {
        const std::string_view text = line;
        return std::string(text.substr(0, text.find_last_not_of("\r\n") + 1));
      }
      if (count == 0 || errno != EINTR) return std::nullopt;
    }
  }

  // For the up arrow to bring back.
  void remember(const std::string& line) {
    HistEvent event{};
    history(history_, &event, H_ENTER, line.c_str());
  }

 private:
  EditLine* editor_;
  History* history_;
  std::string prompt_;
};

}  // namespace tilebase::cli

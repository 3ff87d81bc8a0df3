#include "lookup/program/help.hpp"

#include <algorithm>

#include "lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

std::string help_line(std::string_view form, std::string_view help) {
  constexpr std::size_t column = 24;
  std::string line = "  " + std::string(form);
  replace_all(line, ",", ", ");
  line.resize(std::max(column, line.size() + 2), ' ');
  return line + std::string(help) + "\n";
}

}  // namespace

std::string help_page(const Usage& usage, std::span<const Option> options, bool is_full) {
  std::string text = std::string(usage.summary) + "\n" + std::string(usage.introduction) +
                     "\nUsage:\n" + std::string(usage.forms) +
                     std::string(is_full ? usage.more_forms : "") + "\nOptions:\n";
  for (const Option& option : options) {
    if (is_full || option.terms.is_common) text += help_line(option.form, option.help);
  }
  if (is_full) {
    text += help_line("-h,--help", "print the common options") +
            help_line("--man", "print this help as a manual page") +
            help_line("--version", "print the version");
  }
  text += help_line("--help-all", "print every command and option");
  return text + "\nExamples:\n" + std::string(usage.examples) +
         (is_full ? "\n" + std::string(usage.details) : "");
}

std::string manual_page(const Usage& usage, std::span<const Option> options) {
  std::string help = help_page(usage, options, true);
  replace_all(help, "\\", "\\e");
  replace_all(help, "-", "\\-");
  replace_all(help, "'", "\\(aq");
  const std::string name(usage.program);
  return ".TH " + name + " 1 \"\" \"tilebase " TILEBASE_VERSION "\"\n.SH NAME\n" + name + " \\- " +
         std::string(usage.summary) + "\n.SH SYNOPSIS\n.nf\n" + help + ".fi\n";
}

}  // namespace tilebase::cli

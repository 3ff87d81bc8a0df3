#include "lookup/program/man_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "lookup/text/characters.hpp"

namespace tilebase::cli {
namespace {

std::string escaped(std::string_view text) {
  std::string roff;
  for (const char letter : text) {
    roff += letter == '-'    ? "\\-"
            : letter == '\'' ? "\\(aq"
            : letter == '\\' ? "\\e"
                             : std::string(1, letter);
  }
  return "\\&" + roff;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

// An indented line is a command. What it does comes after a gap, or further indented below.
std::string paragraph_of(std::string_view line) {
  if (!line.starts_with("  ")) return escaped(line) + "\n";
  if (line.starts_with("   ")) return escaped(trimmed(line)) + "\n";
  line.remove_prefix(line.find_first_not_of(' '));
  const std::string_view command = line.substr(0, line.find("  "));
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(' ', command.size())));
  return fmt::format(".TP\n\\fB{}\\fR\n{}", escaped(command),
                     line.empty() ? "" : escaped(line) + "\n");
}

}  // namespace

std::string man_page(const Syntax& syntax) {
  std::string_view usage = syntax.usage;
  std::string page = fmt::format(".TH {0} 1 \"\" \"tilebase " TILEBASE_VERSION
                                 "\"\n.nh\n.ad l\n.SH NAME\n{0} \\- {1}\n.SH SYNOPSIS\n",
                                 syntax.program, escaped(take_line(usage)));
  for (bool described = false; !usage.empty();) {
    const std::string_view line = take_line(usage);
    if (line.empty() || line == "Usage:") continue;
    if (!line.starts_with(' ') && !std::exchange(described, true)) page += ".SH DESCRIPTION\n";
    if (line.starts_with("Example") || line.starts_with("Exit")) page += ".PP\n";
    page += paragraph_of(line);
  }
  page += ".SH OPTIONS\n";
  for (const Option& option : syntax.options) {
    page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", escaped(option.names),
                        escaped(option.value), escaped(option.help));
  }
  return page +
         ".SH SEE ALSO\n.BR tilebase-gen (1),\n.BR tilebase-lookup (1),\n.BR tilebase-stats (1),\n"
         "and the manual in share/doc/tilebase.\n";
}

}  // namespace tilebase::cli

// The commands that write files: export and report.
#include "gen/cli/stats/commands.hpp"
#include "gen/export/export.hpp"
#include "gen/report/page.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/puzzle/symmetry.hpp"
#include "lookup/text/json.hpp"

namespace tilebase::cli::stats {
namespace {

bool writes_a_file(const Options& options) {
  if (!is_standard_output(options.output.value_or("-"))) return true;
  if (options.json) throw InputError("--json lists the files written; add -o PATH");
  return false;
}

int print_paths(const Paths& paths, const Options& options) {
  const std::vector<std::string> names(paths.begin(), paths.end());
  std::string text;
  if (options.json) {
    Json(text).open().field("paths", names).close();
  } else {
    for (const std::string& name : names) text += name + "\n";
  }
  print(text);
  return exit_done;
}

}  // namespace

int run_export(const Subject& subject, const Options& options) {
  if (!options.format) throw InputError("export needs --format boards, csv, npy or js");
  const auto format = choice_of<ExportFormat>("--format", *options.format, export_format_names);
  const Catalog catalog(options.catalog.options());
  const Export wanted(subject.goal, subject.rules, format, catalog);
  // Bare boards need no table, but one that is named must still be this puzzle's.
  if (options.catalog.table || options.catalog.tables) {
    catalog.find(puzzle_for(subject.goal, subject.rules));
  }
  const bool to_file = writes_a_file(options);
  if (format == ExportFormat::npy && !to_file) {
    throw InputError("npy is a folder of arrays; name it with -o FOLDER");
  }
  if (format == ExportFormat::boards) note_how_to_read_back(subject);
  Paths written;
  options.run([&](Job& job) {
    if (to_file) written = wanted.save(*options.output, job);
    if (!to_file) wanted.write(print_unless_stopped, job);
  });
  return print_paths(written, options);
}

int run_report(const Subject& subject, const Options& options) {
  forbid({options.format}, "report");
  if (!options.output) throw InputError("report needs a file to write: -o FILE.html");
  const bool to_file = writes_a_file(options);
  const Catalog catalog(options.catalog.options());
  options.run([&](Job& job) {
    const auto write = [&](const TextSink& sink) {
      sink(report_page(subject.goal, subject.rules, catalog, job));
    };
    to_file ? save_text(*options.output, write) : write(print_unless_stopped);
  });
  return print_paths(to_file ? Paths{*options.output} : Paths{}, options);
}

}  // namespace tilebase::cli::stats

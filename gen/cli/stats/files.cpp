// The commands that write files: export and report.
#include "gen/cli/stats/commands.hpp"
#include "gen/export/export.hpp"
#include "gen/report/report.hpp"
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

Paths write_out(const Options& options, const TextWriter& write) {
  if (!writes_a_file(options)) {
    write(print_unless_stopped);
    return {};
  }
  save_text(*options.output, write);
  return {*options.output};
}

ExitCode print_paths(const Paths& paths, const Options& options) {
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

ExitCode export_patterns(const Subject& subject, const Options& options) {
  if (options.format != Format::npy || !writes_a_file(options))
    throw InputError("pattern databases are exported as arrays; give --format npy and -o FOLDER");
  const Paths written = watched(options, [&](Job& job) {
    return export_npy(patterns_of(subject, options, job), *options.output, job);
  });
  return print_paths(written, options);
}

}  // namespace

ExitCode run_export(const Subject& subject, const Options& options) {
  if (options.patterns || subject.pattern) return export_patterns(subject, options);
  const Format format = options.format;
  const Catalog catalog(options.catalog.options());
  // Bare boards need no table, but one that is named must still be this puzzle's.
  if (options.catalog.table || options.catalog.tables) {
    catalog.find(puzzle_for(subject.goal, subject.rules));
  }
  const bool to_file = writes_a_file(options);
  if (format == Format::npy && !to_file) {
    throw InputError("npy is a folder of arrays; name it with -o FOLDER");
  }
  if (format == Format::boards) say_how_to_read_back(subject);
  const Paths written = watched(options, [&](Job& job) {
    const auto census = [&] { return Census(subject.goal, subject.rules, catalog, job); };
    const auto write = [&](const TextSink& sink) {
      if (format == Format::boards) export_boards({subject.goal, subject.rules}, sink, job);
      if (format == Format::csv) export_csv(census(), sink, job);
      if (format == Format::js) sink(js_module(subject.goal, subject.rules, catalog, job));
    };
    return format == Format::npy             ? export_npy(census(), *options.output, job)
           : format == Format::js && to_file ? save_js_module(*options.output, write)
                                             : write_out(options, write);
  });
  return print_paths(written, options);
}

ExitCode run_report(const Subject& subject, const Options& options) {
  if (!options.output) throw InputError("report needs a file to write: -o FILE.html");
  const Catalog catalog(options.catalog.options());
  const Paths written = watched(options, [&](Job& job) {
    return write_out(options, [&](const TextSink& sink) {
      sink(report_page(subject.goal, subject.rules, catalog, job));
    });
  });
  return print_paths(written, options);
}

}  // namespace tilebase::cli::stats

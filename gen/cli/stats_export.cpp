// The commands that write files: export and report.
#include <filesystem>

#include "gen/analysis/limits.hpp"
#include "gen/cli/stats_commands.hpp"
#include "gen/cli/watch.hpp"
#include "gen/export/export.hpp"
#include "gen/export/js_module.hpp"
#include "gen/report/page.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

enum class ExportFormat : std::uint8_t { boards, csv, npy, js };
constexpr std::array<std::string_view, 4> export_format_names{"boards", "csv", "npy", "js"};

// Nothing for standard output.
std::optional<fs::path> output_of(const Arguments& arguments) {
  const std::string path = arguments.text("--output").value_or("-");
  if (!is_standard_output(path)) return path;
  if (arguments.has("--json")) throw InputError("--json lists the files written; add -o PATH");
  return std::nullopt;
}

// The file is opened before the work, so that a bad path fails at once.
Paths write_text(const std::optional<fs::path>& path,
                 const std::function<void(const TextSink&)>& write) {
  if (!path) {
    write(print_unless_stopped);
    return {};
  }
  OutputFile file(*path);
  write([&](std::string_view text) { file.append(text); });
  file.commit();
  return {*path};
}

void print_paths(const Paths& paths, const Arguments& arguments) {
  std::string lines;
  std::string list;
  for (const fs::path& path : paths) {
    lines += path.string() + "\n";
    list += (list.empty() ? "" : ",") + json_string(path.string());
  }
  print(arguments.has("--json") ? "{\"paths\":[" + list + "]}\n" : lines);
}

// Beside the module, where TypeScript looks. The user did not name this file, so it replaces only
// the declarations that an earlier export wrote.
fs::path declarations_path(fs::path module) {
  module.replace_extension(module.extension() == ".mjs" ? ".d.mts" : ".d.ts");
  const std::string_view ours = js_declarations();
  std::error_code absent;
  if (!fs::exists(module, absent) || start_of_file(module, ours.size() + 1) == ours) return module;
  throw InputError("the module's types would replace " + module.string() +
                   ", which is not as tilebase wrote it; move it, or give -o another name");
}

Paths write_module(const Census& census, const std::optional<fs::path>& path, Job& job) {
  const auto module = [&](const TextSink& sink) { sink(js_module(census, job)); };
  if (!path) return write_text(path, module);
  const fs::path declarations = declarations_path(*path);
  write_text(path, module);
  write_text(declarations, [](const TextSink& sink) { sink(js_declarations()); });
  return {*path, declarations};
}

Paths write_export(ExportFormat format, const Subject& subject, const std::optional<fs::path>& path,
                   const Catalog& catalog, Job& job) {
  const auto census = [&] { return Census(subject.goal, subject.rules, catalog, job); };
  if (format == ExportFormat::js) return write_module(census(), path, job);
  if (format == ExportFormat::npy) {
    if (!path) throw InputError("npy is a folder of arrays; name it with -o FOLDER");
    return export_npy(census(), *path, job);
  }
  return write_text(path, [&](const TextSink& sink) {
    if (format == ExportFormat::csv) {
      export_csv(census(), sink, job);
    } else {
      export_boards(Numbering(subject.goal, subject.rules), sink, job);
    }
  });
}

}  // namespace

int run_export(const Subject& subject, const Arguments& arguments) {
  const auto format = arguments.choice<ExportFormat>("--format", export_format_names);
  if (!format) throw InputError("export needs --format boards, csv, npy or js");
  if (format == ExportFormat::js) require_js_module(subject.goal.shape(), subject.rules);
  visiting_limit.require("export", subject.goal.shape());
  const std::optional<fs::path> path = output_of(arguments);
  const Catalog catalog(arguments.catalog());
  // Bare boards need no table, but one that is named must still be this puzzle's.
  if (arguments.has("--table") || arguments.has("--tables")) {
    catalog.find(puzzle_for(subject.goal, subject.rules));
  }
  if (format == ExportFormat::boards) note_how_to_read_back(subject);
  Paths written;
  run_watched(arguments.threads(),
              [&](Job& job) { written = write_export(*format, subject, path, catalog, job); });
  print_paths(written, arguments);
  return exit_done;
}

int run_report(const Subject& subject, const Arguments& arguments) {
  arguments.forbid({"--format"}, "report");
  if (!arguments.has("--output")) throw InputError("report needs a file to write: -o FILE.html");
  const std::optional<fs::path> path = output_of(arguments);
  Paths written;
  run_watched(arguments.threads(), [&](Job& job) {
    written = write_text(path, [&](const TextSink& sink) {
      sink(report_page(subject.goal, subject.rules, Catalog(arguments.catalog()), job));
    });
  });
  print_paths(written, arguments);
  return exit_done;
}

}  // namespace tilebase::cli

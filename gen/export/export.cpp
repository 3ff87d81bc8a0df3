#include "gen/export/export.hpp"

#include <cassert>

#include "gen/analysis/limits.hpp"
#include "gen/export/js_module.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

std::string_view declarations() { return web_file("declarations.d.ts"); }

// Beside the module, where TypeScript looks. The user did not name this file, so it replaces only
// the declarations that an earlier export wrote.
fs::path declarations_path(fs::path module) {
  module.replace_extension(module.extension() == ".mjs" ? ".d.mts" : ".d.ts");
  const std::string_view ours = declarations();
  std::error_code absent;
  if (!fs::exists(module, absent) || start_of_file(module, ours.size() + 1) == ours) return module;
  throw InputError({"the module's types would replace " + module.string() +
                        ", which is not as tilebase wrote it",
                    "move it, or give the module another name"});
}

}  // namespace

Export::Export(const Board& goal, Rules rules, ExportFormat format, Catalog catalog)
    : goal_(goal), rules_(rules), format_(format), catalog_(std::move(catalog)) {
  const std::string excuse = js_module_excuse("the js module", goal.shape(), rules);
  if (format == ExportFormat::js && !excuse.empty()) {
    throw InputError({excuse, "", give(Setting::format, "csv", "or npy"), Code::past_limit});
  }
  visiting_limit.require("export", goal.shape());
}

void Export::write(const TextSink& sink, Job& job) const {
  assert(format_ != ExportFormat::npy);
  if (format_ == ExportFormat::boards) return export_boards({goal_, rules_}, sink, job);
  const Census census(goal_, rules_, catalog_, job);
  format_ == ExportFormat::csv ? export_csv(census, sink, job) : sink(js_module(census, job));
}

Paths Export::save(const fs::path& path, Job& job) const {
  if (format_ == ExportFormat::npy) return export_npy({goal_, rules_, catalog_, job}, path, job);
  Paths paths{path};
  if (format_ == ExportFormat::js) paths.push_back(declarations_path(path));
  save_text(path, [&](const TextSink& sink) { write(sink, job); });
  if (paths.size() > 1) save_text(paths[1], [](const TextSink& sink) { sink(declarations()); });
  return paths;
}

}  // namespace tilebase

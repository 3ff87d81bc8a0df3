#include "tilebase/gen/generate.hpp"

namespace tilebase {
namespace {

GenerateOptions as_generate_options(const TableSpec& spec) {
  GenerateOptions options{.rules = spec.rules, .layout = spec.encoding, .kind = spec.kind};
  if (!spec.partition.empty()) options.patterns = spec.partition;
  return options;
}

}  // namespace

std::vector<TablePlan> plan(const TableSpec& spec, Split split) {
  return plan(spec.goal, as_generate_options(spec), split);
}

std::vector<Generated> generate(const TableSpec& spec, const Destination& destination, Job& job,
                                const std::function<void(const Generated&)>& on_done) {
  std::vector<Generated> made;
  GenerateOptions options = as_generate_options(spec);
  options.folder = destination.folder;
  options.path = destination.path;
  options.resumable = destination.resumable;
  options.job = job.options();
  options.on_done = [&](const Generated& table) {
    made.push_back(table);
    if (on_done) on_done(table);
  };
  generate(spec.goal, options);
  return made;
}

}  // namespace tilebase

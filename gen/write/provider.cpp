// Tables for a search that has earned them.
#include "gen/plan/plan.hpp"
#include "lookup/table/missing.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase {
namespace {

// The quickest to make: a compact table takes a tenth of the time of a full one.
GenerateOptions options_for(const TableRequest& request) {
  const bool patterns = request.patterns || is_best_with_patterns(request.goal, request.rules);
  GenerateOptions options{.rules = request.rules,
                          .layout = Encoding::compact,
                          .folder = request.folder,
                          .job = {.threads = request.threads, .deadline = request.deadline},
                          .kind = patterns ? TableKind::patterns : TableKind::whole};
  options.patterns = request.patterns;
  return options;
}

double disk_of(const std::vector<TablePlan>& tables) {
  double bytes = 0;
  for (const TablePlan& table : tables) bytes += table.needed.disk;
  return bytes;
}

std::vector<double> memory_for_request(const TableRequest& request) {
  std::vector<double> bytes;
  for (const TablePlan& table : plan(request.goal, options_for(request)))
    bytes.push_back(table.needed.memory);
  return bytes;
}

void provide(const TableRequest& request, const JobOptions& watcher) {
  GenerateOptions options = options_for(request);
  const std::vector<TablePlan> tables = plan(request.goal, options);
  if (watcher.on_note) {
    watcher.on_note("making " + counted(tables.size(), "table") + " for " +
                    to_string(request.goal.shape()) + " (" + in_units(disk_of(tables)) +
                    "), to keep in " + request.folder.string());
  }
  // A search has not earned the time of a sweep on disk.
  require_room(tables, resources_available({}));
  options.job.stop = watcher.stop;
  options.job.on_progress = [&](Progress progress) {
    progress.fraction = progress.overall;
    if (watcher.on_progress) watcher.on_progress(progress);
  };
  generate(request.goal, options);
}

}  // namespace

TableProvider generating_provider(JobOptions job) {
  const auto make = [watcher = std::move(job)](const TableRequest& request) {
    const auto fail = [&](const Message& why) {
      if (watcher.on_note) watcher.on_note("no table was made: " + to_string(why, watcher.wording));
      throw SystemError(why);
    };
    try {
      provide(request, watcher);
    } catch (const SystemError& error) {
      fail(error.message());
    } catch (const std::bad_alloc&) {
      fail({.cause = "out of memory", .code = Code::no_room});
    }
  };
  return {make, memory_for_request};
}

}  // namespace tilebase

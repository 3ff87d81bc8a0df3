// Tables for a search that has earned them.
#include "lookup/table/missing.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase {
namespace {

// The quickest to make: a compact table takes a tenth of the time of a full one.
TableSpec spec_for(const TableRequest& request) {
  TableSpec spec{request.goal, request.rules, TableKind::whole, Encoding::compact};
  if (is_best_with_patterns(request.goal, request.rules)) spec.kind = TableKind::patterns;
  return spec;
}

void provide(const TableRequest& request, const JobOptions& watcher) {
  const TableSpec spec = spec_for(request);
  const std::vector<TablePlan> tables = plan(spec);
  double total = 0;  // bytes, which the work is in proportion to
  for (const TablePlan& table : tables) total += table.needed.disk;
  if (watcher.on_note) {
    watcher.on_note("making " + counted(tables.size(), "table") + " for " +
                    to_string(request.goal.shape()) + " (" + in_units(total) + "), to keep in " +
                    request.folder.string());
  }
  std::size_t made = 0;
  double done = 0;
  const auto report = [&](Progress progress) {
    constexpr double sweep_share = 0.8;
    const double share = progress.phase == "sweep"
                             ? sweep_share * progress.fraction
                             : sweep_share + (1 - sweep_share) * progress.fraction;
    progress.fraction = (done + share * tables[made].needed.disk) / total;
    if (watcher.on_progress) watcher.on_progress(progress);
  };
  Job job({.threads = request.threads,
           .on_progress = report,
           .stop = watcher.stop,
           .deadline = request.deadline});
  generate(spec, {request.folder}, job,
           [&](const Generated&) { done += tables[made++].needed.disk; });
}

}  // namespace

TableProvider generating_provider(JobOptions job) {
  return [watcher = std::move(job)](const TableRequest& request) {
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
}

}  // namespace tilebase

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

double disk_of(const std::vector<TablePlan>& tables) {
  double bytes = 0;
  for (const TablePlan& table : tables) bytes += table.needed.disk;
  return bytes;
}

std::vector<double> memory_for_request(const TableRequest& request) {
  std::vector<double> bytes;
  for (const TablePlan& table : plan(spec_for(request))) bytes.push_back(table.needed.memory);
  return bytes;
}

void provide(const TableRequest& request, const JobOptions& watcher) {
  const TableSpec spec = spec_for(request);
  if (watcher.on_note) {
    const std::vector<TablePlan> tables = plan(spec);
    watcher.on_note("making " + counted(tables.size(), "table") + " for " +
                    to_string(request.goal.shape()) + " (" + in_units(disk_of(tables)) +
                    "), to keep in " + request.folder.string());
  }
  generate_as_one(spec, {request.folder},
                  {.threads = request.threads,
                   .on_progress = watcher.on_progress,
                   .stop = watcher.stop,
                   .deadline = request.deadline});
}

}  // namespace

// The work is in proportion to the bytes.
void generate_as_one(const TableSpec& spec, const Destination& destination, JobOptions options) {
  const std::vector<TablePlan> tables = plan(spec);
  std::size_t made = 0;
  double done = 0;
  options.on_progress = [&, report = options.on_progress](Progress progress) {
    const double sweep_share = tables[made].encoding ? 0.8 : 1;
    const double share = progress.phase == "sweep"
                             ? sweep_share * progress.fraction
                             : sweep_share + (1 - sweep_share) * progress.fraction;
    const double total = disk_of(tables);
    progress.fraction = total > 0 ? (done + share * tables[made].needed.disk) / total : share;
    if (report) report(progress);
  };
  Job job(std::move(options));
  generate(spec, destination, job, [&](const Generated&) { done += tables[made++].needed.disk; });
}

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

// Runs the benchmarks, and then sets each figure beside its baselines from the same run.
#include <cstdio>
#include <map>

#include "lookup/text/numbers.hpp"
#include "tests/bench/figures.hpp"

namespace tilebase::bench {
namespace {

struct Figure {
  const char* title;
  std::string name;
  std::vector<std::string> baselines;
};

std::vector<Figure> figures() {
  return {
      {"3x3 sweep, one thread", "sweep/3x3/1", {"plain/3x3"}},
      {"3x4 sweep, two threads", "sweep/3x4/2", {"sweep/3x4/1"}},
      {"3x4 counts", "counts/3x4", {"plain/3x4", "stream/3x4"}},
      {"2x6 counts", "counts/2x6", {"plain/2x6", "stream/2x6"}},
      {"2x7 counts", "counts/2x7", {"stream/2x7"}},
      {"3x4 counts in 16 MB", "counts/3x4/16M", {"counts/3x4"}},
      {"2x7 counts in 1 GB", "counts/2x7/1G", {"counts/2x7"}},
      {"4x4 fringe counts", "counts/4x4-fringe", {}},
      {"5x5 row counts", "counts/5x5-row", {}},
      {"5x6 column counts", "counts/5x6-column", {}},
      {"3x4 compact table", "table/3x4/compact", {"plain/3x4", "stream/3x4", "write/3x4/compact"}},
      {"3x4 full table", "table/3x4/full", {"plain/3x4", "stream/3x4", "write/3x4/full"}},
      {"2x7 compact table", "table/2x7/compact", {"stream/2x7", "write/2x7/compact"}},
      {"proving 3x4, compact", "prove/3x4/compact", {"table/3x4/compact"}},
      {"proving 3x4, full", "prove/3x4/full", {"table/3x4/full"}},
      {"one 3x3 query", "query/3x3/full", {"true", "plain/3x3"}},
      {"one 3x4 query, full", "query/3x4/full", {"true"}},
      {"one 3x4 query, compact", "query/3x4/compact", {"true"}},
      {"one 2x7 query, compact", "query/2x7/compact", {"true"}},
      {"3x3 distribution", "stats/3x3/depths", {"true", "query/3x3/full"}},
      {"3x4 distribution, stored", "stats/3x4/depths", {"true"}},
      {"3x4 hardest boards", "stats/3x4/hardest", {"counts/3x4"}},
      {"3x4, 1,000 samples", "stats/3x4/sample", {"counts/3x4"}},
      {"3x4 audit", "stats/3x4/audit", {"counts/3x4"}},
      {"4x4 pattern databases", "patterns/4x4", {"counts/3x4"}},
      {"5x5 pattern databases", "patterns/5x5", {"counts/3x4"}},
      {"4x4 multi-tile tables", "patterns/4x4-multi", {"counts/3x4"}},
      {"proving 4x4 patterns", "prove/4x4-patterns", {"patterns/4x4"}},
      {"2x6 board, no table yet", "on-demand/2x6", {"table/3x4/compact"}},
      {"4x4 board, no tables yet", "on-demand/4x4", {"patterns/4x4"}},
      {"20 multi-tile 4x4", "search/4x4-multi", {}},
      {"Korf's 100", "search/korf-100", {"solve/korf-100"}},
      {"17 hardest 4x4", "search/4x4-hardest", {}},
      {"Korf-Felner 38 and 40", "search/korf-felner-38-40", {}},
      {"every 3x3 board, JSON", "batch/3x3", {"plain/3x3"}}};
}

class Summary : public benchmark::ConsoleReporter {
 public:
  Summary() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || run.real_accumulated_time == 0) continue;
      const std::string& name = run.run_name.function_name;
      milliseconds_[name] = 1000 * run.real_accumulated_time / static_cast<double>(run.iterations);
      if (run.counters.contains("peak")) peaks_[name] = run.counters.at("peak");
    }
  }

  void Finalize() override {
    std::printf(
        "\nplain: a textbook BFS; stream: the streaming bound; write: a plain write and sync\n");
    for (Figure& figure : figures()) {
      figure.baselines.push_back(figure.name + other_build);
      if (!milliseconds_.contains(figure.name)) continue;
      const double own = milliseconds_[figure.name];
      std::printf("\n%-34s %12.3f ms", figure.title, own);
      // A child's peak is never less than this program's, so a small one says nothing.
      if (peaks_[figure.name] > 30e6) std::printf(", %s", in_units(peaks_[figure.name]).c_str());
      for (const std::string& baseline : figure.baselines) {
        if (!milliseconds_.contains(baseline)) continue;
        const double other = milliseconds_[baseline];
        std::printf("\n  %-32s %12.3f ms  %8.2f times as %s", baseline.c_str(), other,
                    std::max(own, other) / std::min(own, other), other > own ? "slow" : "fast");
      }
    }
    std::printf("\n");
  }

 private:
  std::map<std::string, double> milliseconds_;
  std::map<std::string, double> peaks_;
};

}  // namespace

void add(const std::string& name, const std::function<void(benchmark::State&)>& body, int repeats) {
  auto* added = benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime();
  if (!name.starts_with("call/")) added->Unit(benchmark::kMillisecond);
  if (repeats > 0) added->Iterations(repeats);
}

}  // namespace tilebase::bench

int main(int count, char** values) try {
  benchmark::Initialize(&count, values);
  if (benchmark::ReportUnrecognizedArguments(count, values)) return 2;
  const tilebase::test::Scratch folder;
  // Programs first, while this one is small: a child starts with its parent's peak memory.
  tilebase::bench::add_process_benchmarks(folder);
  tilebase::bench::add_stats_benchmarks(folder);
  tilebase::bench::add_search_benchmarks(folder);
  tilebase::bench::add_outside_benchmarks(folder);
  tilebase::bench::add_library_benchmarks();
  tilebase::bench::Summary summary;
  benchmark::RunSpecifiedBenchmarks(&summary);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "tilebase-bench: %s\n", error.what());
  return 1;
}

// Questions about a whole puzzle.
#include <algorithm>

#include "rows.hpp"

namespace tilebase::python {
namespace {

using namespace py::literals;

template <class Items>
py::bytes bytes_of(const Items& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]};
}

// A puzzle, with the tables and the threads to use on it.
struct Subject {
  Board goal;
  Rules rules;
  Tablebase tablebase;
  int threads;

  // Runs work(options) without the GIL, and shows its progress.
  template <class Work>
  auto with_options(py::handle show, const Work& work) const {
    Meter meter(show);
    const auto report = [&](const Progress& made) {
      meter.set(std::string(made.phase), made.overall > 0 ? made.overall : made.fraction);
    };
    return interruptibly(
        [&](Stop stop) {
          return work(
              JobOptions{.threads = job_threads(threads), .on_progress = report, .stop = &stop});
        },
        &meter);
  }

  template <class Work>
  auto with_job(py::handle show, const Work& work) const {
    return with_options(show, [&](const JobOptions& options) {
      Job job(options);
      return work(job);
    });
  }

  Solver solver(const std::optional<std::string>& patterns, const Job& job) const {
    return tablebase.solver(
        goal,
        {.rules = rules, .threads = threads, .stop = job.options().stop, .patterns = patterns});
  }

  Census census() const {
    return with_job(py::none(),
                    [&](Job& job) { return Census(goal, rules, tablebase.catalog(), job); });
  }
};

std::vector<std::uint64_t> depths(const Subject& subject, py::handle show) {
  return subject.with_options(show, [&](const JobOptions& job) {
    return distribution_of(subject.goal, subject.rules, subject.tablebase.catalog(), job).counts;
  });
}

using Memory = std::optional<std::uint64_t>;
using Folder = std::optional<std::string>;

// The counts, and whether they are cut.
py::tuple first_depths(const Subject& subject, py::handle show, int max_depth, Memory memory,
                       const Folder& scratch) {
  const Distribution found = subject.with_options(show, [&](const JobOptions& job) {
    return count_to_depth(
        subject.goal, subject.rules,
        {.max_depth = max_depth, .memory = memory, .scratch = scratch.value_or(""), .job = job});
  });
  return py::make_tuple(found.counts, found.is_cut);
}

// The counts, and the deepest boards.
py::tuple swept_depths(const Subject& subject, py::handle show, Memory memory,
                       const Folder& scratch) {
  const Generated swept = subject.with_options(show, [&](const JobOptions& job) {
    Generated result;
    generate(subject.goal, {.rules = subject.rules,
                            .job = job,
                            .kind = TableKind::counts,
                            .on_done = [&](const Generated& made) { result = made; },
                            .memory = memory,
                            .scratch = scratch.value_or("")});
    return result;
  });
  py::list deepest;
  for (const Board& board : swept.deepest) deepest.append(tuple_of(board));
  return py::make_tuple(swept.header.counts, deepest);
}

// Bytes, since making a pathlib.Path would run Python code; see enter_python.
std::vector<py::bytes> make_tables(const Subject& subject, py::handle show, const Tables& tables,
                                   const std::optional<std::string>& layout,
                                   const std::optional<std::string>& patterns, Memory memory,
                                   const Folder& scratch) {
  GenerateOptions options{.rules = subject.rules,
                          .patterns = patterns,
                          .memory = memory,
                          .scratch = scratch.value_or("")};
  if (layout) options.layout = choice_of<Encoding>("layout", *layout, encoding_names);
  if (tables) options.folder = *tables;
  const auto made = subject.with_options(show, [&](const JobOptions& job) {
    options.job = job;
    return generate(subject.goal, options);
  });
  std::vector<py::bytes> files;
  files.reserve(made.size());
  for (const std::filesystem::path& file : made) files.emplace_back(file.native());
  return files;
}

py::dict estimate(const Subject& subject, py::handle show, std::uint64_t count, std::uint64_t seed,
                  std::optional<double> limit) {
  const EstimateOptions options{count, seed, limit.value_or(default_drawing_limit)};
  const Estimate found = subject.with_job(show, [&](Job& job) {
    return estimate_distribution(subject.goal, subject.rules, subject.tablebase, options, job);
  });
  const auto pair_of = [](Interval interval) {
    return py::make_tuple(interval.low, interval.high);
  };
  py::list intervals;
  for (int depth = 0; depth <= found.drawn.max_depth(); ++depth)
    intervals.append(pair_of(found.share_interval(depth)));
  return py::dict("mean"_a = found.drawn.mean(), "mean_interval"_a = pair_of(found.mean_interval()),
                  "deviation"_a = found.drawn.deviation(), "states"_a = found.states,
                  "counts"_a = found.drawn.counts, "share_intervals"_a = intervals);
}

// The boards' items, in two bytes each, and their distances, in four.
py::tuple draw(const Subject& subject, py::handle show, int least, std::optional<int> most,
               std::vector<int> listed, std::uint64_t count, std::uint64_t seed, bool per_depth,
               bool one_path, bool allow_fewer, bool fill, bool along_paths, bool with_distances,
               std::optional<double> limit) {
  const SampleOptions options{.min_depth = least,
                              .max_depth = most,
                              .count = count,
                              .seed = seed,
                              .per_depth = per_depth,
                              .one_path = one_path,
                              .allow_fewer = allow_fewer,
                              .with_distances = with_distances,
                              .time_limit = limit.value_or(default_drawing_limit),
                              .fill = fill,
                              .depths = std::move(listed),
                              .along_paths = along_paths};
  std::vector<std::int16_t> items;
  const std::vector<std::int32_t> distances = subject.with_job(show, [&](Job& job) {
    std::vector<std::int32_t> found;
    for (const auto& [board, distance] :
         sample(subject.goal, subject.rules, subject.tablebase, options, job)) {
      for (const Tile tile : board.tiles())
        items.push_back(static_cast<std::int16_t>(item_of(tile)));
      found.push_back(distance == unknown_distance ? out_of_reach_mark : distance);
    }
    return found;
  });
  return py::make_tuple(bytes_of(items), bytes_of(distances));
}

py::dict dict_of(const AuditFigures& figures) {
  return py::dict("states"_a = figures.states, "exact"_a = figures.exact,
                  "overestimated"_a = figures.overestimated, "edges"_a = figures.edges,
                  "inconsistent"_a = figures.inconsistent, "mean_value"_a = figures.mean_value,
                  "mean_error"_a = figures.mean_error,
                  "mean_absolute_error"_a = figures.mean_absolute_error);
}

py::tuple findings_of(const Audit& result) {
  py::list by_depth;
  py::list ranges;
  py::list overestimates;
  py::list inconsistencies;
  for (const AuditFigures& figures : result.by_depth) {
    by_depth.append(dict_of(figures));
    ranges.append(py::make_tuple(figures.min_value, figures.max_value));
  }
  for (const Overestimate& fault : result.overestimates) {
    overestimates.append(py::make_tuple(tuple_of(fault.board), fault.distance, fault.value));
  }
  for (const Inconsistency& fault : result.inconsistencies) {
    inconsistencies.append(py::make_tuple(tuple_of(fault.board), fault.distance, fault.value,
                                          name_of(fault.move), fault.next_value));
  }
  return py::make_tuple(dict_of(result.overall), by_depth, overestimates, inconsistencies, ranges);
}

py::tuple audit_built_in(const Subject& subject, const std::string& name,
                         const std::optional<std::string>& patterns) {
  const Heuristic heuristic = heuristic_named(name, patterns);
  return findings_of(subject.with_job(py::none(), [&](Job& job) {
    const Catalog& catalog = subject.tablebase.catalog();
    if (!patterns) return audit(subject.goal, subject.rules, catalog, heuristic, job);
    const Census census(subject.goal, subject.rules, catalog, job);
    return audit(census, subject.solver(patterns, job), heuristic, job);
  }));
}

// The function runs on the caller's thread, where its thread-local state is. It takes the bytes of
// some boards, and returns those of their values.
py::tuple audit_function(const Subject& subject, const py::function& heuristic,
                         std::size_t at_once) {
  const auto ask = [&](ByteView tiles, std::span<double> values) {
    std::string(py::bytes(call(heuristic, bytes_of(tiles))))
        .copy(reinterpret_cast<char*>(values.data()), values.size_bytes());
  };
  const Census census = subject.census();
  Job here({1});
  const std::vector<double> values = values_of(census.numbering(), ask, here, at_once);
  return findings_of(
      subject.with_job(py::none(), [&](Job& job) { return audit(census, values, job); }));
}

std::vector<PatternDatabase> databases_of(const Subject& subject,
                                          const std::optional<std::string>& patterns) {
  return subject.with_job(
      py::none(), [&](Job& job) { return pattern_databases(subject.solver(patterns, job)); });
}

void fill_entries(const Subject& subject, py::handle show, const PatternDatabase& database,
                  const py::buffer& out) {
  const py::buffer_info array = out.request(true);
  auto next = items_of<std::uint8_t>(array, database.zones() * database.orders()).begin();
  subject.with_job(show, [&](Job& job) {
    database.scan(job, [&](ByteView some) { next = std::copy(some.begin(), some.end(), next); });
    return next;
  });
}

}  // namespace

void bind_space(py::module_& module) {
  module.def("plot", [](const std::vector<std::uint64_t>& counts, bool are_drawn, bool is_cut) {
    return are_drawn ? to_svg(Estimate{{counts}}) : to_svg(Distribution{counts, is_cut});
  });
  module.def("parse_size", parse_size);
  using Database = PatternDatabase;
  py::class_<Database>(module, "PatternDatabase")
      .def_property_readonly("tiles", &Database::tiles)
      .def_property_readonly("cells", &Database::cells)
      .def_property_readonly("counts", [](const Database& one) { return one.histogram().counts; })
      .def_property_readonly(
          "shape", [](const Database& one) { return std::pair(one.zones(), one.orders()); })
      .def("rows", [](const Database& one) { return bytes_of(one.rows()); });
  py::class_<Subject>(module, "Subject")
      .def(py::init([](const Target& target, const Tablebase& tablebase, int threads) {
        return Subject{target.goal, target.rules, tablebase, threads};
      }))
      .def_property_readonly("shape", [](const Subject& one) { return size_of(one.goal.shape()); })
      .def("depths", depths)
      .def("first_depths", first_depths)
      .def("swept_depths", swept_depths)
      .def("estimate", estimate)
      .def("generate", make_tables)
      .def("sample", draw)
      .def("pattern_databases", databases_of)
      .def("fill_entries", fill_entries)
      .def("audit_built_in", audit_built_in)
      .def("audit_function", audit_function);
}

}  // namespace tilebase::python

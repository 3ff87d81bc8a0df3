// Questions about a whole puzzle.
#include "binding.hpp"

namespace tilebase::python {
namespace {

using namespace py::literals;

// A puzzle, with the tables and the threads to use on it.
struct Subject {
  Board goal;
  Rules rules;
  Tablebase tablebase;
  int threads;

  JobOptions job_options(Stop stop) const {
    return {.threads = job_threads(threads), .stop = &stop};
  }

  template <class Work>
  auto with_job(const Work& work) const {
    return interruptibly([&](Stop stop) {
      Job job(job_options(stop));
      return work(job);
    });
  }

  Census census() const {
    return with_job([&](Job& job) { return Census(goal, rules, tablebase.catalog(), job); });
  }
};

std::vector<std::uint64_t> depths(const Subject& subject) {
  return interruptibly([&](Stop stop) {
    return distribution_of(subject.goal, subject.rules, subject.tablebase.catalog(),
                           subject.job_options(stop))
        .counts;
  });
}

using Memory = std::optional<std::uint64_t>;
using Folder = std::optional<std::string>;

// The counts, and whether they are cut.
py::tuple first_depths(const Subject& subject, int max_depth, Memory memory,
                       const Folder& scratch) {
  const Distribution found = interruptibly([&](Stop stop) {
    return count_to_depth(subject.goal, subject.rules,
                          {.max_depth = max_depth,
                           .memory = memory,
                           .scratch = scratch.value_or(""),
                           .job = subject.job_options(stop)});
  });
  return py::make_tuple(found.counts, found.is_cut);
}

// The counts, and the deepest boards.
py::tuple swept_depths(const Subject& subject, Memory memory, const Folder& scratch) {
  const Generated swept = interruptibly([&](Stop stop) {
    Generated result;
    generate(subject.goal, {.rules = subject.rules,
                            .job = subject.job_options(stop),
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
std::vector<py::bytes> make_tables(const Subject& subject, const Tables& tables,
                                   const std::optional<std::string>& layout,
                                   const std::optional<std::string>& patterns, Memory memory,
                                   const Folder& scratch) {
  GenerateOptions options{.rules = subject.rules,
                          .patterns = patterns,
                          .memory = memory,
                          .scratch = scratch.value_or("")};
  if (layout) options.layout = choice_of<Encoding>("layout", *layout, encoding_names);
  if (tables) options.folder = *tables;
  const auto made = interruptibly([&](Stop stop) {
    options.job = subject.job_options(stop);
    return generate(subject.goal, options);
  });
  std::vector<py::bytes> files;
  files.reserve(made.size());
  for (const std::filesystem::path& file : made) files.emplace_back(file.native());
  return files;
}

py::dict estimate(const Subject& subject, std::uint64_t count, std::uint64_t seed,
                  std::optional<double> limit) {
  const EstimateOptions options{count, seed, limit.value_or(default_drawing_limit)};
  const Estimate found = subject.with_job([&](Job& job) {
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

// Board after board, two bytes a tile.
py::bytes draw(const Subject& subject, int least, std::optional<int> most, std::uint64_t count,
               std::uint64_t seed, bool per_depth, bool one_path, bool allow_fewer, bool fill,
               std::optional<double> limit) {
  const SampleOptions options{least,       most,      count,
                              seed,        per_depth, one_path,
                              allow_fewer, false,     limit.value_or(default_drawing_limit),
                              fill};
  return subject.with_job([&](Job& job) {
    std::string bytes;
    for (const RatedBoard& drawn :
         sample(subject.goal, subject.rules, subject.tablebase, options, job)) {
      const std::span<const Tile> tiles = drawn.board.tiles();
      bytes.append(reinterpret_cast<const char*>(tiles.data()), tiles.size_bytes());
    }
    return bytes;
  });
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

py::tuple audit_built_in(const Subject& subject, const std::string& name) {
  const Heuristic heuristic = heuristic_named(name);
  return findings_of(subject.with_job([&](Job& job) {
    return audit(subject.goal, subject.rules, subject.tablebase.catalog(), heuristic, job);
  }));
}

// The function runs on the caller's thread, where its thread-local state is. It takes the bytes of
// some boards, and returns those of their values.
py::tuple audit_function(const Subject& subject, const py::function& heuristic,
                         std::size_t at_once) {
  const auto ask = [&](ByteView tiles, std::span<double> values) {
    const py::bytes boards(reinterpret_cast<const char*>(tiles.data()), tiles.size());
    PyObject* const result = enter_python(PyObject_CallOneArg, heuristic.ptr(), boards.ptr());
    if (result == nullptr) throw py::error_already_set();
    std::string(py::reinterpret_steal<py::bytes>(result))
        .copy(reinterpret_cast<char*>(values.data()), values.size_bytes());
  };
  const Census census = subject.census();
  Job here({1});
  const std::vector<double> values = values_of(census.numbering(), ask, here, at_once);
  return findings_of(subject.with_job([&](Job& job) { return audit(census, values, job); }));
}

}  // namespace

void bind_space(py::module_& module) {
  module.def("plot", [](const std::vector<std::uint64_t>& counts, bool are_drawn, bool is_cut) {
    return are_drawn ? to_svg(Estimate{{counts}}) : to_svg(Distribution{counts, is_cut});
  });
  module.def("parse_size", parse_size);
  py::class_<Subject>(module, "Subject")
      .def(py::init([](const Target& target, const Tablebase& tablebase, int threads) {
        return Subject{target.goal, target.rules, tablebase, threads};
      }))
      .def("depths", depths)
      .def("first_depths", first_depths)
      .def("swept_depths", swept_depths)
      .def("estimate", estimate)
      .def("generate", make_tables)
      .def("sample", draw)
      .def("audit_built_in", audit_built_in)
      .def("audit_function", audit_function);
}

}  // namespace tilebase::python

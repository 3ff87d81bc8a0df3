// Questions about a whole puzzle.
#include "binding.hpp"

namespace tilebase::python {
namespace {

using namespace py::literals;

// A puzzle, with the tables and the threads to use on it.
struct Subject {
  Board goal;
  Rules rules;
  Tables tables;
  int threads;

  template <class Work>
  auto with_job(const Work& work) const {
    return interruptibly([&](Stop stop) {
      Job job({.threads = threads, .stop = &stop});
      return work(job);
    });
  }

  Catalog catalog() const { return Catalog(catalog_options(tables)); }

  Census census() const {
    return with_job([&](Job& job) { return Census(goal, rules, catalog(), job); });
  }
};

std::vector<std::uint64_t> depths(const Subject& subject) {
  return subject.with_job([&](Job& job) {
    return distribution_of(subject.goal, subject.rules, subject.catalog(), job).counts;
  });
}

// Bytes, since making a pathlib.Path would run Python code; see enter_python.
std::vector<py::bytes> make_tables(const Subject& subject, const std::optional<std::string>& layout,
                                   const std::optional<std::string>& patterns) {
  TableSpec spec{.goal = subject.goal, .rules = subject.rules, .partition = patterns.value_or("")};
  if (patterns) spec.kind = TableKind::patterns;
  if (layout) spec.encoding = choice_of<Encoding>("layout", *layout, encoding_names);
  const Destination destination{subject.tables.value_or(default_table_folder().native())};
  const auto made = subject.with_job([&](Job& job) { return generate(spec, destination, job); });
  std::vector<py::bytes> files;
  files.reserve(made.size());
  for (const Generated& table : made) files.emplace_back(table.path.native());
  return files;
}

py::list draw(const Subject& subject, int least, std::optional<int> most, std::uint64_t count,
              std::uint64_t seed, bool per_depth, bool one_path, bool allow_fewer) {
  const SampleOptions options{least, most, count, seed, per_depth, one_path, allow_fewer};
  const Census census = subject.census();
  py::list boards;
  for (const RatedBoard& drawn :
       subject.with_job([&](Job& job) { return sample(census, options, job); })) {
    boards.append(tuple_of(drawn.board));
  }
  return boards;
}

py::dict dict_of(const AuditFigures& figures) {
  return py::dict("states"_a = figures.states, "exact"_a = figures.exact,
                  "overestimated"_a = figures.overestimated, "edges"_a = figures.edges,
                  "inconsistent"_a = figures.inconsistent, "mean_value"_a = figures.mean_value,
                  "mean_error"_a = figures.mean_error,
                  "mean_absolute_error"_a = figures.mean_absolute_error);
}

py::tuple tuple_of(const Audit& result) {
  py::list by_depth;
  py::list overestimates;
  py::list inconsistencies;
  for (const AuditFigures& figures : result.by_depth) by_depth.append(dict_of(figures));
  for (const Overestimate& fault : result.overestimates) {
    overestimates.append(
        py::make_tuple(python::tuple_of(fault.board), fault.distance, fault.value));
  }
  for (const Inconsistency& fault : result.inconsistencies) {
    inconsistencies.append(py::make_tuple(python::tuple_of(fault.board), fault.distance,
                                          fault.value, name_of(fault.move), fault.next_value));
  }
  return py::make_tuple(dict_of(result.overall), by_depth, overestimates, inconsistencies);
}

py::tuple audit_built_in(const Subject& subject, const std::string& name) {
  const auto heuristic = choice_of<BuiltInHeuristic>("heuristic", name, built_in_heuristic_names);
  const Census census = subject.census();
  return tuple_of(subject.with_job([&](Job& job) { return audit(census, heuristic, job); }));
}

// The function runs on the caller's thread, where its thread-local state is. It takes the bytes of
// some boards, and returns those of their values.
py::tuple audit_function(const Subject& subject, const py::function& heuristic) {
  const auto ask = [&](ByteView tiles, std::span<double> values) {
    const py::bytes boards(reinterpret_cast<const char*>(tiles.data()), tiles.size());
    PyObject* const result = enter_python(PyObject_CallOneArg, heuristic.ptr(), boards.ptr());
    if (result == nullptr) throw py::error_already_set();
    std::string(py::reinterpret_steal<py::bytes>(result))
        .copy(reinterpret_cast<char*>(values.data()), values.size_bytes());
  };
  const Census census = subject.census();
  Job here({1});
  const std::vector<double> values = values_of(census.numbering(), ask, here);
  return tuple_of(subject.with_job([&](Job& job) { return audit(census, values, job); }));
}

}  // namespace

void bind_space(py::module_& module) {
  py::class_<Subject>(module, "Subject")
      .def(py::init(
          [](const Board& goal, const std::string& rules, const Tables& tables, int threads) {
            return Subject{goal, choice_of<Rules>("rules", rules, rules_names), tables, threads};
          }))
      .def("depths", depths)
      .def("generate", make_tables)
      .def("sample", draw)
      .def("audit_built_in", audit_built_in)
      .def("audit_function", audit_function);
}

}  // namespace tilebase::python

// The textbook searches.
#include "lookup.hpp"

namespace tilebase::python {
namespace {

using namespace py::literals;

// The keywords of one search.
struct SearchPlan {
  bool has_patterns() const { return options.heuristic == Heuristic::patterns; }

  SearchOptions options;
  bool has_tree;
  bool has_trace;
};

Method method_named(const std::string& name) {
  return choice_of<Method>("method", name, method_names);
}

SearchPlan plan_of(const std::string& method, const Name& heuristic, const Name& goal_test,
                   const Name& tie_break, std::optional<std::uint64_t> node_limit,
                   std::optional<double> weight, bool has_tree, bool has_trace) {
  SearchOptions options{.method = method_named(method),
                        .heuristic = heuristic ? heuristic_named(*heuristic) : classroom_heuristic,
                        .node_limit = node_limit.value_or(default_node_limit),
                        .weight = weight.value_or(1)};
  if (goal_test) options.goal_test = choice_of<GoalTest>("goal_test", *goal_test, goal_test_names);
  if (tie_break) options.tie_break = choice_of<TieBreak>("tie_break", *tie_break, tie_break_names);
  return {options, has_tree, has_trace};
}

struct TracedNode {
  std::uint64_t number;
  std::uint64_t parent;
  std::string move;
  Board board;
  int g;
  double h;
  double f;
  std::uint64_t expansion;
};

struct Searched {
  SearchResult result{};
  Name tree{};
  std::vector<TracedNode> trace{};
};

Searched run_search(const Lookup& lookup, const Board& start, SearchPlan plan,
                    const std::atomic<bool>* stop) {
  SearchOptions& options = plan.options;
  options.rules = lookup.options.rules;
  options.order = lookup.options.order;
  SolverOptions for_solver = lookup.options;
  for_solver.stop = stop;
  std::optional<Solver> solver;
  if (plan.has_patterns())
    options.patterns_from = &solver.emplace(lookup.tablebase.solver(lookup.goal, for_solver));
  const auto renew = [&] { options.deadline = Deadline(for_solver.time_limit.value_or(0), stop); };
  Searched done;
  if (plan.has_tree) {
    renew();
    done.tree = search_tree(start, lookup.goal, options, lookup.notation, &done.result);
    if (!plan.has_trace) return done;
  }
  if (plan.has_trace) {
    options.trace = [&](const TracedState& state) {
      done.trace.push_back({state.number, state.parent,
                            state.name_of_move(options.rules, lookup.notation), state.board,
                            state.depth, state.exact_estimate, state.cost, state.expansion});
    };
  }
  renew();
  done.result = search(start, lookup.goal, options);
  return done;
}

py::dict search_fields(const Lookup& lookup, const Board& start, Method method,
                       const Searched& done) {
  constexpr std::array limits{"node_limit", "memory", "time_limit"};
  const SearchResult& result = done.result;
  std::optional<py::dict> solution;
  int bound = result.lower_bound;
  if (result.path && !result.optimal) {
    bound = std::max(bound, lookup.ask([&](const Solver& one) { return one.lower_bound(start); }));
  }
  if (result.path) solution = fields_of(lookup, start, lookup.goal, {*result.path, bound});
  py::list trace;
  for (const TracedNode& node : done.trace) {
    const auto counted = [](std::uint64_t place) {
      return place == 0 ? std::nullopt : std::optional(place);
    };
    trace.append(py::make_tuple(node.number, counted(node.parent), node.move, tuple_of(node.board),
                                node.g, node.h, node.f, counted(node.expansion)));
  }
  return py::dict(
      "solution"_a = solution, "solvable"_a = result.solvable, "method"_a = name_of(method),
      "stats"_a = fields_of(result), "lower_bound"_a = result.lower_bound,
      "guarantee"_a = result.guarantee, "peak_frontier"_a = result.peak_frontier,
      "branching_factor"_a = result.branching_factor, "tree"_a = done.tree, "trace"_a = trace,
      "stopped_by"_a =
          result.stopped_by ? Name(limits[static_cast<int>(*result.stopped_by)]) : Name());
}

py::dict search_built_in(const Lookup& lookup, const Board& start, const SearchPlan& plan) {
  const Searched done =
      interruptibly([&](Stop stop) { return run_search(lookup, start, plan, &stop); });
  return search_fields(lookup, start, plan.options.method, done);
}

// It runs on the caller's thread, where the function's thread-local state is. The function takes a
// tuple, and returns a plain float.
py::dict search_own(const Lookup& lookup, const Board& start, SearchPlan plan,
                    const py::function& heuristic) {
  plan.options.own_heuristic = [&](const Board& board) {
    return call(heuristic, tuple_of(board)).cast<double>();
  };
  const Searched done = run_search(lookup, start, plan, nullptr);
  return search_fields(lookup, start, plan.options.method, done);
}

std::vector<std::string_view> all_heuristics(const Lookup& lookup) {
  std::vector<std::string_view> names;
  for (const Heuristic one : heuristics_of(lookup.goal, lookup.options.rules))
    names.push_back(name_of(one));
  return names;
}

}  // namespace

void bind_searches(py::class_<Lookup>& lookup) {
  py::class_<SearchPlan>(lookup, "Plan")
      .def(py::init(&plan_of))
      .def_property_readonly("has_patterns", &SearchPlan::has_patterns);
  lookup.def("search", search_built_in)
      .def("search_own", search_own)
      .def("all_heuristics", all_heuristics)
      .def_static("is_informed",
                  [](const std::string& name) { return is_informed(method_named(name)); });
  lookup.attr("all_methods") = std::vector(method_names.begin(), method_names.begin() + 4);
}

}  // namespace tilebase::python

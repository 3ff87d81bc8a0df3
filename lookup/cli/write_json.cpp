// Results as JSON, one object a line.
#include "lookup/cli/writer.hpp"
#include "lookup/text/json.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

// The number, or "?".
auto tile_value(Tile tile) {
  return [tile](Json& json) { tile == any_tile ? json.value("?") : json.value(tile); };
}

std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void add_question(const Question& question, Json& json) {
  json.field("shape", question.start().shape()).field("start", question.start());
  if (question.solver != nullptr) json.field("goal", AsGoal{question.solver->goal()});
  if (question.rules() != Rules::single) json.field("rules", question.rules());
}

std::string_view name_of_convention(Convention convention) {
  return convention_names[static_cast<int>(convention)];
}

void add_moves(const Question& question, const Path& path, Json& json) {
  const auto moves = [&](Json& to) {
    to.plain_string([&](std::string& out) { question.append_moves(path, out); });
  };
  json.field("moves", moves).field("notation", name_of_convention(question.notation().convention));
}

void add_solution(const Question& question, const Answer& answer, Json& json) {
  json.field("solvable", answer.solvable).field("distance", answer.distance);
  if (!answer.solution) {
    json.field("moves", nullptr);
    if (!answer.solvable && question.start().has_walls())
      json.field("reason",
                 why_unsolvable(question.start(), question.solver->goal(), question.rules()));
    return;
  }
  const Solution& solution = *answer.solution;
  json.field("optimal", answer.distance.has_value());
  if (!answer.distance) {
    json.field("length", solution.length()).field("lower_bound", solution.lower_bound);
  } else if (solution.may_be_out_of_order) {
    json.field("first_in_order", false);
  }
  add_moves(question, solution.path, json);
}

void add_stats(const SearchStats& stats, std::optional<int> lower_bound, Json& json) {
  json.key("stats").open().field("expanded", stats.expanded).field("generated", stats.generated);
  json.key("seconds")
      .raw(with_decimals(stats.seconds, 6))
      .field("estimate", stats.heuristic.empty() ? std::nullopt : std::optional(stats.estimate))
      .field("heuristic", unless_empty(stats.heuristic));
  json.key("iterations").open_list();
  for (const Iteration& round : stats.iterations)
    json.open()
        .field("bound", round.bound)
        .field("expanded", round.expanded)
        .field("generated", round.generated)
        .close();
  json.close_list().field("lower_bound", lower_bound).close();
}

void add_run(const Question& question, const MethodRun& run, Json& json) {
  const Options& options = question.options();
  const SearchResult& result = run.result;
  json.field("method", run.method)
      .field("heuristic", is_informed(run.method) ? std::optional(run.heuristic) : std::nullopt)
      .field("expanded", result.expanded)
      .field("generated", result.generated);
  if (options.stats || options.approach == Approach::comparison)
    json.field("peak_frontier", result.peak_frontier)
        .field("branching_factor", result.branching_factor);
  if (options.weight && takes_weight(run.method))
    json.field("weight", options.weight).field("guarantee", result.guarantee);
  if (result.stopped_by) json.field("lower_bound", result.lower_bound);
  if (options.trace) json.field("chain", result.chain);
  if (options.stats)
    add_stats(result, result.solvable ? std::optional(result.lower_bound) : std::nullopt, json);
}

void add_comparison(const Question& question, const Answer& answer, Json& json) {
  json.key("methods").open_list();
  for (const MethodRun& run : answer.runs) {
    const std::optional<Path>& path = run.result.path;
    const bool is_optimal = path && run.result.optimal;
    add_run(question, run, json.open());
    json.field("distance", is_optimal ? std::optional(path->size()) : std::nullopt);
    if (path && !is_optimal) json.field("length", path->size());
    json.field("moves", path ? std::optional(question.moves(*path)) : std::nullopt).close();
  }
  json.close_list();
}

void add_alternatives(const Question& question, Answer& answer, Json& json, std::string& out) {
  if (question.options().within) json.field("within", question.options().within);
  if (answer.paths) json.field("paths", answer.paths);
  if (answer.hints) {
    json.key("hints").open_list();
    for (const Hint& hint : *answer.hints) {
      json.open()
          .field("move", question.moves({&hint.move, 1}))
          .field("tile", tile_value(question.start().tile_moved_by(hint.move)))
          .field("distance", hint.distance)
          .close();
    }
    json.close_list();
  }
  if (answer.lists_paths) {
    json.key("all").open_list();
    list_paths(question, answer, [&](const Path& path) {
      json.value(question.moves(path));
      question.print_if_due(out);
    });
    json.close_list();
  }
  if (answer.is_cut_short) json.field("incomplete", true);
}

void add_answer(const Question& question, Answer& answer, Json& json, std::string& out) {
  const Approach approach = question.options().approach;
  add_question(question, json);
  add_solution(question, answer, json);
  if (approach == Approach::search) add_run(question, answer.runs.front(), json);
  if (approach == Approach::comparison) add_comparison(question, answer, json);
  if (approach == Approach::rotation) json.field("method", "rotate");
  if (approach == Approach::solver && answer.rank) json.field("rank", *answer.rank);
  if (question.options().stats && answer.runs.empty()) {
    const std::optional<Solution>& solution = answer.solution;
    add_stats(solution ? solution->stats : SearchStats{},
              solution ? std::optional(solution->lower_bound) : std::nullopt, json);
  }
  add_alternatives(question, answer, json, out);
}

void add_improved(const Question& question, const Improved& improved, Json& json) {
  const Improvement& best = improved.best;
  add_question(question, json);
  add_moves(question, best.path, json);
  json.field("length", best.length()).field("given_length", improved.given.size());
  json.field("optimal", best.is_optimal()).field("lower_bound", best.lower_bound);
  json.key("replaced").open_list();
  for_each_replacement(question, improved,
                       [&](const Replacement& stretch, const std::string& moves) {
                         json.open().field("first", stretch.first).field("last", stretch.last);
                         json.field("length", stretch.moves.size()).field("moves", moves).close();
                       });
  json.close_list();
  if (question.options().stats) add_stats(best.stats, best.lower_bound, json);
}

void add_failure(const Question& question, const Failure& failure, Json& json) {
  if (failure.graded || failure.run) add_question(question, json);
  if (question.options().command == Command::check) json.field("verdict", Verdict::error);
  json.field("error", failure.message);
  if (failure.graded) json.field("explanation", failure.message).field("graded", failure.graded);
  if (!failure.run) return;
  add_solution(question, {.solvable = true}, json);
  add_run(question, *failure.run, json);
}

void add_marks(const Question& question, const Marks& marks, Json& json, std::string& out) {
  const Grade& grade = marks.grade;
  add_question(question, json);
  json.field("verdict", grade.verdict)
      .field("solvable", grade.solvable)
      .field("distance", grade.distance)
      .field("length", grade.length)
      .field("excess", grade.excess())
      .field("step", grade.step)
      .field("better", unless_empty(grade.better))
      .field("other_convention", grade.solves_in_other_convention)
      .field("explanation", grade.explanation)
      .field("graded", grade.graded)
      .field("convention",
             grade.convention ? std::optional(name_of_convention(*grade.convention)) : std::nullopt)
      .field("shorter",
             grade.shorter ? std::optional(shorter_path(question, grade)) : std::nullopt);
  if (!question.options().steps) return;
  json.key("steps").open_list();
  for_each_step(question, marks, [&](const GradedStep& step, const std::string& name) {
    json.open()
        .field("move", name)
        .field("tile", tile_value(step.tile))
        .field("distance", step.distance)
        .close();
    question.print_if_due(out);
  });
  json.close_list();
}

// The record as it came: a CSV's cells, or a JSON object.
void add_columns(const Record& record, const CsvCells& headers, Json& json) {
  json.key("columns");
  if (headers.empty()) {
    json.raw(record.source.empty() ? "{}" : record.source.front());
    return;
  }
  json.open();
  for (std::size_t at = 0; at < headers.size(); ++at) {
    json.key(headers[at]).value(at < record.source.size() ? record.source[at] : "");
  }
  json.close();
}

}  // namespace

void write_json(const Question& question, Result& result, const CsvCells& headers,
                std::string& out) {
  const bool grades_file = question.in_batch && question.options().command == Command::check;
  const auto* failure = std::get_if<Failure>(&result);
  // Alone, a failure that has no more than its message is for standard error.
  if (failure != nullptr && !question.in_batch && !failure->run && !failure->graded) return;
  Json json(out);
  json.open();
  if (grades_file || (question.in_batch && failure != nullptr))
    json.field("line", question.record.line);
  if (auto* answer = std::get_if<Answer>(&result)) {
    add_answer(question, *answer, json, out);
  } else if (const auto* marks = std::get_if<Marks>(&result)) {
    add_marks(question, *marks, json, out);
  } else if (const auto* improved = std::get_if<Improved>(&result)) {
    add_improved(question, *improved, json);
  } else if (const auto* applied = std::get_if<Applied>(&result)) {
    add_question(question, json);
    json.field("length", applied->path.size()).field("board", applied->end);
    if (applied->solved) json.field("solved", applied->solved);
  } else if (const auto* path = std::get_if<WrittenPath>(&result)) {
    json.field("moves", path->text)
        .field("notation", name_of_convention(path->convention))
        .field("length", path->length);
  } else {
    add_failure(question, std::get<Failure>(result), json);
  }
  if (grades_file) add_columns(question.record, headers, json);
  json.close();
}

void write_json_node(const Question& question, const TracedState& node, std::string& out) {
  Json(out)
      .open()
      .field("number", node.number)
      .field("parent", node.parent)
      .field("depth", node.depth)
      .key("estimate")
      .raw(in_few_digits(node.exact_estimate))
      .field("move", unless_empty(node.name_of_move(question.rules(), question.notation())))
      .field("board", node.board)
      .field("g", node.depth)
      .key("h")
      .raw(in_few_digits(node.exact_estimate))
      .key("f")
      .raw(in_few_digits(node.cost))
      .field("expansion", node.expansion == 0 ? std::nullopt : std::optional(node.expansion))
      .close();
}

}  // namespace tilebase::cli

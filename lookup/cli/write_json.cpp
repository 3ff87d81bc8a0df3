// Results as JSON, one object a line.
#include "lookup/cli/writer.hpp"
#include "lookup/text/json.hpp"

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
  if (question.solver != nullptr) json.field("goal", question.solver->goal());
  if (question.rules() != Rules::single) json.field("rules", question.rules());
}

void add_solution(const Question& question, const Answer& answer, Json& json) {
  json.field("solvable", answer.solvable).field("distance", answer.distance);
  if (!answer.solution) {
    json.field("moves", nullptr);
    return;
  }
  const Solution& solution = *answer.solution;
  json.field("optimal", answer.distance.has_value());
  if (!answer.distance) {
    json.field("length", solution.length()).field("lower_bound", solution.lower_bound);
  } else if (solution.may_be_out_of_order) {
    json.field("first_in_order", false);
  }
  const auto moves = [&](Json& to) {
    to.plain_string([&](std::string& out) { question.append_moves(solution.path, out); });
  };
  json.field("moves", moves)
      .field("notation", convention_names[static_cast<int>(question.notation().convention)]);
}

void add_node_counts(const Question& question, const MethodRun& run, Json& json) {
  const Heuristic heuristic = question.request.heuristic;
  json.field("method", run.method)
      .field("heuristic", is_informed(run.method) ? std::optional(heuristic) : std::nullopt)
      .field("expanded", run.result.expanded)
      .field("generated", run.result.generated);
  if (question.options().trace) json.field("chain", run.result.chain);
}

void add_comparison(const Question& question, const Answer& answer, Json& json) {
  json.key("methods").open_list();
  for (const MethodRun& run : answer.runs) {
    const std::optional<Path>& path = run.result.path;
    const bool is_optimal = path && run.result.optimal;
    add_node_counts(question, run, json.open());
    json.field("distance", is_optimal ? std::optional(path->size()) : std::nullopt);
    if (path && !is_optimal) json.field("length", path->size());
    json.field("moves", path ? std::optional(question.moves(*path)) : std::nullopt).close();
  }
  json.close_list();
}

void add_alternatives(const Question& question, Answer& answer, Json& json, std::string& out) {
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
  if (approach == Approach::search) add_node_counts(question, answer.runs.front(), json);
  if (approach == Approach::comparison) add_comparison(question, answer, json);
  if (approach == Approach::rotation) json.field("method", "rotate");
  if (approach == Approach::solver && answer.rank) json.field("rank", *answer.rank);
  add_alternatives(question, answer, json, out);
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
      .field("explanation", grade.explanation);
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
  Json json(out);
  json.open();
  if (grades_file || std::holds_alternative<Failure>(result))
    json.field("line", question.record.line);
  if (auto* answer = std::get_if<Answer>(&result)) {
    add_answer(question, *answer, json, out);
  } else if (const auto* marks = std::get_if<Marks>(&result)) {
    add_marks(question, *marks, json, out);
  } else if (const auto* applied = std::get_if<Applied>(&result)) {
    add_question(question, json);
    json.field("length", applied->path.size()).field("board", applied->end);
    if (applied->solved) json.field("solved", applied->solved);
  } else if (const auto* path = std::get_if<WrittenPath>(&result)) {
    json.field("moves", path->text)
        .field("notation", convention_names[static_cast<int>(path->convention)])
        .field("length", path->length);
  } else {
    if (grades_file) json.field("verdict", Verdict::error);
    json.field("error", std::get<Failure>(result).message);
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
      .raw(estimate_of(node))
      .field("move", unless_empty(node.name_of_move(question.rules(), question.notation())))
      .field("board", node.board)
      .close();
}

}  // namespace tilebase::cli

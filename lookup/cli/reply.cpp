#include "lookup/cli/reply.hpp"

#include "lookup/cli/search_watch.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

ExitCode reply_with_distance(const Question& question, std::string& out) {
  const SearchWatch watch(question.solver);
  try {
    const std::optional<int> distance = question.solver.distance(question.start);
    out += std::to_string(distance.value_or(-1));
    out += '\n';
    return distance ? exit_done : exit_no;
  } catch (const OutOfReach&) {
    out += "?\n";
    return exit_unproven;
  }
}

// These two throw OutOfReach if a search runs out of time. What they have written is then whole.
void write_extras(const Question& question, Json& json, std::string& out) {
  const auto& [request, solver, start, in_batch] = question;
  const SearchWatch watch(solver);
  if (request.options.count) json.field("paths", count_optimal_paths(solver, start));
  if (request.options.hints) {
    const std::vector<Hint> found = hints(solver, start);
    json.key("hints").open_list();
    for (const Hint& hint : found) {
      json.open()
          .field("move", question.moves({&hint.move, 1}))
          .field("tile", start.tile_moved_by(hint.move))
          .field("distance", hint.distance)
          .close();
    }
    json.close_list();
  }
  if (!request.options.all) return;
  json.key("all").open_list();
  try {
    for_each_optimal_path(solver, start, [&](const Path& path) {
      json.value(question.moves(path));
      print_if_long(out);
    });
  } catch (const OutOfReach&) {
    json.close_list();
    throw;
  }
  json.close_list();
}

void write_extras(const Question& question, std::string& out) {
  const auto& [request, solver, start, in_batch] = question;
  const SearchWatch watch(solver);
  const std::string lead = in_batch ? "  " : "\n";
  if (request.options.hints) {
    out += lead + "Each move (" + question.meaning() + ") and the distance after it:\n";
    for (const Hint& hint : hints(solver, start)) {
      out += "  " + question.moves({&hint.move, 1}) + "\t" + std::to_string(hint.distance) + "\n";
    }
  }
  if (request.options.count) {
    out += lead + "Optimal paths: " + std::to_string(count_optimal_paths(solver, start)) + "\n";
  }
  if (!request.options.all) return;
  out += lead + "Every optimal path (" + question.meaning() + "):\n";
  for_each_optimal_path(solver, start, [&](const Path& path) {
    out += (question.in_batch ? "  " : "") + question.moves(path) + "\n";
    print_if_long(out);
  });
}

}  // namespace

std::optional<Solution> solution_of(const Question& question) {
  const SearchWatch watch(question.solver);
  return question.solver.solve(question.start);
}

ExitCode code_for(const Question& question, const std::optional<Solution>& solution) {
  if (!solution) return exit_no;
  return reservation_about(question, *solution).empty() ? exit_done : exit_unproven;
}

void write_question(const Question& question, Json& json) {
  json.field("shape", question.start.shape())
      .field("start", question.start)
      .field("goal", question.solver.goal());
  if (question.rules() != Rules::single) json.field("rules", question.rules());
}

void write_solution(const Question& question, const std::optional<Solution>& solution, Json& json) {
  write_question(question, json);
  json.field("solvable", solution.has_value());
  if (!solution) {
    json.field("distance", nullptr).field("moves", nullptr);
    return;
  }
  if (solution->is_optimal()) {
    json.field("distance", solution->length()).field("optimal", true);
    if (solution->may_be_out_of_order) json.field("first_in_order", false);
  } else {
    json.field("distance", nullptr)
        .field("optimal", false)
        .field("length", solution->length())
        .field("lower_bound", solution->lower_bound);
  }
  const auto moves = [&](Json& to) {
    to.plain_string([&](std::string& out) { question.write_moves(solution->path, out); });
  };
  json.field("moves", moves)
      .field("notation", convention_names[static_cast<int>(question.request.notation.convention)]);
}

void write_solution(const Question& question, const std::optional<Solution>& solution,
                    std::string& out) {
  if (question.request.options.distance) {
    out += !solution ? "-1" : solution->is_optimal() ? std::to_string(solution->length()) : "?";
    out += '\n';
    return;
  }
  if (!question.in_batch) return explain(question, solution, out);
  out += to_string(question.start) + " to " + to_string(question.solver.goal()) + ": ";
  out += solution ? counted(solution->length(), "move") : "unsolvable";
  if (code_for(question, solution) == exit_unproven)
    out += ", " + reservation_about(question, *solution);
  if (solution && !solution->path.empty()) {
    question.write_moves(solution->path, out += ": ");
    out += " (" + question.meaning() + ")";
  }
  out += '\n';
}

ExitCode reply(const Question& question, std::string& out) {
  const Options& options = question.request.options;
  if (options.way() != Way::table) return reply_by_method(question, out);
  if (options.distance) return reply_with_distance(question, out);
  const std::optional<Solution> solution = solution_of(question);
  const bool has_extras =
      (options.hints || options.count || options.all) && (!solution || solution->is_optimal());
  ExitCode code = code_for(question, solution);
  Json json(out);
  if (options.json) {
    write_solution(question, solution, json.open());
    if (const auto rank = question.solver.rank(question.start)) json.field("rank", *rank);
  } else {
    write_solution(question, solution, out);
  }
  try {
    if (has_extras && options.json) write_extras(question, json, out);
    if (has_extras && !options.json && solution) write_extras(question, out);
  } catch (const OutOfReach&) {
    code = exit_unproven;
    if (options.json) json.field("incomplete", true);
    if (!options.json) out += "The time limit cut this short.\n";
  }
  if (options.json) json.close();
  return code;
}

}  // namespace tilebase::cli

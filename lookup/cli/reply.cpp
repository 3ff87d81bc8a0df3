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
          .field("tile", tile_value(start.tile_moved_by(hint.move)))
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

// An unsolvable board is drawn alone.
void write_picture(const Question& question, const Answer& answer, std::string& out) {
  out += to_svg(question.start, answer.solution ? answer.solution->path : Path{}, question.rules(),
                question.request.notation, static_cast<bool>(question.request.options.boards));
  if (!answer.solution) return print_note({"the board is unsolvable, so it is drawn alone"});
  const std::string reservation = reservation_about(question, answer);
  if (!reservation.empty())
    print_note({counted(answer.solution->length(), "move") + ", " + reservation});
}

}  // namespace

Answer answer_to(const Question& question, std::string& out) {
  const Options& options = question.request.options;
  if (const auto method = options.classroom_method())
    return answer_by_search(question, *method, out);
  if (options.way() == Way::rotate) return {question.solver.rotate(question.start)};
  const SearchWatch watch(question.solver);
  return {question.solver.solve(question.start)};
}

ExitCode code_for(const Question& question, const Answer& answer) {
  if (!answer.solution) return exit_no;
  return reservation_about(question, answer).empty() ? exit_done : exit_unproven;
}

void write_question(const Question& question, Json& json) {
  json.field("shape", question.start.shape())
      .field("start", question.start)
      .field("goal", question.solver.goal());
  if (question.rules() != Rules::single) json.field("rules", question.rules());
}

void write_answer(const Question& question, const Answer& answer, Json& json) {
  const std::optional<Solution>& solution = answer.solution;
  write_question(question, json);
  json.field("solvable", solution.has_value());
  if (!solution) {
    json.field("distance", nullptr).field("moves", nullptr);
    return;
  }
  if (answer.is_optimal()) {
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

void write_answer(const Question& question, const Answer& answer, std::string& out) {
  const std::optional<Solution>& solution = answer.solution;
  if (question.request.options.distance) {
    out += !solution ? "-1" : answer.is_optimal() ? std::to_string(solution->length()) : "?";
    out += '\n';
    return;
  }
  if (!question.in_batch) return explain(question, answer, out);
  out += to_string(question.start) + " to " + to_string(question.solver.goal()) + ": ";
  out += solution ? counted(solution->length(), "move") : "unsolvable";
  if (code_for(question, answer) == exit_unproven)
    out += ", " + reservation_about(question, answer);
  if (solution && !solution->path.empty()) {
    question.write_moves(solution->path, out += ": ");
    out += " (" + question.meaning() + ")";
  }
  out += '\n';
}

ExitCode reply(const Question& question, std::string& out) {
  const Options& options = question.request.options;
  const Way way = options.way();
  if (way == Way::table && options.distance) return reply_with_distance(question, out);
  if (way == Way::all) return reply_by_all_methods(question, out);
  if (options.form() == Format::dot) return reply_with_tree(question, out);
  const Answer answer = answer_to(question, out);
  const bool as_json = options.form() == Format::json;
  Json json(out);
  if (as_json) {
    write_answer(question, answer, json.open());
    if (answer.search)
      write_counts(question, options.classroom_method().value(), *answer.search, json);
    if (way == Way::rotate) json.field("method", "rotate");
    const auto rank = way == Way::table ? question.solver.rank(question.start) : std::nullopt;
    if (rank) json.field("rank", *rank);
  } else if (options.form() == Format::svg) {
    write_picture(question, answer, out);
  } else {
    write_answer(question, answer, out);
    if (answer.search && answer.solution && !options.distance) {
      write_counts(question, options.classroom_method().value(), *answer.search, out);
    }
  }
  ExitCode code = code_for(question, answer);
  const bool has_extras = options.hints || options.count || options.all;
  try {
    if (has_extras && as_json && (answer.is_optimal() || !answer.solution))
      write_extras(question, json, out);
    if (has_extras && !as_json && answer.is_optimal()) write_extras(question, out);
  } catch (const OutOfReach&) {
    code = exit_unproven;
    if (as_json) json.field("incomplete", true);
    if (!as_json) out += "The time limit cut this short.\n";
  }
  if (as_json) json.close();
  return code;
}

}  // namespace tilebase::cli

#include <algorithm>
#include <cassert>
#include <vector>

#include "gen/export/export.hpp"
#include "gen/plan/limits.hpp"
#include "lookup/os/embedded.hpp"
#include "lookup/text/json.hpp"

namespace tilebase {
namespace {

int open_cells(const Board& goal) {
  return goal.shape().cells() - static_cast<int>(std::ranges::count_if(goal.tiles(), is_wall));
}

// As puzzle.js locates it: the blank's open cell, then the Lehmer code of the tiles that can move.
// Exchanging the last two changes only the lowest bit, and at most one of the pair is solvable.
std::size_t place_in_module(const Board& board) {
  std::vector<Tile> order;
  std::size_t place = 0;
  for (const Tile tile : board.tiles()) {
    if (tile == blank_tile) {
      place = order.size();
    } else if (!is_wall(tile)) {
      order.push_back(tile);
    }
  }
  for (auto tile = order.begin(); tile != order.end(); ++tile) {
    place = place * (order.end() - tile) +
            std::count_if(tile, order.end(), [&](Tile later) { return later < *tile; });
  }
  return order.size() > 1 ? place / 2 : place;
}

// Bit 1 of each distance, six to a character of base64, the lowest first. The boards are ranked as
// the user has them, which spares the module the symmetries.
std::string table_text(const Census& census, Job& job) {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const Numbering& numbering = census.numbering();
  const Bytes distances = census.distances(job);
  Bytes sixes;
  for (Rank at = 0; at < distances.size(); ++at) {
    const std::size_t place = place_in_module(numbering.board(at));
    sixes.resize(std::max(sixes.size(), place / 6 + 1));
    sixes[place / 6] |= (distances[at] >> 1 & 1) << place % 6;
  }
  std::string text;
  for (const std::uint8_t six : sixes) text += alphabet[six];
  return text;
}

}  // namespace

std::string js_module_excuse(std::string_view work, const Board& goal, Rules rules) {
  if (goal.has_alike_tiles() || goal.blank_is_free() ||
      std::ranges::count(goal.tiles(), any_tile) > 0) {
    return std::string(work) + " is only for a goal that is one board";
  }
  if (open_cells(goal) > embedding_limit.cells) {
    return embedding_limit.excuse(work, goal.shape()) +
           (goal.has_walls() ? ", of which " + std::to_string(open_cells(goal)) + " are open" : "");
  }
  if (rules == Rules::single) return "";
  return std::string(work) + " is for single rules only, and these are " +
         std::string(name_of(rules));
}

std::string js_module(const Census& census, Job& job) {
  const Numbering& numbering = census.numbering();
  assert(js_module_excuse("", numbering.goal(), numbering.rules()).empty());
  constexpr int wall_in_arrays = -2;
  std::vector<int> goal;
  std::vector<std::size_t> locked_cells;
  for (const Tile tile : numbering.goal().tiles()) {
    if (tile != wall_tile && is_wall(tile)) locked_cells.push_back(goal.size());
    goal.push_back(tile == wall_tile ? wall_in_arrays : number_of(tile));
  }
  std::string table = "const table = ";
  Json json(table);
  json.open().field("rows", numbering.shape().rows).field("columns", numbering.shape().cols);
  json.field("goal", goal).field("counts", census.distribution().counts);
  json.field("locked", locked_cells).field("bits", table_text(census, job)).close();
  table.back() = ';';
  return with_import(web_file("puzzle.js"), table);
}

std::string js_module(const Board& goal, Rules rules, const Catalog& catalog, Job& job) {
  const std::string excuse = js_module_excuse("the js module", goal, rules);
  if (excuse.empty()) return js_module(Census(goal, rules, catalog, job), job);
  throw InputError({excuse, "choose the format csv or npy", {}, Code::past_limit});
}

// The types go where TypeScript looks. The user did not name that file, so it replaces only the
// declarations that an earlier export wrote.
Paths save_js_module(const std::filesystem::path& path, const TextWriter& write) {
  const std::string_view ours = web_file("declarations.d.ts");
  std::filesystem::path types = path;
  types.replace_extension(path.extension() == ".mjs" ? ".d.mts" : ".d.ts");
  std::error_code absent;
  if (std::filesystem::exists(types, absent) && start_of_file(types, ours.size() + 1) != ours) {
    throw InputError({"the module's types would replace " + types.string() +
                          ", which is not as tilebase wrote it",
                      "move it, or give the module another name"});
  }
  save_text(path, write);
  save_text(types, [&](const TextSink& sink) { sink(ours); });
  return {path, types};
}

std::span<const EmbeddedFile> web_files();  // made by the build
std::string_view web_file(std::string_view name) { return content_of(web_files(), name); }

std::string with_import(std::string_view module, std::string_view source) {
  const std::size_t begin = module.find("\nimport ") + 1;
  return std::string(module).replace(begin, module.find(';', begin) + 1 - begin, source);
}

}  // namespace tilebase

// Where the programs write, and what they must leave alone.
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tilebase::test {

TEST_CASE("with a standard descriptor closed, no message goes into a file", "[cli]") {
  const Scratch folder;
  const std::string make = "tilebase-gen 2x3 --checkpoint-every 0 -o ";
  REQUIRE(run(make + "good; tilebase-stats 3x3 --plot good.svg", folder).code == 0);
  for (const std::string closed : {"2>&-", ">&-", "<&- >&- 2>&-"}) {
    CAPTURE(closed);
    const int code = closed == "2>&-" ? 0 : 3;
    CHECK(run("rm -f t; " + make + "t " + closed, folder).code == code);
    CHECK(run("rm -f p.svg; tilebase-stats 3x3 --plot p.svg " + closed, folder).code == code);
    CHECK(run("cmp t good && cmp p.svg good.svg", folder).code == 0);
  }
  CHECK(has(run("tilebase-stats audit --table good --values - <&-", folder).err,
            "standard input: it is closed"));
}

TEST_CASE("a file that is read is not also written", "[cli]") {
  const Scratch folder;
  REQUIRE(run("printf 'board,answer\\n12/03,R\\n' >s; ln s hard; echo R >m; tilebase-gen 2x2 -o t; "
              "cat s m t >kept",
              folder)
              .code == 0);
  for (const std::string command :
       {"lookup --file s >>s", "lookup <s >>s", "lookup --file s >>hard",
        "lookup check --file s >>s", "lookup --file s --format svg >>s",
        "lookup apply 12/03 - <m >>m", "lookup invert - <m >>m", "stats audit 2x2 --values m >>m",
        "lookup 12/03 --table t >>t", "stats --table t >>t", "gen info t >>t"}) {
    const Outcome outcome = run("ulimit -f 1000; tilebase-" + command, folder);
    CAPTURE(command, outcome.err);
    CHECK((outcome.code == 2 && has(outcome.err, "is also the output")));
  }
  CHECK(run("cat s m t | cmp - kept", folder).code == 0);
  // Each complaint would be the next bad record.
  CHECK(run("echo oops >e; ulimit -f 1000; tilebase-lookup --file e 2>>e; wc -l <e").out == "2\n");
}

TEST_CASE("no export, report or plot replaces a table", "[cli]") {
  const Scratch folder;
  REQUIRE(run("cp $(tilebase-gen 2x3) t; cp t kept; ln t hard; ln -s t soft.svg; mkdir arrays; "
              "ln -s ../t arrays/distances.npy",
              folder)
              .code == 0);
  for (const std::string arguments :
       {"export --table t --format csv -o t", "export --table t --format boards -o hard",
        "export 2x3 --format js -o ./t", "export --table t --format npy -o arrays",
        "report --table t -o hard", "--table t --plot soft.svg", "report 2x3 -o tables/*",
        "report 2x2 -o tables/2x2-single-blank-r2c2-full.tlb"}) {
    const Outcome outcome = run("tilebase-stats " + arguments, folder);
    CAPTURE(arguments, outcome.err);
    CHECK((outcome.code == 2 && has(outcome.err, "a table")));
  }
  CHECK(run("cmp t kept && cmp hard kept && cmp tables/* kept && ls -A arrays", folder).out ==
        "distances.npy\n");
}

TEST_CASE("a module's types replace only those that tilebase wrote", "[cli]") {
  const std::string ours = read_file(source_path("gen/report/web/declarations.d.ts"));
  for (const auto& [module, types] : {std::pair{"m.js", "m.d.ts"}, {"m.mjs", "m.d.mts"}}) {
    const Scratch folder;
    const std::string command = std::string("tilebase-stats export 2x2 --format js -o ") + module;
    for (const std::string& theirs : {std::string("export {};\n"), ours + "// mine\n"}) {
      write_file(folder / types, theirs);
      const Outcome refused = run(command, folder);
      CHECK((refused.code == 2 && has(refused.err, std::string("would replace ") + types)));
      CHECK(read_file(folder / types) == theirs);
      CHECK(!fs::exists(folder / module));
    }
    write_file(folder / types, ours);
    CHECK(run(command + " >&2 && " + command, folder).out ==
          std::string(module) + "\n" + types + "\n");
  }
}

TEST_CASE("an output that is replaced keeps its mode", "[cli]") {
  for (const std::string command : {"tilebase-gen 2x2 -o", "tilebase-stats 2x2 --plot"}) {
    CHECK(
        run("umask 022; for mode in 600 666 440; do rm -f f.svg; touch f.svg; chmod $mode f.svg;" +
            command + " f.svg >&2 && stat -c %a f.svg; done; " + command +
            " new.svg >&2; stat -c %a new.svg")
            .out == "600\n666\n440\n644\n");
  }
}

TEST_CASE("- is standard output for text, and is refused for the rest", "[cli]") {
  const Scratch folder;
  const std::string plot = run("tilebase-stats 2x2 --plot p.svg >&2; cat p.svg").out;
  CHECK((has(plot, "</svg>") && run("tilebase-stats 2x2 --plot -", folder).out == plot));
  CHECK(run("tilebase-stats export 2x2 --format csv -o -", folder)
            .out.starts_with("board,distance,optimal_moves\n0 1/3 2,2,R\n"));
  for (const std::string command :
       {"tilebase-gen 2x2 -o -", "tilebase-gen 2x4 --patterns -o -",
        "tilebase-stats export 2x2 --format npy -o -", "tilebase-stats 2x2 --plot - --json"}) {
    CAPTURE(command);
    const Outcome refused = run(command, folder);
    CHECK((refused.code == 2 && refused.out.empty() &&
           (has(refused.err, "-o") || has(refused.err, "--plot -"))));
  }
  CHECK(folder.names().empty());
}

TEST_CASE("a list of boards keeps a goal and rules that are not the default", "[stats]") {
  const auto head = [](const std::string& arguments) {
    return run("tilebase-stats " + arguments + " --format csv | head -2").out;
  };
  CHECK(head("sample 2x2 --depth 0 --goal 12/30") == "board,distance,id\n1 2/3 0,0,Q1\n");
  CHECK(head("sample 2x2 --depth 0 --rules multi") ==
        "board,distance,rules,id\n1 2/3 0,0,multi,Q1\n");
  CHECK(head("hardest 2x2 --goal blank-first") == "board,distance,goal\n3 2/1 0,6,0 1/2 3\n");
  const std::string all = "export 2x2 --goal blank-first --rules multi --format ";
  const std::string sheet = run("tilebase-stats " + all + "csv").out;
  CHECK(sheet.starts_with("board,distance,optimal_moves,goal,rules\n"));
  CHECK(has(sheet, "\n1 0/2 3,1,L,0 1/2 3,multi\n"));
  CHECK(run("tilebase-stats " + all + "boards").err ==
        "to read these boards back, give --goal blank-first --rules multi\n");
  CHECK(has(run("tilebase-stats sample 2x2 --goal 21/30").err, "give --goal 21/30\n"));
  CHECK(run("tilebase-stats hardest 2x2 --format boards").err.empty());
}

}  // namespace tilebase::test

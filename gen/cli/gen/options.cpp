#include "gen/cli/gen/options.hpp"

namespace tilebase::cli {

std::vector<Option> MakeOptions::table() {
  // Far more than any machine has, and few enough that a share's arithmetic cannot overflow.
  constexpr int max_peers = 1'000'000;
  constexpr Terms making{.commands = "make"};
  constexpr Terms common{.is_common = true, .commands = "make"};
  return {
      goal_option(into(goal, as_text), common),
      rules_option(into(rules, as_rules), common),
      {"--layout LAYOUT", "full (the default up to 12 cells) or compact",
       into(encoding, OneOf<Encoding>{encoding_names}), common},
      {"--output,-o FILE",
       "write the table here; for pattern databases, a folder",
       into(output, as_text),
       {.is_common = true, .commands = "make", .excludes = "--tables"}},
      {"--count-only",
       "count the states at each depth, and write no table",
       into(count_only),
       {.is_common = true, .commands = "make", .excludes = "--layout --output"}},
      {"--whole", "enumerate the whole puzzle (the default up to 14 cells)", into(whole), making},
      {"--patterns [PARTITION]",
       "make pattern databases (the default above 14 cells): 5-5-5, 1-7/8-15 or "
       "aaaa/aaaa/bbbb/bbb.",
       into(patterns, as_text),
       {.commands = "make", .excludes = "--whole --count-only --plan"}},
      {"--plan", "print the memory, disk and traffic that the job needs; do not run it", into(plan),
       common},
      {"--ranks N",
       "--plan: for mpirun -n N tilebase-gen-mpi",
       into(peers, WholeNumber{1, max_peers}),
       {.commands = "make", .needs = "--plan"}},
      {"--checkpoint-every TIME",
       "save the search this often: 90 (seconds), 10m (the default), 2h or never",
       into(checkpoint_every, as_seconds), making},
      {"--checkpoint-dir DIR", "save it here (default: beside the table; for counts, in --tables)",
       into(checkpoint_dir, as_text), making},
      json_option(json, {.is_common = true}),
      threads_option(threads, {.commands = "make verify"}),
      tables_option(tables, {.commands = "make list"})};
}

std::vector<Option> GenOptions::full_table() {
  std::vector<Option> options = table();
  options.insert(
      options.end(),
      {{"--on-demand",
        "make what a long search would have made, in one line; with --plan, print the bytes of "
        "memory for each table",
        into(on_demand),
        {.commands = "make",
         .excludes = "--ranks --checkpoint-every --checkpoint-dir --layout --output --count-only "
                     "--whole --patterns --json"}},
       {"--bytes-only",
        "verify: check the checksums and the fingerprint alone",
        into(bytes_only),
        {.commands = "verify", .excludes = "--sample --seed --prove"}},
       {"--sample N",
        "verify: check the entries around N random states",
        into(sample, WholeNumber{1, 1'000'000'000'000}),
        {.commands = "verify"}},
       {"--seed S",
        "verify: the seed of the sample (default: 1)",
        into(seed, WholeNumber{0}),
        {.commands = "verify"}},
       {"--prove",
        "verify: prove a table, however long that takes",
        into(prove),
        {.commands = "verify", .excludes = "--sample --seed"}}});
  return options;
}

}  // namespace tilebase::cli

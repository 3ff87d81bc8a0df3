#include "gen/cli/gen/options.hpp"

#include "tilebase/gen/size.hpp"

namespace tilebase::cli {

std::vector<Option> MakeOptions::table() {
  // Far more than any machine has, and few enough that a share's arithmetic cannot overflow.
  constexpr int max_peers = 1'000'000;
  constexpr Terms making = only_for("make");
  constexpr Terms common = making.common();
  return {
      goal_option(into(goal, as_text), only_for("make info").common()),
      lock_option(locked, only_for("make info")),
      rules_option(into(rules, as_rules), common),
      {"--layout LAYOUT", "full (the default up to 12 cells) or compact",
       into(encoding, OneOf<Encoding>{encoding_names}), common},
      {"--output,-o FILE", "write the table here; for pattern databases, a folder",
       into(output, as_text), common.excluding("--tables")},
      {"--count-only", "count the states at each depth, and write no table", into(count_only),
       common.excluding("--layout --output")},
      {"--whole", "enumerate the whole puzzle (the default up to 14 cells)", into(whole), making},
      {"--patterns [PARTITION]",
       "make pattern databases (the default above 14 cells): 5-5-5, 1-7/8-15 or "
       "aaaa/aaaa/bbbb/bbb.",
       into(patterns, as_text), making.excluding("--whole --count-only")},
      {"--memory SIZE", "use at most this much, such as 512M or 8G; the rest goes to disk",
       into(memory, parse_size), common},
      {"--scratch DIR", "the folder for the rest (default: beside the checkpoint)",
       into(scratch, as_text), making},
      {"--plan", "print the memory, disk and time that the job needs; do not run it", into(plan),
       common},
      {"--ranks N", "--plan: for mpirun -n N tilebase-gen-mpi",
       into(peers, WholeNumber{1, max_peers}), making.needing("--plan")},
      {"--checkpoint-every TIME",
       "save the search this often: 90 (seconds), 10m (the default), 2h or never",
       into(checkpoint_every, as_seconds), making},
      {"--checkpoint-dir DIR", "save it here (default: beside the table; for counts, in --tables)",
       into(checkpoint_dir, as_text), making},
      json_option(json, Terms().common()),
      threads_option(threads, only_for("make verify")),
      tables_option(tables, only_for("make list"))};
}

std::vector<Option> GenOptions::full_table() {
  std::vector<Option> options = table();
  options.insert(
      options.end(),
      {{"--max-depth N", "--count-only: stop at this depth, which any shape can do",
        into(max_depth, WholeNumber{0, 1'000'000}),
        only_for("make")
            .common()
            .needing("--count-only")
            .excluding("--plan --whole --checkpoint-every --checkpoint-dir")},
       {"--on-demand",
        "make what a long search would have made, in one line; with --plan, print the bytes of "
        "memory for each table",
        into(on_demand),
        only_for("make").excluding(
            "--ranks --checkpoint-every --checkpoint-dir --layout --output --count-only "
            "--whole --json --memory --scratch")},
       {"--bytes-only", "verify: check the checksums and the fingerprint alone", into(bytes_only),
        only_for("verify").excluding("--sample --seed --prove")},
       {"--sample N", "verify: check the entries around N random states",
        into(sample, WholeNumber{1, 1'000'000'000'000}), only_for("verify")},
       {"--seed S", "verify: the seed of the sample (default: 1)", into(seed, WholeNumber{0}),
        only_for("verify")},
       {"--prove", "verify: prove a table, however long that takes", into(prove),
        only_for("verify").excluding("--sample --seed")}});
  return options;
}

}  // namespace tilebase::cli

#include "tilebase/gen/generate.hpp"

#include <algorithm>

#include "gen/plan/plan.hpp"
#include "gen/verify/proof.hpp"
#include "lookup/os/pages.hpp"

namespace tilebase {
namespace {

// A proof of this many states takes under a minute.
constexpr Rank max_states_proven_unasked = 2'000'000'000;

// Reads every block. If asked, returns the plain content of each run's first block, joined.
Pages check_bytes(const TableFile& file, bool keep, Job& job) {
  const Header& header = file.header();
  const BlockHasher hasher(header);
  const std::uint64_t parts = header.blocks_per_run();
  Pages entries = keep ? Pages(header.runs() * header.plain_size(0)) : Pages();
  Bytes hashes(header.blocks() * 8);
  constexpr std::uint64_t batch = 256;
  const auto check = [&](std::uint64_t item, std::size_t /*slot*/) {
    BlockReader reader(file);
    const std::uint64_t end = std::min(header.blocks(), (item + 1) * batch);
    for (std::uint64_t block = item * batch; block < end; ++block) {
      const ByteView plain = reader.read(block);
      store_little(hasher(block, plain), &hashes[block * 8]);
      if (!keep || block % parts != 0) continue;
      std::ranges::copy(plain, entries.data() + block / parts * header.plain_size(0));
    }
  };
  job.in_order((header.blocks() + batch - 1) / batch, check, [&](std::uint64_t item, std::size_t) {
    job.report("check", std::min(header.entries(), (item + 1) * batch / parts * block_states),
               header.entries());
  });
  Fingerprinter fingerprinter;
  fingerprinter.add(hashes);
  if (fingerprinter.result() != header.fingerprint) {
    throw_damaged(file.name(), "its blocks do not have its fingerprint");
  }
  return entries;
}

}  // namespace

Rigour verify(const Table& table, const VerifyOptions& options, Job& job) {
  const Header& header = table.header();
  const Rigour rigour = options.rigour.value_or(
      header.entries() <= max_states_proven_unasked ? Rigour::proof : Rigour::sample);
  if (rigour == Rigour::sample && options.samples == 0) throw InputError("a sample needs a state");
  if (rigour == Rigour::proof) {
    require_memory(proof_memory(header),
                   {"a proof of " + table.file().name() + " needs", "check only its bytes",
                    give(Setting::sample, "N", "to check N states as well")});
  }
  const Pages entries = check_bytes(table.file(), rigour == Rigour::proof, job);
  if (rigour == Rigour::proof) prove(table, entries.data(), job);
  if (rigour == Rigour::sample) check_sample(table, options.samples, options.seed, job);
  return rigour;
}

}  // namespace tilebase

// Saves a sweep between two frontiers, so that the same job can go on from there after a kill.
//
// A checkpoint is one file that all ranks write, and so it is whole or absent. Neither its bytes
// nor its checksum depend on the number of ranks, so any number can go on from it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gen/sweep/sweep.hpp"

namespace tilebase {

// Every rank makes the same calls. If the job has no folder for checkpoints, this is a plain sweep.
class Checkpoints {
 public:
  // `name` tells this job from any other, and names the file. No checkpoint takes the last
  // `reserved` bytes of its disk. The space and the job must outlive this.
  Checkpoints(const Space& space, const std::string& name, Job& job, std::uint64_t reserved = 0);

  // Runs a whole sweep, from the checkpoint if there is a sound one. One that is damaged, or that
  // cannot be saved, is noted and the sweep goes on without it.
  SweepResult sweep(DepthCode code);

 private:
  struct Summary {
    std::vector<std::uint64_t> counts;
    std::uint64_t checksum = 0;  // of the arrays
  };

  struct Piece;

  std::string encode(const Summary& summary) const;
  std::optional<Summary> decode(const std::string& header) const;
  std::uint64_t size_of(Sweep& search) const;
  std::vector<Piece> pieces_of(Sweep& search) const;
  std::optional<std::string> read_header() const;
  bool restore(Sweep& search, const std::string& header) const;
  void require_disk(std::uint64_t size) const;
  void save(Sweep& search) const;

  const Space& space_;
  Job& job_;
  const Peers& peers_;
  std::string name_;
  std::filesystem::path path_;
  std::uint64_t reserved_;
};

// Frees the disk that a kill in the middle of saving left taken. Call it before measuring the disk.
void remove_unfinished_checkpoints(const std::filesystem::path& folder, const std::string& name);

// Call it once the job's result is safe.
void remove_checkpoint(const std::filesystem::path& folder, const std::string& name);

}  // namespace tilebase

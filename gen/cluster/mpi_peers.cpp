#include "gen/cluster/mpi_peers.hpp"

#include <algorithm>

namespace tilebase {
namespace {

constexpr int collect_tag = 2;  // the mailbox has 0 and 1

}  // namespace

MpiPeers::MpiPeers(std::size_t round_bytes, Deadline deadline) : mailbox_(round_bytes, deadline) {
  MPI_Comm_rank(MPI_COMM_WORLD, &index_);
  MPI_Comm_size(MPI_COMM_WORLD, &count_);
  MPI_Comm machine{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &count_here_);
  MPI_Comm_free(&machine);
}

void MpiPeers::sum(std::span<std::uint64_t> numbers) const {
  MPI_Request request{};
  MPI_Iallreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()), MPI_UINT64_T,
                 MPI_SUM, MPI_COMM_WORLD, &request);
  mailbox_.await(request);
}

std::string MpiPeers::broadcast(int from, std::string text) const {
  text.resize(total(index_ == from ? text.size() : 0));
  MPI_Request request{};
  MPI_Ibcast(text.data(), static_cast<int>(text.size()), MPI_BYTE, from, MPI_COMM_WORLD, &request);
  mailbox_.await(request);
  return text;
}

void MpiPeers::collect(ByteView bytes, const std::function<void(ByteView)>& take) const {
  const std::vector<std::uint64_t> sizes = gather(bytes.size());
  const std::size_t step = mailbox_.round_bytes();
  MPI_Request request{};
  if (!is_first()) {
    for (std::size_t at = 0; at < bytes.size(); at += step) {
      MPI_Issend(&bytes[at], static_cast<int>(std::min(step, bytes.size() - at)), MPI_BYTE, 0,
                 collect_tag, MPI_COMM_WORLD, &request);
      mailbox_.await(request);
    }
    return;
  }
  take(bytes);
  Bytes piece;
  for (int from = 1; from < count_; ++from) {
    for (std::size_t at = 0; at < sizes[from]; at += step) {
      piece.resize(std::min<std::size_t>(step, sizes[from] - at));
      MPI_Irecv(piece.data(), static_cast<int>(piece.size()), MPI_BYTE, from, collect_tag,
                MPI_COMM_WORLD, &request);
      mailbox_.await(request);
      take(piece);
    }
  }
}

}  // namespace tilebase

# Only this program links MPI, and it is built only where MPI is found.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  message(STATUS "MPI was not found, so tilebase-gen-mpi will not be built")
  return()
endif()

add_executable(tilebase-gen-mpi mpi_peers.cpp ../cli/gen/mpi_main.cpp)
target_link_libraries(tilebase-gen-mpi PRIVATE tilebase_gen_cli MPI::MPI_CXX)

cmake_minimum_required(VERSION 3.21)
project(tilebase VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "A tablebase for sliding-tile puzzles")

option(TILEBASE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TILEBASE_BENCHMARKS "Build the benchmarks" OFF)
option(TILEBASE_FUZZERS "Build the fuzz targets; needs Clang" OFF)
option(TILEBASE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(TILEBASE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${TILEBASE_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # GCC 12 sees an overlap in "text" + std::string
endif()
if(TILEBASE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(TILEBASE_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Headers are "tilebase/lookup/..." whatever the checkout's folder is called.
set(TILEBASE_INCLUDE_DIR ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${TILEBASE_INCLUDE_DIR}/tilebase)
foreach(part lookup gen tests)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part} ${TILEBASE_INCLUDE_DIR}/tilebase/${part} SYMBOLIC)
endforeach()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

add_subdirectory(lookup)
add_subdirectory(gen)
add_subdirectory(gen/mpi)
if(TILEBASE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

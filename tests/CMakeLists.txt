add_library(tilebase_test_support STATIC
  support/helpers.cpp support/plain_bfs.cpp support/process.cpp support/records.cpp support/thread_peers.cpp)
tilebase_compile_quickly(tilebase_test_support)
target_compile_definitions(tilebase_test_support PRIVATE
  TILEBASE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TILEBASE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(tilebase_test_support PUBLIC tilebase::gen $<$<NOT:$<PLATFORM_ID:Darwin>>:util>)
add_dependencies(tilebase_test_support tilebase-gen tilebase-lookup tilebase-stats)
if(TARGET tilebase-gen-mpi)
  add_dependencies(tilebase_test_support tilebase-gen-mpi)
endif()

if(Catch2_VERSION VERSION_LESS 3)
  add_library(tilebase_test_main STATIC support/catch_main.cpp)
  target_compile_options(tilebase_test_main PRIVATE -O0)
  target_link_libraries(tilebase_test_main PUBLIC Catch2::Catch2)
else()
  add_library(tilebase_test_main INTERFACE)
  target_link_libraries(tilebase_test_main INTERFACE Catch2::Catch2WithMain)
endif()

add_executable(tilebase-thread-tests threads/threads_test.cpp support/plain_bfs.cpp)
target_link_libraries(tilebase-thread-tests PRIVATE tilebase::lookup tilebase_test_main)
target_compile_definitions(tilebase-thread-tests PRIVATE TILEBASE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME threads COMMAND tilebase-thread-tests)

add_executable(tilebase-tests)
tilebase_add_folders(tilebase-tests lookup gen cli)
target_link_libraries(tilebase-tests PRIVATE tilebase_test_support tilebase_test_main nlohmann_json::nlohmann_json)
target_compile_options(tilebase-tests PRIVATE -O1)  # compiles in half the time
if(APPLE)  # whose linker cannot wrap a function
  set_source_files_properties(gen/write/failed_write_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  target_link_options(tilebase-tests PRIVATE LINKER:--wrap=pwrite,--wrap=fsync,--wrap=rename,--wrap=flock)
endif()

# One CTest test a tag, so that they run side by side. The last takes whatever has no listed tag.
set(others "~[.]")
foreach(tag puzzle text table solve search grade patterns sweep generate verify cli)
  add_test(NAME ${tag} COMMAND tilebase-tests "[${tag}]")
  string(APPEND others "~[${tag}]")
endforeach()
add_test(NAME others COMMAND tilebase-tests "${others}")
add_test(NAME slow COMMAND tilebase-tests "[slow]~[mpi]~[outside]" CONFIGURATIONS Slow)
foreach(tag outside mpi)
  add_test(NAME ${tag} COMMAND tilebase-tests "[${tag}]" CONFIGURATIONS Slow)
endforeach()
get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 1200
  FAIL_REGULAR_EXPRESSION "No tests ran;No test cases matched")
set_tests_properties(slow cli others PROPERTIES COST 1000)  # the longest start first

add_subdirectory(bindings/c)

if(TILEBASE_BENCHMARKS)
  find_package(benchmark REQUIRED)
  add_executable(tilebase-bench)
  tilebase_add_folders(tilebase-bench bench)
  target_compile_definitions(tilebase-bench PRIVATE TILEBASE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  target_link_libraries(tilebase-bench PRIVATE tilebase_test_support benchmark::benchmark)
endif()

if(TILEBASE_FUZZERS)
  # So that fuzz/coverage.txt can name them without the rest of their folder.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/lookup/solve/descent.cpp
    ${PROJECT_SOURCE_DIR}/lookup/solve/grade.cpp
    TARGET_DIRECTORY tilebase_lookup PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  foreach(reader board move table)
    add_executable(fuzz-${reader} fuzz/${reader}_fuzzer.cpp)
    target_link_libraries(fuzz-${reader} PRIVATE tilebase::gen)
    target_link_options(fuzz-${reader} PRIVATE -fsanitize=fuzzer)
    if(CMAKE_CXX_FLAGS MATCHES "-stdlib=libc")
      # Debian's libFuzzer needs libstdc++. It comes last, so that exceptions stay libc++'s.
      target_link_libraries(fuzz-${reader} PRIVATE c++ c++abi -l:libstdc++.so.6)
    endif()
  endforeach()
endif()

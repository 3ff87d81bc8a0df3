# Part of tilebase's tests, and also a project of its own that uses an installed tilebase.
cmake_minimum_required(VERSION 3.21)
project(release_tests CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(tilebase 0.1 REQUIRED COMPONENTS lookup gen)
  enable_testing()
endif()

foreach(library lookup gen)
  add_executable(release-${library} use_${library}.cpp)
  target_link_libraries(release-${library} PRIVATE tilebase::${library})
  target_compile_options(release-${library} PRIVATE -O0)  # the work is in the libraries
  add_test(NAME release-${library}-library COMMAND release-${library} ${PROJECT_SOURCE_DIR})
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 600)

# An application outside the checkout. Its sources are the examples in docs/library.md.
cmake_minimum_required(VERSION 3.21)
project(app CXX)

if(url_of_tilebase)
  include(FetchContent)
  FetchContent_Declare(tilebase GIT_REPOSITORY ${url_of_tilebase} GIT_TAG main)
  FetchContent_MakeAvailable(tilebase)
else()
  find_package(tilebase REQUIRED)
endif()

add_executable(look-up example1.cpp)
target_link_libraries(look-up PRIVATE tilebase::lookup)
add_executable(generate example2.cpp)
target_link_libraries(generate PRIVATE tilebase::gen)

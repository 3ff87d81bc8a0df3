# An application outside the checkout. Its sources are the examples in the manual.
cmake_minimum_required(VERSION 3.21)
project(app CXX)

if(url_of_tilebase)
  include(FetchContent)
  FetchContent_Declare(tilebase GIT_REPOSITORY ${url_of_tilebase} GIT_TAG main)
  FetchContent_MakeAvailable(tilebase)
else()
  find_package(tilebase REQUIRED)
endif()

# Each links only the library whose header it includes.
file(GLOB examples *.cpp)
foreach(example IN LISTS examples)
  get_filename_component(name ${example} NAME_WE)
  file(STRINGS ${example} generates REGEX "<tilebase/gen/")
  add_executable(${name} ${example})
  if(generates)
    target_link_libraries(${name} PRIVATE tilebase::gen)
  else()
    target_link_libraries(${name} PRIVATE tilebase::lookup)
  endif()
endforeach()

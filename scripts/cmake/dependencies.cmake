# Finds what the chosen parts need, and names all that is missing or too old at once.
set(missing)
set(too_old)

# Versions are compared here, since find_package would also refuse a newer major version.
macro(require name least package)
  if(NOT ${name}_FOUND)
    list(APPEND missing ${package})
  elseif(${name}_VERSION AND ${name}_VERSION VERSION_LESS ${least})
    string(APPEND too_old "  ${name} is ${${name}_VERSION}, and ${least} or later is needed\n")
    unset(${name}_FOUND CACHE)  # so that the next run looks again
    unset(${name}_DIR CACHE)
  endif()
endmacro()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(zstd QUIET libzstd)
pkg_check_modules(xxhash QUIET libxxhash)
find_package(fmt QUIET)
find_package(nlohmann_json QUIET)
require(zstd 1.4 libzstd-dev)
require(xxhash 0.8 libxxhash-dev)
require(fmt 8.1 libfmt-dev)
require(nlohmann_json 3.9 nlohmann-json3-dev)

# Not every packaging of utfcpp has its CMake files, and their target's name has changed.
find_path(utfcpp_INCLUDE_DIR utf8/checked.h PATH_SUFFIXES utf8cpp)
if(NOT utfcpp_INCLUDE_DIR)
  list(APPEND missing libutfcpp-dev)
endif()

# A project that embeds tilebase gets tilebase::gen if these two will do.
set(least_TBB 2021.1)
set(least_hwy 1.0)
find_package(TBB QUIET)
pkg_check_modules(hwy QUIET libhwy)
if(TBB_FOUND AND TBB_VERSION VERSION_GREATER_EQUAL least_TBB AND
   hwy_FOUND AND hwy_VERSION VERSION_GREATER_EQUAL least_hwy)
  set(TILEBASE_HAS_GEN ON)
elseif(TILEBASE_PROGRAMS OR TILEBASE_PYTHON OR TILEBASE_INSTALL)
  require(TBB ${least_TBB} libtbb-dev)
  require(hwy ${least_hwy} libhwy-dev)
else()
  message(STATUS "tilebase::gen is left out: it needs oneTBB ${least_TBB} and Highway ${least_hwy}")
endif()

if(TILEBASE_PROGRAMS)
  find_package(CLI11 QUIET)
  pkg_check_modules(edit QUIET libedit)
  require(CLI11 2.1 libcli11-dev)
  require(edit 3.0 libedit-dev)
endif()
if(TILEBASE_TESTS)
  find_package(Catch2 QUIET)
  require(Catch2 2.13 catch2)
endif()

set(faults)
if(too_old)
  string(APPEND faults "Some libraries are too old:\n${too_old}"
                       "Install newer ones, and name their folder in CMAKE_PREFIX_PATH.\n")
endif()
if(missing)
  list(JOIN missing " " missing)
  string(APPEND faults "Some libraries are missing. On Debian or Ubuntu, run:\n"
                       "  sudo apt-get install ${missing}")
endif()
if(faults)
  message(FATAL_ERROR "${faults}")
endif()

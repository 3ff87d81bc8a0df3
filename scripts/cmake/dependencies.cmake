# Finds what the chosen parts need, and names all that is missing or too old at once.
set(missing)  # as Debian names them
set(missing_formulae)  # and as Homebrew does
set(too_old)

# Homebrew keeps its libedit out of the usual folders.
if(APPLE AND NOT CMAKE_CROSSCOMPILING)
  execute_process(COMMAND brew --prefix OUTPUT_VARIABLE homebrew OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(homebrew)
    list(APPEND CMAKE_PREFIX_PATH ${homebrew} ${homebrew}/opt/libedit)
  endif()
endif()

# Versions are compared here, since find_package would also refuse a newer major version.
macro(require name least package formula)
  if(NOT ${name}_FOUND)
    list(APPEND missing ${package})
    list(APPEND missing_formulae ${formula})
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
pkg_check_modules(utf8proc QUIET libutf8proc)
find_package(fmt QUIET)
require(zstd 1.4 libzstd-dev zstd)
require(xxhash 0.8 libxxhash-dev xxhash)
require(utf8proc 2.5 libutf8proc-dev utf8proc)
require(fmt 8.1 libfmt-dev fmt)

# These are headers only, and not every packaging of them has CMake files.
macro(require_header name header package formula)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES utf8cpp)
  if(NOT ${name}_INCLUDE_DIR)
    list(APPEND missing ${package})
    list(APPEND missing_formulae ${formula})
  endif()
endmacro()
require_header(utfcpp utf8/checked.h libutfcpp-dev utf8cpp)
require_header(rapidjson rapidjson/reader.h rapidjson-dev rapidjson)
require_header(fast_float fast_float/fast_float.h libfast-float-dev fast_float)

# A project that embeds tilebase gets tilebase::gen if these two will do.
set(least_TBB 2021.1)
set(least_hwy 1.0)
find_package(TBB QUIET)
pkg_check_modules(hwy QUIET libhwy)
if(TBB_FOUND AND TBB_VERSION VERSION_GREATER_EQUAL least_TBB AND
   hwy_FOUND AND hwy_VERSION VERSION_GREATER_EQUAL least_hwy)
  set(TILEBASE_HAS_GEN ON)
elseif(TILEBASE_PROGRAMS OR TILEBASE_PYTHON OR TILEBASE_INSTALL)
  require(TBB ${least_TBB} libtbb-dev tbb)
  require(hwy ${least_hwy} libhwy-dev highway)
else()
  message(STATUS "tilebase::gen is left out: it needs oneTBB ${least_TBB} and Highway ${least_hwy}")
endif()

if(TILEBASE_PROGRAMS)
  find_package(CLI11 QUIET)
  pkg_check_modules(edit QUIET libedit)
  require(CLI11 2.1 libcli11-dev cli11)
  require(edit 3.0 libedit-dev libedit)
endif()
if(TILEBASE_TESTS)
  find_package(Catch2 QUIET)
  find_package(nlohmann_json QUIET)
  require(Catch2 2.13 catch2 catch2)
  require(nlohmann_json 3.9 nlohmann-json3-dev nlohmann-json)
endif()

set(faults)
if(too_old)
  string(APPEND faults "Some libraries are too old:\n${too_old}"
                       "Install newer ones, and name their folder in CMAKE_PREFIX_PATH.\n")
endif()
if(missing)
  list(JOIN missing " " missing)
  list(JOIN missing_formulae " " missing_formulae)
  string(APPEND faults "Some libraries are missing. On Debian or Ubuntu, run:\n"
                       "  sudo apt-get install ${missing}\n"
                       "On macOS, with Homebrew, run:\n"
                       "  brew install ${missing_formulae}")
endif()
if(faults)
  message(FATAL_ERROR "${faults}")
endif()

# The library and its C interface, in WebAssembly. scripts/wasm builds this, with Emscripten.
cmake_minimum_required(VERSION 3.21)
project(tilebase_wasm LANGUAGES C CXX)
get_filename_component(root ../../.. ABSOLUTE)

# The system's header-only libraries are linked in one by one: its C library's must stay unseen.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(header concepts/concepts.hpp fast_float/fast_float.h fmt/format.h hwy/highway.h meta/meta.hpp
    range/v3/algorithm.hpp rapidjson/reader.h std/detail/associated_types.hpp utf8.h utf8/checked.h
    xxhash.h)
  string(REGEX MATCH "^[^/]+" name ${header})
  find_path(${name}_folder ${header} PATHS /usr/local/include /usr/include PATH_SUFFIXES utf8cpp
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${name}_folder}/${name} ${borrowed}/${name} SYMBOLIC)
endforeach()

set(features -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -fwasm-exceptions)
add_compile_options(${features})
add_compile_definitions(NDEBUG)

# The two libraries that are not headers only, built for size with zstd's own switches.
set(zstd ${LIBRARY_SOURCES}/libzstd/lib)
set(utf8proc ${LIBRARY_SOURCES}/utf8proc)
file(GLOB sources ${zstd}/common/*.c ${zstd}/compress/*.c ${zstd}/decompress/*.c)
add_library(libraries STATIC ${sources} ${utf8proc}/utf8proc.c)
target_compile_options(libraries PRIVATE -Oz)
target_compile_definitions(libraries PRIVATE HUF_FORCE_DECOMPRESS_X1
  ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_NO_INLINE ZSTD_TRACE=0)

add_compile_options(-std=c++20 -finline-functions -fno-c++-static-destructors
  -include ${PROJECT_SOURCE_DIR}/newer_standard.hpp)
add_compile_definitions(FMT_HEADER_ONLY FMT_USE_FLOAT=0 FMT_USE_LONG_DOUBLE=0
  "FMT_STATIC_THOUSANDS_SEPARATOR=','")
include_directories(${root} ${root}/lookup/include ${root}/gen/include ${root}/bindings/c/include)
include_directories(SYSTEM ${borrowed} ${zstd} ${utf8proc})

set(replaced "os/machine|table/built_in|c/wording")
set(unused "records/sheet_writer|analysis/(audit|hardest|values_reader)")

# add_part(NAME OPTIMISATION GLOB...): compiled as one file. The linker drops what is not called.
function(add_part name level)
  list(TRANSFORM ARGN PREPEND ${root}/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/(${replaced}|${unused})\\.cpp$")
  add_library(${name} OBJECT ${sources})
  target_compile_options(${name} PRIVATE ${level})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(tilebase PRIVATE ${name})
endfunction()

add_executable(tilebase)
# The linker takes the first copy of an inline function, so the fast parts come first.
add_part(sweep -O3 gen/space/*.cpp gen/sweep/*.cpp)
add_part(ida -O3 lookup/solve/ida/*.cpp)
add_part(beam -O3 lookup/solve/beam/*.cpp)
add_part(puzzle -Os lookup/puzzle/*.cpp)
add_part(write -Os gen/job/*.cpp gen/write/*.cpp)
add_part(rotate -Os lookup/solve/rotate/*.cpp)
add_part(table -Oz lookup/table/*.cpp)
add_part(solve -Oz lookup/solve/*.cpp)
add_part(sample -Oz gen/analysis/*.cpp gen/plan/*.cpp)
add_part(words -Oz lookup/text/*.cpp lookup/os/*.cpp lookup/notation/*.cpp)
add_part(records -Oz lookup/records/*.cpp)
add_part(interface -Oz bindings/c/*.cpp bindings/js/wasm/*.cpp)
target_link_libraries(tilebase PRIVATE libraries)
set_source_files_properties(${root}/gen/sweep/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(interface PRIVATE TILEBASE_VERSION="${TILEBASE_VERSION}")

set(exported best_moves bound check close distance free goal improve open_locked prepare random
  read_locked set_progress set_time_limit solve table_key)
list(TRANSFORM exported PREPEND _tilebase_)
list(JOIN exported , exported)
# It is told that it runs in a page, so that it loads nothing itself; library.js does, in Node too.
target_link_options(tilebase PRIVATE -Oz ${features} --no-entry -sENVIRONMENT=web -sMODULARIZE
  -sEXPORT_ES6 -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sTOTAL_STACK=4MB
  -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_malloc,_free,${exported}
  -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,addFunction)

pkg_check_modules(zstd REQUIRED libzstd)
pkg_check_modules(xxhash REQUIRED libxxhash)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)

set(table_folder ${PROJECT_SOURCE_DIR}/data/tables)
file(GLOB tables CONFIGURE_DEPENDS ${table_folder}/*.tlb)
add_custom_command(OUTPUT built_in.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${table_folder} -DOUTPUT=built_in.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/table/embed.cmake
  DEPENDS ${tables} table/embed.cmake
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS puzzle/*.cpp text/*.cpp table/*.cpp solve/*.cpp)
add_library(tilebase_lookup STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
add_library(tilebase::lookup ALIAS tilebase_lookup)
target_compile_features(tilebase_lookup PUBLIC cxx_std_20)
target_include_directories(tilebase_lookup
  PUBLIC ${TILEBASE_INCLUDE_DIR}
  PRIVATE ${xxhash_INCLUDE_DIRS} ${zstd_INCLUDE_DIRS})
# zstd goes by name, so that a static link takes its archive.
target_link_directories(tilebase_lookup PUBLIC ${zstd_LIBRARY_DIRS})
target_link_libraries(tilebase_lookup
  PRIVATE ${zstd_LIBRARIES} fmt::fmt-header-only nlohmann_json::nlohmann_json Threads::Threads)

# What the three programs share.
set(shared_sources cli/arguments.cpp cli/input.cpp cli/program.cpp)
add_library(tilebase_cli STATIC ${shared_sources})
target_compile_definitions(tilebase_cli PRIVATE TILEBASE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilebase_cli PUBLIC tilebase::lookup fmt::fmt-header-only PRIVATE CLI11::CLI11)

file(GLOB program_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*.cpp)
list(REMOVE_ITEM program_sources ${shared_sources})
add_executable(tilebase-lookup ${program_sources})
target_link_libraries(tilebase-lookup PRIVATE tilebase_cli)

# Loading shared libraries takes longer than a query, so link statically where the system can.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LINK_OPTIONS -static)
set(CMAKE_REQUIRED_LIBRARIES ${zstd_LDFLAGS})
check_cxx_source_compiles("#include <zstd.h>
int main() { return ZSTD_versionNumber() == 0; }" TILEBASE_CAN_LINK_STATICALLY)
if(TILEBASE_CAN_LINK_STATICALLY AND NOT TILEBASE_SANITIZE)
  target_link_options(tilebase-lookup PRIVATE -static)
endif()

# What all the programs share.
set(shared_sources arguments.cpp man_page.cpp input.cpp program.cpp)
add_library(tilebase_cli STATIC ${shared_sources})
target_compile_definitions(tilebase_cli PRIVATE TILEBASE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilebase_cli PUBLIC tilebase::lookup fmt::fmt-header-only PRIVATE CLI11::CLI11)

file(GLOB program_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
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

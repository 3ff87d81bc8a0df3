add_executable(tilebase-lookup)
tilebase_add_folders(tilebase-lookup .)
target_link_libraries(tilebase-lookup PRIVATE tilebase_program)

# Loading shared libraries takes longer than a query, so link statically where the system can.
include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_LINK_OPTIONS -static)
set(CMAKE_REQUIRED_LIBRARIES ${zstd_LDFLAGS})
check_cxx_source_compiles("#include <zstd.h>
int main() { return ZSTD_versionNumber() == 0; }" TILEBASE_CAN_LINK_STATICALLY)
if(TILEBASE_CAN_LINK_STATICALLY AND NOT TILEBASE_SANITIZE)
  target_link_options(tilebase-lookup PRIVATE -static)
endif()

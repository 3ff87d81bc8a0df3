add_executable(tilebase-lookup)
tilebase_add_folders(tilebase-lookup .)
target_include_directories(tilebase-lookup SYSTEM PRIVATE ${edit_INCLUDE_DIRS})
target_link_directories(tilebase-lookup PRIVATE ${edit_LIBRARY_DIRS})
target_link_libraries(tilebase-lookup PRIVATE tilebase_program)

# Loading shared libraries takes longer than a query, so link statically where the system can.
include(CheckCXXSourceCompiles)
if(bsd IN_LIST edit_STATIC_LIBRARIES)
  list(APPEND edit_STATIC_LIBRARIES md)  # libbsd needs it, and libedit.pc does not say so
  list(APPEND edit_STATIC_LDFLAGS -lmd)
endif()
set(CMAKE_REQUIRED_LINK_OPTIONS -static)
set(CMAKE_REQUIRED_INCLUDES ${zstd_INCLUDE_DIRS} ${utf8proc_INCLUDE_DIRS} ${edit_INCLUDE_DIRS})
set(CMAKE_REQUIRED_LIBRARIES ${zstd_LDFLAGS} ${utf8proc_LDFLAGS} ${edit_STATIC_LDFLAGS})
check_cxx_source_compiles("#include <histedit.h>
#include <utf8proc.h>
#include <zstd.h>
int main() { return !utf8proc_version() || !ZSTD_versionNumber() || !el_init(0, stdin, stdout, stderr); }"
  TILEBASE_LINKS_STATICALLY)
if(TILEBASE_LINKS_STATICALLY AND NOT TILEBASE_SANITIZE)
  target_link_options(tilebase-lookup PRIVATE -static)
  target_link_libraries(tilebase-lookup PRIVATE ${edit_STATIC_LIBRARIES})
else()
  target_link_libraries(tilebase-lookup PRIVATE ${edit_LIBRARIES})
endif()

# A binding sees only the public headers.
set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tilebase_c SHARED ${sources})
add_library(tilebase::c ALIAS tilebase_c)
target_include_directories(tilebase_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(tilebase_c PRIVATE TILEBASE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilebase_c PRIVATE tilebase::gen)
tilebase_compile_quickly(tilebase_c)

# Only the header's functions are exported.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(NOT APPLE)
  target_link_options(tilebase_c PRIVATE LINKER:--version-script=${exports})
elseif(NOT CMAKE_CROSSCOMPILING)  # zig's linker lacks this
  target_link_options(tilebase_c PRIVATE LINKER:-exported_symbol,_tilebase_*)
endif()

# The soname changes only if a program that was built against tilebase.h would break.
set_target_properties(tilebase_c PROPERTIES
  OUTPUT_NAME tilebase SOVERSION 1 VERSION 1.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${exports})
if(NOT TILEBASE_PROGRAMS AND NOT TILEBASE_INSTALL)
  set_target_properties(tilebase_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

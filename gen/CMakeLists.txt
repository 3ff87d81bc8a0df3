add_library(tilebase_gen STATIC)
tilebase_add_folders(tilebase_gen job+write space+sweep plan+analysis verify frontier export+report)
# Highway has this file include itself, once for each kind of processor.
set(TILEBASE_KERNEL_OPTIONS "" CACHE STRING "For the sweep's kernels alone, such as -march=armv8.2-a+sve")
set_source_files_properties(sweep/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "${TILEBASE_KERNEL_OPTIONS}")
set(web_files declarations.d.ts puzzle.js page.css report.css page.html game.html player.html solution.html
  address.js dom.js entry.js moves.js player.js report.js solution.js tray.js view.js)
list(TRANSFORM web_files PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/report/web/)
tilebase_embed(tilebase_gen web_files ${web_files})
add_library(tilebase::gen ALIAS tilebase_gen)
target_include_directories(tilebase_gen PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(tilebase_gen SYSTEM PRIVATE ${hwy_INCLUDE_DIRS} ${xxhash_INCLUDE_DIRS} ${zstd_INCLUDE_DIRS})

# Full tables are written nearly twice as fast with a parameter that zstd allows only if it is linked
# statically. The archive comes first, so that it is the zstd which the writer calls.
get_filename_component(zstd_folder "${zstd_LINK_LIBRARIES}" DIRECTORY)
set(zstd_archive ${zstd_folder}/libzstd.a)
if(EXISTS ${zstd_archive} AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_compile_definitions(tilebase_gen PRIVATE ZSTD_STATIC_LINKING_ONLY)
  target_link_libraries(tilebase_gen PRIVATE ${zstd_archive})
  target_link_options(tilebase_gen INTERFACE LINKER:--exclude-libs,libzstd.a)  # it is not PIC
endif()
target_link_libraries(tilebase_gen
  PUBLIC tilebase::lookup PRIVATE TBB::tbb $<BUILD_INTERFACE:fmt::fmt-header-only>)

# An application that only looks up does not wait for this to compile.
if(NOT TILEBASE_PROGRAMS AND NOT TILEBASE_INSTALL)
  set_target_properties(tilebase_gen PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

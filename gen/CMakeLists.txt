set(web_folder ${CMAKE_CURRENT_SOURCE_DIR}/report/web)
set(web_files declarations.d.ts page.css page.html player.html player.js puzzle.js)
list(TRANSFORM web_files PREPEND ${web_folder}/ OUTPUT_VARIABLE web_paths)
add_custom_command(OUTPUT web_assets.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${web_folder} "-DFILES=${web_files}" -DOUTPUT=web_assets.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/report/embed.cmake
  DEPENDS ${web_paths} report/embed.cmake
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS job/*.cpp space/*.cpp sweep/*.cpp plan/*.cpp write/*.cpp verify/*.cpp
  analysis/*.cpp export/*.cpp report/*.cpp)
add_library(tilebase_gen STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/web_assets.cpp)
add_library(tilebase::gen ALIAS tilebase_gen)
target_include_directories(tilebase_gen PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(tilebase_gen SYSTEM PRIVATE ${hwy_INCLUDE_DIRS} ${xxhash_INCLUDE_DIRS} ${zstd_INCLUDE_DIRS})
target_link_libraries(tilebase_gen
  PUBLIC tilebase::lookup PRIVATE TBB::tbb $<BUILD_INTERFACE:fmt::fmt-header-only>)

# An application that only looks up does not wait for this to compile.
if(NOT TILEBASE_PROGRAMS AND NOT TILEBASE_INSTALL)
  set_target_properties(tilebase_gen PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

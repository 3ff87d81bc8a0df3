set(table_folder ${PROJECT_SOURCE_DIR}/data/tables)
file(GLOB tables CONFIGURE_DEPENDS ${table_folder}/*.tlb)
add_custom_command(OUTPUT built_in.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${table_folder} -DOUTPUT=built_in.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/table/embed.cmake
  DEPENDS ${tables} table/embed.cmake
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS os/*.cpp puzzle/*.cpp text/*.cpp notation/*.cpp records/*.cpp table/*.cpp solve/*.cpp)
add_library(tilebase_lookup STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
add_library(tilebase::lookup ALIAS tilebase_lookup)
target_compile_features(tilebase_lookup PUBLIC cxx_std_20)
target_include_directories(tilebase_lookup
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${xxhash_INCLUDE_DIRS} ${zstd_INCLUDE_DIRS})
target_include_directories(tilebase_lookup SYSTEM PRIVATE ${utfcpp_INCLUDE_DIR})
# zstd goes by name, so that a static link takes its archive.
target_link_directories(tilebase_lookup PUBLIC ${zstd_LIBRARY_DIRS})
target_link_libraries(tilebase_lookup
  PRIVATE ${zstd_LIBRARIES} Threads::Threads
          $<BUILD_INTERFACE:fmt::fmt-header-only> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

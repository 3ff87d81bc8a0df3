add_library(tilebase_lookup STATIC)
tilebase_add_folders(tilebase_lookup text+os+notation puzzle table solve records)
file(GLOB tables CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/tables/*.tlb)
tilebase_embed(tilebase_lookup built_in_tables ${tables})
add_library(tilebase::lookup ALIAS tilebase_lookup)
target_compile_features(tilebase_lookup PUBLIC cxx_std_20)
target_include_directories(tilebase_lookup
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${xxhash_INCLUDE_DIRS} ${zstd_INCLUDE_DIRS})
target_include_directories(tilebase_lookup SYSTEM
  PRIVATE ${utfcpp_INCLUDE_DIR} ${utf8proc_INCLUDE_DIRS} ${rapidjson_INCLUDE_DIR} ${fast_float_INCLUDE_DIR})
# These go by name, so that a static link takes their archives.
target_link_directories(tilebase_lookup PUBLIC ${zstd_LIBRARY_DIRS} ${utf8proc_LIBRARY_DIRS})
target_link_libraries(tilebase_lookup
  PRIVATE ${zstd_LIBRARIES} ${utf8proc_LIBRARIES} Threads::Threads $<BUILD_INTERFACE:fmt::fmt-header-only>)

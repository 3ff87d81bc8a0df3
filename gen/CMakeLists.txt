find_package(TBB REQUIRED)
pkg_check_modules(hwy REQUIRED libhwy)

file(GLOB sources CONFIGURE_DEPENDS space/*.cpp sweep/*.cpp store/*.cpp analysis/*.cpp)
add_library(tilebase_gen STATIC ${sources})
add_library(tilebase::gen ALIAS tilebase_gen)
target_include_directories(tilebase_gen SYSTEM PRIVATE ${hwy_INCLUDE_DIRS} ${zstd_INCLUDE_DIRS})
target_link_libraries(tilebase_gen PUBLIC tilebase::lookup PRIVATE TBB::tbb)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "_main[.]cpp$")
add_library(tilebase_gen_cli STATIC ${cli_sources})
target_link_libraries(tilebase_gen_cli PUBLIC tilebase::gen tilebase_cli)

foreach(program gen stats)
  add_executable(tilebase-${program} cli/${program}_main.cpp)
  target_link_libraries(tilebase-${program} PRIVATE tilebase_gen_cli)
endforeach()

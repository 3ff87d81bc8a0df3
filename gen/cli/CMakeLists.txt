# What tilebase-gen shares with the other two programs.
file(GLOB sources CONFIGURE_DEPENDS *.cpp gen/*.cpp)
list(FILTER sources EXCLUDE REGEX "main[.]cpp$")
add_library(tilebase_gen_cli STATIC ${sources})
target_link_libraries(tilebase_gen_cli PUBLIC tilebase::gen tilebase_program)
tilebase_compile_quickly(tilebase_gen_cli)

file(GLOB stats_sources CONFIGURE_DEPENDS stats/*.cpp)
add_executable(tilebase-gen gen/main.cpp)
add_executable(tilebase-stats ${stats_sources})
foreach(program tilebase-gen tilebase-stats)
  target_link_libraries(${program} PRIVATE tilebase_gen_cli)
  tilebase_compile_quickly(${program})
endforeach()

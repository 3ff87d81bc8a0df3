file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "main[.]cpp$")
add_library(tilebase_gen_cli STATIC ${sources})
target_link_libraries(tilebase_gen_cli PUBLIC tilebase::gen tilebase_program)

foreach(program gen stats)
  add_executable(tilebase-${program} ${program}/main.cpp)
  target_link_libraries(tilebase-${program} PRIVATE tilebase_gen_cli)
endforeach()

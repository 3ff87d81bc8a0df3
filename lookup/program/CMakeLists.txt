file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tilebase_program STATIC ${sources})
target_compile_definitions(tilebase_program PRIVATE TILEBASE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilebase_program PUBLIC tilebase::lookup fmt::fmt-header-only PRIVATE CLI11::CLI11)

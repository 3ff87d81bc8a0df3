find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# A binding sees only the public headers.
set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
pybind11_add_module(_core NO_EXTRAS ${sources})
target_compile_definitions(_core PRIVATE TILEBASE_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE tilebase::gen)
tilebase_compile_quickly(_core)

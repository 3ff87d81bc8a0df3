# A cross build for macOS on Apple's processors, with the zig that ZIG names. The libraries under
# CMAKE_FIND_ROOT_PATH have no code, so the linker leaves their functions undefined.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_CXX_COMPILER $ENV{ZIG}-c++)
set(CMAKE_CXX_FLAGS_INIT "-g0 -fno-sanitize=undefined")  # zig has both by default
foreach(kind EXE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-Wl,-undefined,dynamic_lookup")
endforeach()
set(CMAKE_LIBRARY_ARCHITECTURE ${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu)  # where Debian has their files
set(CMAKE_CXX_ARCHIVE_CREATE "$ENV{ZIG} ar --format=darwin qcs <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")
set(CMAKE_INSTALL_NAME_TOOL true)  # nothing is installed
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_DISABLE_FIND_PACKAGE_MPI ON)  # it would ask the host's mpicxx

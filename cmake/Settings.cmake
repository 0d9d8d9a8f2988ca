# Compiler settings and output folders for every target of the project.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The SQL extension is a shared object made from the static libraries.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The build folder has the layout of an installed prefix, so programs find their data in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(SLIDEDB_DATA_DIR ${PROJECT_BINARY_DIR}/share/slidedb CACHE INTERNAL "The bundled databases")

# Most of a file's compile time would go on these, so they are compiled once for all layers.
set(SLIDEDB_COMMON_HEADERS <algorithm> <atomic> <chrono> <filesystem> <functional> <map> <memory>
  <mutex> <optional> <span> <string> <vector> <fmt/format.h>)

# HOT code, the inner loops, has the build type's own optimisation. COLD code runs once a request,
# where more optimisation would buy nothing but a longer wait.
set(SLIDEDB_COLD $<$<CONFIG:Release>:-O1>)
# WARM code runs once a board. At plain -O2, GCC would neither vectorise nor unroll its scans.
set(SLIDEDB_WARM $<$<CONFIG:Release>:-O2>
  "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-fvect-cost-model=dynamic;-fpeel-loops;-funswitch-loops>")

# A goal such as "1??/???" holds what was a trigraph before C++17.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-trigraphs)

set(SLIDEDB_SYSTEM posix)  # the folder in base/
if(WIN32)
  set(SLIDEDB_SYSTEM windows)
  # GCC aligns no stack there to more than 16 bytes, yet spills AVX2 registers as if it did.
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  # Each file needs nothing beside it, and its threads get as much stack as on Linux.
  add_link_options(-static LINKER:--gc-sections,--stack,8388608)
endif()

if(SLIDEDB_SANITIZE)
  add_compile_options(-fsanitize=${SLIDEDB_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SLIDEDB_SANITIZE})
  # Only the inner loops repay the time that it takes to optimise instrumented code.
  set(SLIDEDB_HOT -O1)
endif()

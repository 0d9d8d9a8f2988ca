cmake_minimum_required(VERSION 3.25)
project(slidedb VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "Endgame tablebases for sliding-tile puzzles")

option(SLIDEDB_PROGRAMS
  "Build the programs, the SQL extension and the small databases (needs libmicrohttpd, but on Windows)" ON)
option(SLIDEDB_MPI "Build slidedb-build-mpi too, if MPI is installed" ${PROJECT_IS_TOP_LEVEL})
option(SLIDEDB_TESTS "Build the tests (needs GoogleTest and Python)" ${PROJECT_IS_TOP_LEVEL})
option(SLIDEDB_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" ${PROJECT_IS_TOP_LEVEL})
option(SLIDEDB_INSTALL "Add the install rules, manual pages and completions" ${PROJECT_IS_TOP_LEVEL})
option(SLIDEDB_PYTHON_MODULE "Build the Python package (needs Python's headers and nanobind)" OFF)
set(SLIDEDB_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Settings.cmake)
if(EMSCRIPTEN)
  include(cmake/WebAssembly.cmake)
  return()
endif()

include(cmake/Embed.cmake)

if(APPLE AND NOT CMAKE_CROSSCOMPILING)
  # Homebrew keeps its SQLite aside. Apple's is built without extensions, and its header says so.
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/sqlite /usr/local/opt/sqlite /opt/homebrew)
endif()
find_package(SQLite3 3.38 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)

include(cmake/Library.cmake)
add_subdirectory(apps/c)
if(SLIDEDB_PROGRAMS)
  add_subdirectory(apps)
elseif(SLIDEDB_TESTS OR SLIDEDB_INSTALL)
  message(FATAL_ERROR "The tests and the install rules need the programs; switch SLIDEDB_PROGRAMS "
                      "on, or SLIDEDB_TESTS and SLIDEDB_INSTALL off")
endif()

if(SLIDEDB_PYTHON_MODULE)
  add_subdirectory(apps/python)
endif()

if(SLIDEDB_INSTALL)
  include(cmake/Install.cmake)
endif()

if(SLIDEDB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SLIDEDB_BENCHMARKS)
  add_subdirectory(bench)
endif()

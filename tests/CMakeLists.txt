find_package(GTest REQUIRED)
# Debian's own Python comes first: others may lack SQLite extensions and Debian's modules.
find_program(SLIDEDB_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(test_support STATIC support/databases.cpp support/plain_bfs.cpp support/scratch.cpp)
target_compile_options(test_support PRIVATE ${SLIDEDB_COLD})
set_target_properties(test_support PROPERTIES UNITY_BUILD ON)
target_link_libraries(test_support PUBLIC slidedb_internal GTest::gmock_main)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
  SLIDEDB_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

add_library(test_headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cpp)
target_link_libraries(test_headers PRIVATE fmt::fmt GTest::gmock)
target_precompile_headers(test_headers PRIVATE ${SLIDEDB_COMMON_HEADERS} <gmock/gmock.h>)
# Optimising GoogleTest's macros takes longer than running them. With -fPIC, the programs are
# compiled just as their precompiled headers were.
target_compile_options(test_headers PUBLIC -O0 -fPIC)

# slidedb_unit_test(NAME SOURCES... [POSIX ...] [LIBRARIES ...] [LABELS ...]): one GoogleTest program.
# Windows leaves out the sources after POSIX. The label release-only keeps a test out of the sanitizer run.
function(slidedb_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "POSIX;LIBRARIES;LABELS")
  if(SLIDEDB_SANITIZE AND release-only IN_LIST arg_LABELS)
    return()
  endif()
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  if(NOT WIN32)
    target_sources(${name} PRIVATE ${arg_POSIX})
  endif()
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} test_support)
  target_link_libraries(${name} PRIVATE test_headers)
  target_precompile_headers(${name} REUSE_FROM test_headers)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
    UNITY_BUILD ON)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 600)
endfunction()

# slidedb_program_test(FILE [LABELS ...]): a Python unittest file that runs the built programs.
function(slidedb_program_test file)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LABELS")
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME ${name} COMMAND ${SLIDEDB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set(environment SLIDEDB_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support
    SLIDEDB_SANITIZER_RUNTIME=${sanitizer_runtime})
  set_tests_properties(${name} PROPERTIES
    LABELS "python;${arg_LABELS}" TIMEOUT 600 ENVIRONMENT "${environment}")
endfunction()

# slidedb_fuzzer(NAME RUNS [OPTIONS...]): the libFuzzer target in NAME.cpp. Under the preset
# `sanitize` it is a test that tries so many inputs, from a fixed seed.
function(slidedb_fuzzer name runs)
  if(SLIDEDB_SANITIZE MATCHES address)
    add_executable(${name} ${name}.cpp)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    add_test(NAME ${name} COMMAND ${name} -seed=1 -runs=${runs} -timeout=60 -entropic=0 ${ARGN})
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${name}.cpp)  # so that it is still linted
  endif()
  target_link_libraries(${name} PRIVATE test_support)
endfunction()

if(SLIDEDB_SANITIZE MATCHES address)
  # The fuzzers steer by what they cover of the code that reads text and files.
  foreach(unit text files)
    target_compile_options(slidedb_unit_${unit} PRIVATE
      -O1 -fsanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
  # The sqlite3 shell must have this from its start to load the extension.
  execute_process(OUTPUT_VARIABLE sanitizer_runtime OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND
    ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
endif()

# Only cmake/WebAssembly.cmake builds these. They have a target here so that they are linted.
file(GLOB portable ../base/no_*.cpp ../query/tables/no_*.cpp ../apps/js/*.cpp)
set_source_files_properties(../apps/js/page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(portable_sources OBJECT EXCLUDE_FROM_ALL ${portable})
target_link_libraries(portable_sources PRIVATE slidedb_internal)

# Each folder lists its own tests.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

find_package(GTest REQUIRED)
# Debian's own Python comes first: others may lack SQLite extensions and Debian's modules.
find_program(SLIDEDB_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(test_support STATIC support/databases.cpp support/plain_bfs.cpp support/scratch.cpp)
target_link_libraries(test_support PUBLIC slidedb slidedb_builder fmt::fmt GTest::gmock_main)
target_compile_definitions(test_support PUBLIC
  SLIDEDB_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

# slidedb_unit_test(NAME SOURCES... [LIBRARIES ...] [LABELS ...]): one GoogleTest program.
# The label release-only keeps a test out of the sanitizer run.
function(slidedb_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;LABELS")
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} test_support)
  # Optimising GoogleTest's macros takes longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 600)
endfunction()

# slidedb_program_test(FILE [LABELS ...]): a Python unittest file that runs the built programs.
function(slidedb_program_test file)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LABELS")
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME ${name} COMMAND ${SLIDEDB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 600 ENVIRONMENT
    "SLIDEDB_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endfunction()

# Each folder lists its own tests.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder ${list} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

# What every program shares: its command line, its output and its exit status.
find_package(CLI11 REQUIRED)
add_library(slidedb_console STATIC
  arguments.cpp
  command_line.cpp
  output.cpp
  program.cpp
  progress_display.cpp
  terminal.cpp)
target_link_libraries(slidedb_console PUBLIC slidedb_schema fmt::fmt PRIVATE CLI11::CLI11)
set_source_files_properties(program.cpp PROPERTIES
  COMPILE_DEFINITIONS SLIDEDB_VERSION="${PROJECT_VERSION}")
# CLI11 runs once, on a few words: small code loads and compiles sooner than fast code.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)

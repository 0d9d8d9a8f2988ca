add_library(slidedb_commands STATIC
  analysis_options.cpp
  audit.cpp
  batch.cpp
  boards.cpp
  check.cpp
  export.cpp
  sample.cpp
  stats.cpp
  commands.cpp
  distance.cpp
  hint.cpp
  ignored_fields.cpp
  solve.cpp
  list.cpp
  verify.cpp
  options.cpp
  serve.cpp
  setup.cpp)
target_link_libraries(slidedb_commands PUBLIC slidedb_text slidedb_console slidedb_platform)

add_executable(slidedb_cli main.cpp)
set_target_properties(slidedb_cli PROPERTIES OUTPUT_NAME slidedb)
target_link_libraries(slidedb_cli PRIVATE slidedb_commands)

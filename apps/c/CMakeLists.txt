# libslidedb_c.so. Were it libslidedb.so, -lslidedb would no longer find the C++ archive.
add_library(slidedb_c SHARED api.cpp results.cpp)
add_library(slidedb::c ALIAS slidedb_c)
set_target_properties(slidedb_c PROPERTIES EXPORT_NAME c SOVERSION 1)
target_compile_definitions(slidedb_c PRIVATE SLIDEDB_VERSION="${PROJECT_VERSION}")
target_include_directories(slidedb_c PRIVATE ${PROJECT_SOURCE_DIR}
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(slidedb_c PRIVATE slidedb_internal)
slidedb_compile_as_one(slidedb_c)

if(WIN32)
  set_target_properties(slidedb_c PROPERTIES PREFIX "")  # the name that .NET and Godot look for
elseif(APPLE)
  target_link_options(slidedb_c PRIVATE LINKER:-dead_strip)
else()
  # Hidden visibility alone would still export the standard library's templates.
  target_link_options(slidedb_c PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

configure_file(slidedb.pc.in slidedb.pc @ONLY)

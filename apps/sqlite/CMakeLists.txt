# lib/slidedb.so, .dll or .dylib. It must call its host's SQLite, which may not be the one that the libraries link.
# So it has its own copy of sqlite.cpp, which the linker then has no need to take from them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(slidedb_extension MODULE ${sources} ${PROJECT_SOURCE_DIR}/schema/file/sqlite.cpp)
set_target_properties(slidedb_extension PROPERTIES OUTPUT_NAME slidedb PREFIX "")
slidedb_compile_as_one(slidedb_extension)
target_compile_options(slidedb_extension PRIVATE ${SLIDEDB_WARM})
target_compile_definitions(slidedb_extension PRIVATE SLIDEDB_SQLITE_EXTENSION)
target_include_directories(slidedb_extension PRIVATE ${SQLite3_INCLUDE_DIRS})
target_link_libraries(slidedb_extension PRIVATE slidedb_internal)
if(APPLE)
  set_target_properties(slidedb_extension PROPERTIES SUFFIX .dylib)  # the ending that SQLite tries
elseif(NOT WIN32)
  # It is never unloaded, as it would then forget the descriptors that base/shared_file.hpp keeps.
  target_link_options(slidedb_extension PRIVATE LINKER:--as-needed LINKER:-z,nodelete)
endif()

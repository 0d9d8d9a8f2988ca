# The library, as the archive that users link and as `slidedb_internal`, which adds the inner headers.

include(cmake/Layers.cmake)
add_library(slidedb STATIC)
add_library(slidedb::slidedb ALIAS slidedb)
target_compile_features(slidedb PUBLIC cxx_std_20)
target_include_directories(slidedb PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(slidedb PRIVATE fmt::fmt Iconv::Iconv SQLite::SQLite3 Threads::Threads
  ${CMAKE_DL_LIBS})

if(MINGW)  # see base/windows/paths.cpp
  target_link_options(slidedb INTERFACE LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
endif()

add_library(slidedb_internal INTERFACE)
target_link_libraries(slidedb_internal INTERFACE slidedb fmt::fmt)
target_include_directories(slidedb_internal INTERFACE ${PROJECT_SOURCE_DIR})

file(CONFIGURE OUTPUT common_headers.cpp CONTENT "")
add_library(slidedb_common_headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cpp)
target_link_libraries(slidedb_common_headers PRIVATE fmt::fmt)
target_precompile_headers(slidedb_common_headers PRIVATE ${SLIDEDB_COMMON_HEADERS})

# Compiles a target's sources as one, with the common headers compiled beforehand.
function(slidedb_compile_as_one target)
  target_precompile_headers(${target} REUSE_FROM slidedb_common_headers)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

foreach(unit IN LISTS SLIDEDB_UNITS)
  string(REPLACE " " ";" folders "${unit}")
  list(POP_FRONT folders name heat)
  list(TRANSFORM folders APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folders})
  list(FILTER sources EXCLUDE REGEX "/no_[a-z]+.cpp$")  # the stand-ins of WebAssembly.cmake
  list(REMOVE_ITEM sources schema/file/sqlite.cpp)
  # CMake's own unity files hold absolute paths, so ccache could not share them between checkouts.
  list(TRANSFORM sources REPLACE .+ "#include \"\\0\"\n")
  string(JOIN "" includes ${sources})
  file(CONFIGURE OUTPUT units/${name}.cpp CONTENT "${includes}")
  set(target slidedb_unit_${name})
  add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/units/${name}.cpp)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  if(NOT SLIDEDB_SANITIZE)  # there the units' flags differ too much for Clang to share headers
    target_precompile_headers(${target} REUSE_FROM slidedb_common_headers)
  endif()
  target_compile_options(${target} PRIVATE ${SLIDEDB_${heat}})
  target_include_directories(${target} PRIVATE . include)
  target_link_libraries(${target} PRIVATE fmt::fmt Iconv::Iconv SQLite::SQLite3 Threads::Threads)
  target_sources(slidedb PRIVATE $<TARGET_OBJECTS:${target}>)
endforeach()

# Its vectors are passed only to inlined functions, so they have no calling convention to change.
target_compile_options(slidedb_unit_tables PRIVATE -Wno-psabi)
target_compile_options(slidedb_unit_variant_tables PRIVATE -Wno-psabi)
# The SQL extension has its own copy of this one, so it must be an object by itself.
target_sources(slidedb_unit_files PRIVATE schema/file/sqlite.cpp)
target_include_directories(slidedb_unit_text SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR} ${UTFCPP_INCLUDE_DIR})
target_include_directories(slidedb_unit_files PRIVATE ${XXHASH_INCLUDE_DIR})
file(GLOB scripts CONFIGURE_DEPENDS schema/file/*.sql)
foreach(script IN LISTS scripts)
  slidedb_embed(slidedb_unit_files ${script})
endforeach()

add_custom_target(slidedb_includes VERBATIM COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
  -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
add_dependencies(slidedb slidedb_includes)

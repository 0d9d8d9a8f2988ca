# The library for the JavaScript package: the same sources, less those that call SQLite or the system,
# for which the files named no_*.cpp stand in. Left out too is what the package never calls.

add_compile_options(-ffunction-sections -fdata-sections -Wno-psabi)
include_directories(${PROJECT_SOURCE_DIR} include)

# fmt, RapidJSON and UTF8-CPP are used as headers, so the build machine's serve any target. They
# are reached through links, since the headers beside them are for that machine alone.
set(view ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${view})
foreach(header fmt/format.h rapidjson/reader.h utf8/checked.h)
  cmake_path(GET header PARENT_PATH library)
  find_path(${library}_HEADERS ${header} PATHS /usr/include PATH_SUFFIXES utf8cpp
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${library}_HEADERS}/${library} ${view}/${library} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${view})
# For size, fmt leaves out locales and long doubles, which no message needs.
add_compile_definitions(FMT_HEADER_ONLY "FMT_STATIC_THOUSANDS_SEPARATOR=','" FMT_USE_LONG_DOUBLE=0
  FMT_REDUCE_INT_INSTANTIATIONS=1)
add_compile_definitions(SLIDEDB_NO_FILES)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  base/error.cpp base/machine.cpp base/no_system.cpp base/parallel.cpp base/remedies.cpp
  base/units.cpp schema/puzzle/*.cpp schema/index/*.cpp schema/table/*.cpp
  schema/variant/*.cpp builder/variant/*.cpp
  builder/chunks/*.cpp builder/engine/*.cpp builder/in_memory.cpp
  query/text/*.cpp query/text/input/*.cpp query/text/output/*.cpp
  query/tables/database.cpp query/tables/no_files.cpp query/tables/on_demand.cpp
  query/heuristics/*.cpp query/search/*.cpp query/quick/*.cpp query/solver/*.cpp
  query/variant/*.cpp query/coach/*.cpp query/sample/*.cpp
  query/request/options.cpp query/request/pasted.cpp query/request/records.cpp query/request/request.cpp)
list(REMOVE_ITEM sources query/text/input/line_file.cpp query/coach/grading.cpp
  query/solver/solve_in_layers.cpp query/search/layered_search.cpp query/search/frontier.cpp
  query/search/split_expander.cpp query/search/term_choice.cpp query/search/term_reader.cpp
  query/search/bounded_search.cpp query/search/cover.cpp query/search/need_sample.cpp)

# The inner loops of ordinary puzzles are compiled for speed and the rest for size, each folder as one.
# Those of the heuristics and of the quick score are in headers, so the searches hold them.
include(cmake/Layers.cmake)
add_library(slidedb_fast OBJECT)
add_library(slidedb_internal STATIC $<TARGET_OBJECTS:slidedb_fast>)
target_compile_options(slidedb_internal PUBLIC -Os)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  string(REPLACE / _ group ${folder})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  if("${SLIDEDB_UNITS};" MATCHES " HOT[^;]* ${folder}[ ;]" AND NOT folder MATCHES "variant|heuristics"
     AND NOT source MATCHES "quick/(features|scorer|scramble|search|line_by_line)")
    target_sources(slidedb_fast PRIVATE ${source})
  else()
    target_sources(slidedb_internal PRIVATE ${source})
  endif()
endforeach()
foreach(target slidedb_fast slidedb_internal)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_precompile_headers(${target} PRIVATE ${SLIDEDB_COMMON_HEADERS})
endforeach()

add_subdirectory(apps/js)

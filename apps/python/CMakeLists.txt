# The Python package, laid out in python/ of the build folder as it is in a wheel. To work on it,
# put that folder on PYTHONPATH.
if(SLIDEDB_TARGET_PYTHON)
  # The folder of a Python 3.12 for another system, which cannot be asked what it needs.
  find_package(Python REQUIRED COMPONENTS Interpreter)
  set(Python_VERSION 3.12)
  set(SKBUILD_SOSABI "")  # so that the module's name has no tag
  set(Python_INCLUDE_DIRS ${SLIDEDB_TARGET_PYTHON}/include ${SLIDEDB_TARGET_PYTHON}/include/python3.12)
  foreach(target Python::Module Python::SABIModule)
    add_library(${target} INTERFACE IMPORTED)
    target_link_libraries(${target} INTERFACE $<$<BOOL:${WIN32}>:${SLIDEDB_TARGET_PYTHON}/libs/python3.lib>)
  endforeach()
else()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
# From Python 3.12 on, one module serves all later versions.
nanobind_add_module(slidedb_python STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
get_directory_property(targets BUILDSYSTEM_TARGETS)
list(GET targets -1 nanobind)
target_compile_options(${nanobind} PRIVATE -w)  # our warnings are for our own code
target_link_libraries(slidedb_python PRIVATE slidedb_internal)
target_compile_definitions(slidedb_python PRIVATE SLIDEDB_VERSION="${PROJECT_VERSION}")
foreach(target slidedb_python ${nanobind})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE ${SLIDEDB_COLD})
endforeach()
if(LINUX)  # a fork waits while a function-local static is being made: see base/posix/fork.cpp
  foreach(step acquire release abort)
    target_link_options(slidedb_python PRIVATE LINKER:--wrap=__cxa_guard_${step})
  endforeach()
endif()
set(package ${PROJECT_BINARY_DIR}/python/slidedb)
set_target_properties(slidedb_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/slidedb slidedb/*.py*)
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/slidedb/${file} ${package}/${file} SYMBOLIC)
endforeach()
foreach(folder bin share)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/${folder} ${package}/${folder} SYMBOLIC)
endforeach()

# In a wheel the package is also the prefix of the programs, which find each other from there.
set(wheel COMPONENT wheel EXCLUDE_FROM_ALL)
add_custom_target(slidedb_wheel DEPENDS slidedb_python slidedb_cli slidedb_databases)
install(TARGETS slidedb_python DESTINATION slidedb ${wheel})
install(TARGETS slidedb_cli slidedb_build DESTINATION slidedb/bin ${wheel})
install(DIRECTORY ${SLIDEDB_DATA_DIR} DESTINATION slidedb/share ${wheel})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION slidedb/share ${wheel})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
  ${PROJECT_SOURCE_DIR}/CITATION.cff
  DESTINATION slidedb/share ${wheel})
if(TARGET slidedb_serve)
  add_dependencies(slidedb_wheel slidedb_serve)
  install(TARGETS slidedb_serve DESTINATION slidedb/libexec/slidedb ${wheel})
endif()

# Weft inside another project, through FetchContent or add_subdirectory.
#
# The plugin is part of that project's compiler, not of its product, so it gets
# a build of its own. The project's sanitizers, LTO, C++ library or cross
# toolchain would each make a plugin that cannot be loaded.

include(ExternalProject)
include("${CMAKE_CURRENT_LIST_DIR}/LLVMMajor.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WeftTargets.cmake")

_weft_check_compilers(${WEFT_LLVM_MAJOR} problem)
if(problem)
  list(JOIN WEFT_SUPPORTED_LLVM " and " versions)
  message(FATAL_ERROR "${problem} Weft can be built for LLVM ${versions}.")
endif()

# The flags name the plugin's build before it exists, so the ID is a hash of
# what it will be built from.
file(GLOB_RECURSE sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS
  include/* lib/* passes/* tools/cmake/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
set(inputs "${WEFT_LLVM_MAJOR} ${WEFT_CMAKE_ARGS}")
foreach(source IN LISTS sources)
  file(SHA1 "${CMAKE_CURRENT_SOURCE_DIR}/${source}" hash)
  string(APPEND inputs " ${source} ${hash}")
endforeach()
string(SHA1 build_id "${inputs}")

# Make's job server does not reach a nested 'cmake --build'.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(prefix "${CMAKE_CURRENT_BINARY_DIR}/host")
ExternalProject_Add(WeftPlugin
  SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}"
  BINARY_DIR "${prefix}"
  # The empty flags keep out CFLAGS, CXXFLAGS and LDFLAGS of the environment.
  CMAKE_ARGS -DCMAKE_C_FLAGS= -DCMAKE_CXX_FLAGS= -DCMAKE_EXE_LINKER_FLAGS=
    -DCMAKE_MODULE_LINKER_FLAGS= -DWEFT_BUILD_TESTS=OFF -DWEFT_BUILD_ID=0x${build_id}
    -DWEFT_LLVM_MAJOR=${WEFT_LLVM_MAJOR} ${WEFT_CMAKE_ARGS}
  BUILD_COMMAND "${CMAKE_COMMAND}" --build . --parallel ${cores} --target Weft
  BUILD_BYPRODUCTS "${prefix}/lib/libWeft.so"
  USES_TERMINAL_BUILD ON
  INSTALL_COMMAND ""
  EXCLUDE_FROM_ALL ON)
add_custom_target(WeftProgram
  COMMAND "${CMAKE_COMMAND}" --build "${prefix}" --parallel ${cores} --target WeftTool
  BYPRODUCTS "${prefix}/bin/weft" USES_TERMINAL VERBATIM)
add_dependencies(WeftProgram WeftPlugin)

_weft_add_targets(${WEFT_LLVM_MAJOR} "${prefix}" ${build_id})
add_dependencies(Weft::Plugin WeftPlugin)
add_dependencies(Weft::CompileOnly WeftPlugin)
add_dependencies(Weft::Program WeftProgram)

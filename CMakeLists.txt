cmake_minimum_required(VERSION 3.20)

set(WEFT_SUPPORTED_LLVM 22 19)

if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(tools/cmake/Subproject.cmake)
  return()
endif()

project(Weft VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "LLVM pass plugin that makes loop nests faster, with the same results")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(WEFT_BUILD_TESTS "Build Weft's tests" ON)
option(WEFT_SANITIZE "Build with AddressSanitizer, UBSan and assertions" OFF)
set(WEFT_BUILD_ID sha1 CACHE STRING "The linker's --build-id for the plugin")
mark_as_advanced(WEFT_BUILD_ID)

include(tools/cmake/Dependencies.cmake)
include(tools/cmake/Layers.cmake)
if(WEFT_SANITIZE)
  include(tools/cmake/Sanitize.cmake)
endif()

add_subdirectory(lib)
add_subdirectory(passes)
add_subdirectory(tools/weft)
include(tools/cmake/Package.cmake)

if(WEFT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()

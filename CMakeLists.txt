cmake_minimum_required(VERSION 3.20)
project(Weft VERSION 0.1.0 LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(WEFT_BUILD_TESTS "Build Weft's tests" ${PROJECT_IS_TOP_LEVEL})

include(tools/cmake/Dependencies.cmake)
include(tools/cmake/Layers.cmake)

add_subdirectory(lib)
add_subdirectory(passes)
add_subdirectory(tools/weft)

if(WEFT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()

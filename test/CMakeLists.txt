if(WEFT_SANITIZE)
  weft_wrap_hosts("${PROJECT_BINARY_DIR}/hosts")
  set(LLVM_TOOLS_BINARY_DIR "${PROJECT_BINARY_DIR}/hosts")
endif()

find_package(Python3 3.11 COMPONENTS Interpreter QUIET)
weft_require("${Python3_FOUND}" "Python 3.11 for its tests" python3)
foreach(tool clang clang++)
  string(REPLACE "+" "X" variable "WEFT_${tool}")
  string(TOUPPER ${variable} variable)
  find_program(${variable} ${tool} PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)
  weft_require("${${variable}}" "clang for its tests" clang-${WEFT_LLVM_MAJOR})
endforeach()

find_file(WEFT_LIT NAMES bin/lit build/utils/lit/lit.py
  PATHS "${LLVM_INSTALL_PREFIX}" NO_DEFAULT_PATH)
weft_require("${WEFT_LIT}" "lit for its tests" llvm-${WEFT_LLVM_MAJOR}-tools)

# Only one version's libomp-dev can be installed, so the runtime is linked by its path.
find_library(WEFT_OPENMP NAMES omp libomp.so.5 HINTS "${LLVM_LIBRARY_DIR}")
weft_require("${WEFT_OPENMP}" "the OpenMP runtime for its tests" libomp-22-dev)

add_test(NAME lit
  COMMAND "${Python3_EXECUTABLE}" "${WEFT_LIT}" -sv
    "${CMAKE_CURRENT_SOURCE_DIR}/lit" --param "plugin=$<TARGET_FILE:Weft>"
    --param "program=$<TARGET_FILE:WeftTool>"
    --param "tools=${LLVM_TOOLS_BINARY_DIR}"
    --param "output=${CMAKE_CURRENT_BINARY_DIR}/lit")

add_subdirectory(unit)
add_subdirectory(exec)
add_subdirectory(report)
add_subdirectory(fuzz)
# These use the system's compilers, which cannot load a sanitized plugin, or cap its memory.
if(NOT WEFT_SANITIZE)
  add_subdirectory(install)
  add_subdirectory(safety)
endif()

add_test(NAME fuzz
  COMMAND "${Python3_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/tools/fuzz/fuzz.py"
    --plugin "$<TARGET_FILE:Weft>" --clang "${WEFT_CLANG}"
    --opt "${LLVM_TOOLS_BINARY_DIR}/opt" --keep "${PROJECT_BINARY_DIR}/fuzz-failures"
    --openmp "${WEFT_OPENMP}" --seed 1 --count 70 --require-coverage)

add_test(NAME tools/reasons
  COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/tools/test_reasons.py"
    "$<TARGET_FILE:WeftTool>" "$<TARGET_FILE:Weft>" "${LLVM_TOOLS_BINARY_DIR}")

add_test(NAME tools/layers
  COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/tools/test_layers.py")

# Compiler settings and precompiled headers that all of Weft's C++ shares.

add_library(WeftSettings INTERFACE)
target_include_directories(WeftSettings INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_include_directories(WeftSettings SYSTEM INTERFACE
  ${LLVM_INCLUDE_DIRS} "${WEFT_ISL_INCLUDE_DIR}")
target_compile_options(WeftSettings INTERFACE -fno-exceptions -Wall -Wextra
  # Clang reports a deprecation inside libstdc++ 12 at each stable_sort.
  -Wno-deprecated-declarations -Wno-missing-field-initializers $<$<CONFIG:Release>:-O2>
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# weft_precompile(<target> <header>...)
function(weft_precompile target)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(${target} OBJECT "${source}")
  target_link_libraries(${target} PRIVATE WeftSettings)
  target_precompile_headers(${target} PRIVATE ${ARGN})
endfunction()

weft_precompile(WeftHeaders
  <isl/isl-noexceptions.h> <llvm/ADT/STLExtras.h> <llvm/ADT/StringExtras.h>
  <llvm/Analysis/AliasAnalysis.h> <llvm/Analysis/LoopInfo.h>
  <llvm/Analysis/OptimizationRemarkEmitter.h>
  <llvm/Analysis/ScalarEvolutionExpressions.h> <llvm/Analysis/ValueTracking.h>
  <llvm/IR/DebugInfo.h> <llvm/IR/Dominators.h> <llvm/IR/IRBuilder.h>
  <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <llvm/IR/PatternMatch.h>
  <llvm/Transforms/Utils/LoopUtils.h>
  <llvm/Transforms/Utils/ScalarEvolutionExpander.h> <map> <set> <variant>)

# weft_add_layer(<name> SOURCES <file>... [ON <layer>...])
function(weft_add_layer name)
  cmake_parse_arguments(ARG "" "" "SOURCES;ON" ${ARGN})
  if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
    list(TRANSFORM ARG_SOURCES PREPEND "${name}/")
  endif()
  list(TRANSFORM ARG_ON PREPEND Weft)
  add_library(Weft${name} STATIC ${ARG_SOURCES})
  target_link_libraries(Weft${name} PUBLIC WeftSettings ${ARG_ON})
  target_precompile_headers(Weft${name} REUSE_FROM WeftHeaders)
  # Another major version of LLVM lacks some of the symbols that Weft uses. If
  # they are weak the plugin still loads, and can say what is wrong.
  add_custom_command(TARGET Weft${name} POST_BUILD VERBATIM
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy" --wildcard
      -W _ZN4llvm* -W _ZNK4llvm* -W _ZT?N4llvm* -W !*ABIBreakingChecks*
      "$<TARGET_FILE:Weft${name}>")
endfunction()

# Finds LLVM and isl. Whatever is missing is named by its Debian package.

include("${CMAKE_CURRENT_LIST_DIR}/LLVMMajor.cmake")

function(weft_require found what package)
  if(NOT found)
    message(FATAL_ERROR
      "Weft needs ${what}. On Debian or Ubuntu: apt-get install ${package}")
  endif()
endfunction()

if(WEFT_CONFIGURED_MAJOR AND NOT WEFT_CONFIGURED_MAJOR EQUAL WEFT_LLVM_MAJOR)
  message(FATAL_ERROR "This build directory is for LLVM ${WEFT_CONFIGURED_MAJOR}; "
    "use another for LLVM ${WEFT_LLVM_MAJOR}")
endif()

find_program(WEFT_LLVM_CONFIG llvm-config-${WEFT_LLVM_MAJOR})
if(WEFT_LLVM_CONFIG)
  execute_process(COMMAND "${WEFT_LLVM_CONFIG}" --cmakedir
    OUTPUT_VARIABLE weft_llvm_hint OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
# Silences the optional libraries that LLVM looks for and Weft does not use.
foreach(optional CURL LibEdit zstd)
  set(${optional}_FIND_QUIETLY ON)
endforeach()
find_package(LLVM ${WEFT_LLVM_MAJOR}.1 CONFIG QUIET HINTS "${weft_llvm_hint}")
weft_require("${LLVM_FOUND}" "LLVM ${WEFT_LLVM_MAJOR} with its headers"
  llvm-${WEFT_LLVM_MAJOR}-dev)

# What was found is cached, and would be mixed with the other version.
set(WEFT_CONFIGURED_MAJOR ${WEFT_LLVM_MAJOR} CACHE INTERNAL "")

# A shared isl would bind to the copy inside libLLVM, and mixing the two
# crashes. Polly's static archive is position-independent and can be hidden.
find_library(WEFT_ISL_LIBRARY libPollyISL.a
  PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
weft_require("${WEFT_ISL_LIBRARY}" "the static isl library, libPollyISL.a"
  libpolly-${WEFT_LLVM_MAJOR}-dev)
find_path(WEFT_ISL_INCLUDE_DIR isl/isl-noexceptions.h
  PATHS ${LLVM_INCLUDE_DIRS} PATH_SUFFIXES polly NO_DEFAULT_PATH)
weft_require("${WEFT_ISL_INCLUDE_DIR}" "the isl headers"
  libpolly-${WEFT_LLVM_MAJOR}-dev)

# Finds LLVM and isl. Whatever is missing is named by its Debian package.

# A plugin loads only into the major version that it was built for. That of the
# compilers is the default, which is right for a project that fetches Weft.
set(weft_supported 22 19)
list(GET weft_supported 0 weft_default)
foreach(language CXX C)
  string(REGEX MATCH "^[0-9]+" weft_major "${CMAKE_${language}_COMPILER_VERSION}")
  if(CMAKE_${language}_COMPILER_ID STREQUAL "Clang" AND weft_major IN_LIST weft_supported)
    set(weft_default ${weft_major})
  endif()
endforeach()
set(WEFT_LLVM_MAJOR ${weft_default} CACHE STRING "The major version of LLVM to build Weft for")
if(NOT WEFT_LLVM_MAJOR IN_LIST weft_supported)
  list(JOIN weft_supported " or " weft_supported)
  message(FATAL_ERROR "WEFT_LLVM_MAJOR is '${WEFT_LLVM_MAJOR}'; it must be ${weft_supported}")
endif()

function(weft_require found what package)
  if(NOT found)
    message(FATAL_ERROR
      "Weft needs ${what}. On Debian or Ubuntu: apt-get install ${package}")
  endif()
endfunction()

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

# Sets WEFT_LLVM_MAJOR. A plugin loads only into the major version that it was
# built for, so the default is that of the compilers, and else the newest.

list(GET WEFT_SUPPORTED_LLVM 0 weft_default)
foreach(language Fortran C CXX)
  string(REGEX MATCH "^[0-9]+" weft_major "${CMAKE_${language}_COMPILER_VERSION}")
  if(CMAKE_${language}_COMPILER_ID MATCHES "^(Clang|LLVMFlang)$"
     AND weft_major IN_LIST WEFT_SUPPORTED_LLVM)
    set(weft_default ${weft_major})
  endif()
endforeach()
set(WEFT_LLVM_MAJOR ${weft_default} CACHE STRING "The major version of LLVM to build Weft for")

if(NOT WEFT_LLVM_MAJOR IN_LIST WEFT_SUPPORTED_LLVM)
  list(JOIN WEFT_SUPPORTED_LLVM " or " weft_choices)
  message(FATAL_ERROR "WEFT_LLVM_MAJOR is '${WEFT_LLVM_MAJOR}'; it must be ${weft_choices}")
endif()

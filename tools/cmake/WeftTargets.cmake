# The targets that a user's project sees, whether Weft is installed or fetched.

cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

# The languages that Weft optimizes: WEFT_LANGUAGES, or else all that it can.
macro(_weft_get_languages)
  set(languages ${WEFT_LANGUAGES})
  if(NOT languages)
    set(languages C CXX Fortran)
  endif()
endmacro()

# Sets <problem> to why a plugin for LLVM <major> cannot serve this project's
# compilers, or to nothing.
function(_weft_check_compilers major problem)
  set(needs_C Clang clang)
  set(needs_CXX Clang clang++)
  set(needs_Fortran LLVMFlang flang)
  set(${problem} "" PARENT_SCOPE)
  _weft_get_languages()
  foreach(language IN LISTS languages)
    if(NOT DEFINED needs_${language})
      set(${problem} "WEFT_LANGUAGES may list C, CXX and Fortran, but not '${language}'."
        PARENT_SCOPE)
      return()
    endif()
    list(GET needs_${language} 0 id)
    list(GET needs_${language} 1 program)
    set(compiler CMAKE_${language}_COMPILER)
    if(${compiler}_LOADED AND NOT
       "${${compiler}_ID} ${${compiler}_VERSION}" MATCHES "^${id} ${major}\\.")
      string(CONCAT text
        "This Weft works only in ${program}-${major}, but the ${language} compiler is "
        "${${compiler}_ID} ${${compiler}_VERSION} (${${compiler}}). Configure a new build "
        "directory with -D${compiler}=${program}-${major}, or list only the other "
        "languages in WEFT_LANGUAGES.")
      set(${problem} "${text}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Defines the targets for the files under <prefix>, which need not exist yet.
# The flags are those of tools/weft/Flags.cpp, which explains them.
function(_weft_add_targets major prefix build_id)
  set(plugin "${prefix}/lib/libWeft.so")
  set(options "-weft-build=${build_id}")

  set(for_C "")
  if(major LESS 22)
    set(for_C -Xclang=-load "-Xclang=${plugin}")
  endif()
  set(for_Fortran "")
  set(for_link -fuse-ld=lld "-Wl,--load-pass-plugin=${plugin}" "-Wl,-mllvm,-load=${plugin}")
  # SHELL: keeps CMake from dropping a repeated word.
  foreach(option IN LISTS options)
    list(APPEND for_C "SHELL:-Xclang -mllvm -Xclang ${option}")
    list(APPEND for_Fortran "SHELL:-mllvm ${option}")
    list(APPEND for_link "-Wl,-mllvm,${option}")
  endforeach()
  set(for_CXX ${for_C})

  add_library(Weft::Plugin MODULE IMPORTED GLOBAL)
  set_target_properties(Weft::Plugin PROPERTIES IMPORTED_LOCATION "${plugin}")
  add_executable(Weft::Program IMPORTED GLOBAL)
  set_target_properties(Weft::Program PROPERTIES IMPORTED_LOCATION "${prefix}/bin/weft")
  add_library(Weft::CompileOnly INTERFACE IMPORTED GLOBAL)
  add_library(Weft::Optimize INTERFACE IMPORTED GLOBAL)
  target_link_libraries(Weft::Optimize INTERFACE Weft::CompileOnly)

  _weft_get_languages()
  foreach(language IN LISTS languages)
    foreach(flag "-fpass-plugin=${plugin}" ${for_${language}})
      target_compile_options(Weft::CompileOnly INTERFACE
        "$<$<COMPILE_LANGUAGE:${language}>:${flag}>")
    endforeach()
  endforeach()
  # Another compiler's driver would run some other lld, or none.
  list(JOIN languages "," any)
  foreach(flag IN LISTS for_link)
    target_link_options(Weft::Optimize INTERFACE "$<$<LINK_LANGUAGE:${any}>:${flag}>")
  endforeach()
endfunction()

cmake_policy(POP)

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

# Gives <option> to the plugin when <compile> compiles and when <link> links.
function(_weft_add_option compile link option)
  _weft_get_languages()
  # SHELL: keeps CMake from dropping a repeated word.
  set(for_C "SHELL:-Xclang -mllvm -Xclang ${option}")
  set(for_CXX "${for_C}")
  set(for_Fortran "SHELL:-mllvm ${option}")
  foreach(language IN LISTS languages)
    target_compile_options(${compile} INTERFACE
      "$<$<COMPILE_LANGUAGE:${language}>:${for_${language}}>")
  endforeach()
  _weft_add_link_flags(${link} "-Wl,-mllvm,${option}")
endfunction()

# Another compiler's driver would run some other lld, or none.
function(_weft_add_link_flags target)
  _weft_get_languages()
  list(JOIN languages "," any)
  foreach(flag IN LISTS ARGN)
    target_link_options(${target} INTERFACE "$<$<LINK_LANGUAGE:${any}>:${flag}>")
  endforeach()
endfunction()

# Defines the targets for the files under <prefix>, which need not exist yet.
# The flags are those of tools/weft/Flags.cpp, which explains them.
function(_weft_add_targets major prefix build_id)
  set(plugin "${prefix}/lib/libWeft.so")
  add_library(Weft::Plugin MODULE IMPORTED GLOBAL)
  set_target_properties(Weft::Plugin PROPERTIES IMPORTED_LOCATION "${plugin}")
  add_executable(Weft::Program IMPORTED GLOBAL)
  set_target_properties(Weft::Program PROPERTIES IMPORTED_LOCATION "${prefix}/bin/weft")
  foreach(name CompileOnly Optimize Parallel)
    add_library(Weft::${name} INTERFACE IMPORTED GLOBAL)
  endforeach()
  target_link_libraries(Weft::Optimize INTERFACE Weft::CompileOnly)

  set(for_C "")
  if(major LESS 22)
    set(for_C -Xclang=-load "-Xclang=${plugin}")
  endif()
  set(for_CXX ${for_C})
  set(for_Fortran "")
  _weft_get_languages()
  # Weft::Parallel does not link the others: their flags would follow its own,
  # and lld must load the plugin before it reads an option.
  foreach(targets "CompileOnly;Optimize" "Parallel;Parallel")
    list(TRANSFORM targets PREPEND Weft::)
    list(GET targets 0 compile)
    list(GET targets 1 link)
    foreach(language IN LISTS languages)
      foreach(flag "-fpass-plugin=${plugin}" ${for_${language}})
        target_compile_options(${compile} INTERFACE
          "$<$<COMPILE_LANGUAGE:${language}>:${flag}>")
      endforeach()
    endforeach()
    _weft_add_link_flags(${link} -fuse-ld=lld "-Wl,--load-pass-plugin=${plugin}"
      "-Wl,-mllvm,-load=${plugin}")
    _weft_add_option(${compile} ${link} "-weft-build=${build_id}")
  endforeach()
  _weft_add_option(Weft::Parallel Weft::Parallel -weft-parallel)
  _weft_add_link_flags(Weft::Parallel -fopenmp)
endfunction()

cmake_policy(POP)

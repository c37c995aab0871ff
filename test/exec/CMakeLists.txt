# Execution tests: each program must behave the same with and without Weft.
#   traps/  programs that a tempting but wrong transformation breaks
#   cases/  programs that Weft is meant to transform

foreach(kind traps cases)
  # Globbed so that a program cannot be added and then never run.
  file(GLOB sources CONFIGURE_DEPENDS ${kind}/*.c ${kind}/*.cpp)
  set(builds --openmp "${WEFT_OPENMP}")
  if(kind STREQUAL "traps")
    list(APPEND builds --lto)
  endif()
  foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WLE)
    if(source MATCHES "\\.cpp$")
      set(compiler "${WEFT_CLANGXX}")
    else()
      set(compiler "${WEFT_CLANG}")
    endif()
    add_test(NAME exec/${kind}/${name}
      COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/run_program.py"
              --compiler "${compiler}" ${builds}
              --plugin "$<TARGET_FILE:Weft>"
              --include "${PROJECT_SOURCE_DIR}/tools/bench/cases"
              "${source}")
    # Only under 'ctest -C AArch64', as they need cross libraries and an emulator.
    add_test(NAME aarch64/${kind}/${name} CONFIGURATIONS AArch64
      COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/run_program.py"
              --compiler "${compiler}" --aarch64
              --plugin "$<TARGET_FILE:Weft>"
              --include "${PROJECT_SOURCE_DIR}/tools/bench/cases"
              "${source}")
    if(kind STREQUAL "traps")
      add_test(NAME each-pass/${name}
        COMMAND "${Python3_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/tools/fuzz/each_pass.py"
                --clang "${WEFT_CLANG}" --opt "${LLVM_TOOLS_BINARY_DIR}/opt"
                --plugin "$<TARGET_FILE:Weft>"
                --include "${PROJECT_SOURCE_DIR}/tools/bench/cases"
                "${source}")
    endif()
  endforeach()
endforeach()

add_test(NAME exec/simulator
  COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/run_program.py"
          --compiler "${WEFT_CLANG}" --openmp "${WEFT_OPENMP}"
          --plugin "$<TARGET_FILE:Weft>"
          --include "${PROJECT_SOURCE_DIR}/tools/bench/cases"
          "${PROJECT_SOURCE_DIR}/tools/bench/cases/simulator")

foreach(tool bench bench_studies run_program)
  add_test(NAME tools/${tool}
    COMMAND "${Python3_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/test/tools/test_${tool}.py")
  set_tests_properties(tools/${tool} PROPERTIES
    ENVIRONMENT "WEFT_PLUGIN=$<TARGET_FILE:Weft>;WEFT_CLANG=${WEFT_CLANG};WEFT_OPENMP=${WEFT_OPENMP}")
endforeach()

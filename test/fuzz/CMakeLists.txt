# libFuzzer targets for the parsers. Only a sanitized build compiles them; any
# other still gives them the compile commands that clang-tidy needs.

# weft_add_fuzzer(<name> <layer>): <name>Fuzzer.cpp, to start from seeds/<name>.txt.
function(weft_add_fuzzer name layer)
  set(target Weft${name}Fuzzer)
  if(NOT WEFT_SANITIZE)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${name}Fuzzer.cpp Target.cpp)
  else()
    add_executable(${target} ${name}Fuzzer.cpp Target.cpp)
    # See test/unit for the place of isl.
    target_link_options(${target} PRIVATE -fsanitize=fuzzer "LINKER:--exclude-libs,libPollyISL.a")
    add_test(NAME parsers/${name}
      COMMAND ${target} "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}.txt")
  endif()
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE Weft${layer} "${WEFT_ISL_LIBRARY}" LLVM)
endfunction()

weft_add_fuzzer(Lock Report)
weft_add_fuzzer(Model Model)
weft_add_fuzzer(Parameters Passes)
weft_add_fuzzer(Pins Report)

if(WEFT_SANITIZE)
  # Only these files guide the fuzzers, so that the rest of the plugin stays fast.
  set(parsers lib/Model/Parser.cpp lib/Model/Printer.cpp lib/Report/Lock.cpp
    lib/Report/Pins.cpp lib/Support/SourceText.cpp passes/LICMPass.cpp passes/PeelPass.cpp
    passes/UnrollPass.cpp)
  list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/")
  set_source_files_properties(${parsers} TARGET_DIRECTORY WeftModel WeftPasses PROPERTIES
    COMPILE_OPTIONS -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
endif()

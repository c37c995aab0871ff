# WEFT_SANITIZE: all of Weft's C++ under AddressSanitizer and UBSan, with assertions.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "WEFT_SANITIZE needs clang as the compiler")
endif()
execute_process(
  COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
  OUTPUT_VARIABLE weft_asan_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT EXISTS "${weft_asan_runtime}")
  weft_require(NO "the sanitizers' runtime" libclang-rt-${WEFT_LLVM_MAJOR}-dev)
endif()

# Weft has no assertions of its own, but LLVM's headers have many. Their classes
# change layout with LLVM_ENABLE_ABI_BREAKING_CHECKS, which stays as installed.
target_compile_options(WeftSettings INTERFACE
  -fsanitize=address,undefined -fno-sanitize-recover=all -UNDEBUG -D_GLIBCXX_ASSERTIONS
  -O1 -gline-tables-only -fno-omit-frame-pointer -fsanitize-address-outline-instrumentation)
target_link_options(WeftSettings INTERFACE -fsanitize=address,undefined)

# LLVM's inline allocators would poison memory that libLLVM then hands out as it
# is. A fault aborts, since a test that expects an error accepts status 1.
set(weft_asan_options allow_user_poisoning=0:abort_on_error=1)
set(defaults "${PROJECT_BINARY_DIR}/SanitizerOptions.cpp")
file(CONFIGURE OUTPUT "${defaults}" CONTENT [[
extern "C" const char *__asan_default_options() { return "@weft_asan_options@"; }
]])
target_sources(WeftSettings INTERFACE
  "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${defaults}>")

# Fills <directory> with LLVM's tools. Those that can load the plugin are not
# instrumented, and get the runtime from a script.
function(weft_wrap_hosts directory)
  file(MAKE_DIRECTORY "${directory}")
  file(GLOB tools "${LLVM_TOOLS_BINARY_DIR}/*")
  foreach(tool IN LISTS tools)
    get_filename_component(name "${tool}" NAME)
    if(name MATCHES "^(clang|clang\\+\\+|flang|ld\\.lld|opt)$")
      # The others do not free their memory before they exit.
      string(COMPARE EQUAL "${name}" opt detect_leaks)
      configure_file("${PROJECT_SOURCE_DIR}/tools/cmake/sanitized-host.in"
        "${directory}/${name}" @ONLY)
    else()
      file(CREATE_LINK "${tool}" "${directory}/${name}" SYMBOLIC)
    endif()
  endforeach()
endfunction()

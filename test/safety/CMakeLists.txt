# The promises under other flags, on large inputs and from run to run.

set(topics contexts debugging determinism flags growth stress)
# The runtimes of sanitizers and profiles are installed for one version only.
if(WEFT_LLVM_MAJOR EQUAL 22)
  list(APPEND topics instrumentation)
endif()
foreach(topic IN LISTS topics)
  add_test(NAME safety/${topic}
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_${topic}.py")
  set_tests_properties(safety/${topic} PROPERTIES ENVIRONMENT
    "WEFT_PLUGIN=$<TARGET_FILE:Weft>;WEFT_TOOLS=${LLVM_TOOLS_BINARY_DIR};WEFT_OPENMP=${WEFT_OPENMP}")
endforeach()

# The weft program, run as a user runs it, on records that the plugin writes.

foreach(topic check docs inputs plugin report)
  add_test(NAME report/${topic}
    COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/test_${topic}.py")
  set_property(TEST report/${topic} PROPERTY ENVIRONMENT
    "WEFT_PROGRAM=$<TARGET_FILE:WeftTool>" "WEFT_PLUGIN=$<TARGET_FILE:Weft>"
    "WEFT_TOOLS=${LLVM_TOOLS_BINARY_DIR}")
endforeach()

# Weft as a user has it: installed, outside the checkout, under other build tools.

foreach(topic caches cmake distributed fetch flags lto packages)
  add_test(NAME install/${topic}
    COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_${topic}.py")
  set_tests_properties(install/${topic} PROPERTIES
    ENVIRONMENT "WEFT_BUILD=${PROJECT_BINARY_DIR};WEFT_LLVM_MAJOR=${WEFT_LLVM_MAJOR}")
endforeach()
# It builds the plugin, so it goes first and has two cores.
set_tests_properties(install/fetch PROPERTIES PROCESSORS 2 COST 1000)

add_executable(WeftTool Baseline.cpp Check.cpp Diff.cpp Explain.cpp Flags.cpp
  Inputs.cpp Main.cpp Report.cpp)
target_link_libraries(WeftTool PRIVATE WeftReport LLVM)
target_compile_definitions(WeftTool PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
set_target_properties(WeftTool PROPERTIES
  OUTPUT_NAME weft
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

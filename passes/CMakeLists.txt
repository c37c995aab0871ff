weft_add_layer(Passes ON Emit Lift Plan Program
  SOURCES CSEPass.cpp CallFusePass.cpp CommandLine.cpp Deferral.cpp
    HoldBack.cpp IVSRPass.cpp LICMPass.cpp LinkRounding.cpp NestEngine.cpp
    NestPass.cpp NestScreen.cpp PassTable.cpp PeelPass.cpp Pipeline.cpp
    PlanText.cpp
    Records/FinalLoops.cpp Records/RecordPasses.cpp Records/RecordWriter.cpp
    Records/SourceLoops.cpp Records/Strides.cpp Records/Versions.cpp
    RemainderMarks.cpp Reminders.cpp ReportOnly.cpp SoAPass.cpp Stage.cpp
    ThinLTO.cpp Twins.cpp UnrollPass.cpp Verdicts.cpp VerifyEach.cpp
    WideProducts.cpp)

# The plugin links no LLVM library: its host provides those symbols.
add_library(Weft MODULE BuildCheck.cpp Plugin.cpp)
target_link_libraries(Weft PRIVATE WeftPasses)
target_compile_definitions(Weft PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/Exports.map")
target_link_options(Weft PRIVATE "LINKER:--version-script=${exports}"
  "LINKER:--build-id=${WEFT_BUILD_ID}")
target_precompile_headers(Weft REUSE_FROM WeftHeaders)
set_target_properties(Weft PROPERTIES
  LINK_DEPENDS "${exports}"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

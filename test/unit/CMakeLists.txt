find_package(GTest QUIET)
weft_require("${GTest_FOUND}" "GoogleTest for its tests" libgtest-dev)

add_executable(WeftUnitTests Main.cpp
  Dependence/BlockTest.cpp
  Dependence/CheckerTest.cpp
  Dependence/DependencesTest.cpp
  Dependence/InnerLoopTest.cpp
  Dependence/ThreadsTest.cpp
  Emit/BlockAstTest.cpp
  Emit/CodeBuilderTest.cpp
  Emit/GuardTest.cpp
  Emit/LoopAstTest.cpp
  Emit/LoopsTest.cpp
  Model/ModelTest.cpp
  Plan/PlannerTest.cpp
  Plan/StreamingTest.cpp
  Scalar/DividerTest.cpp
  Support/SourceTextTest.cpp
  Support/VerifyTest.cpp
  Transform/ForwardTest.cpp
  Transform/ReindexTest.cpp
  Transform/TransformTest.cpp)
target_include_directories(WeftUnitTests PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/lib")
# The precompiled header is made with -fPIC, where a program would get -fPIE.
target_compile_options(WeftUnitTests PRIVATE -fPIC)
target_precompile_headers(WeftUnitTests REUSE_FROM WeftHeaders)

# libLLVM has an isl of its own. Ours must come after all its users and before
# libLLVM, and stay hidden, or the two would be mixed.
target_link_libraries(WeftUnitTests PRIVATE
  WeftPlan WeftEmit WeftTransform WeftDependence WeftModel WeftScalar WeftSupport
  "${WEFT_ISL_LIBRARY}" LLVM GTest::gtest ${CMAKE_DL_LIBS})
target_link_options(WeftUnitTests PRIVATE "LINKER:--exclude-libs,libPollyISL.a")

add_test(NAME unit COMMAND WeftUnitTests --gtest_brief=1)

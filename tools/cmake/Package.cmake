# What 'cmake --install' installs, and the .deb and tarball that CPack makes.

# The program finds the plugin at ../lib, in the build directory as well.
install(TARGETS Weft WeftTool LIBRARY DESTINATION lib RUNTIME DESTINATION bin)
set_target_properties(WeftTool PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

include(CMakePackageConfigHelpers)
set(generated "${PROJECT_BINARY_DIR}/generated")
configure_file(tools/cmake/WeftConfig.cmake.in "${generated}/WeftConfig.cmake" @ONLY)
# It runs in the compiler, so the project's target architecture does not matter.
write_basic_package_version_file("${generated}/WeftConfigVersion.cmake"
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES "${generated}/WeftConfig.cmake" "${generated}/WeftConfigVersion.cmake"
  tools/cmake/WeftTargets.cmake DESTINATION lib/cmake/Weft)

set(CPACK_PACKAGE_NAME weft-${WEFT_LLVM_MAJOR})
set(documents share/doc/${CPACK_PACKAGE_NAME})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${documents})
install(DIRECTORY docs DESTINATION ${documents})
install(FILES tools/cmake/copyright DESTINATION ${documents})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME
  ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Weft project")
set(CPACK_PACKAGE_DESCRIPTION
  "The plugin for clang, flang, opt and lld ${WEFT_LLVM_MAJOR}, the weft program and a CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "clang-${WEFT_LLVM_MAJOR}, lld-${WEFT_LLVM_MAJOR}, libllvm${WEFT_LLVM_MAJOR}")
# The packages for different versions of LLVM have the same files.
foreach(relation PROVIDES CONFLICTS REPLACES)
  set(CPACK_DEBIAN_PACKAGE_${relation} weft)
endforeach()
include(CPack)

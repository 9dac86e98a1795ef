# Installing. The package files hold relative paths, so the prefix can be chosen late or moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_destination "${CMAKE_INSTALL_LIBDIR}/cmake/slerp")
set(runtime_destination "${CMAKE_INSTALL_LIBDIR}")
if(WIN32)
  set(runtime_destination "${CMAKE_INSTALL_BINDIR}")
endif()

install(FILES include/slerp.h TYPE INCLUDE)
foreach(library ${slerp_static} ${slerp_import})
  install(FILES "${slerp_library_dir}/${library}" TYPE LIB)
endforeach()
if(slerp_shared)
  install(PROGRAMS "${slerp_runtime_dir}/${slerp_shared}" DESTINATION "${runtime_destination}")
endif()

configure_package_config_file(cmake/slerp-config.cmake.in slerp-config.cmake
  INSTALL_DESTINATION "${package_destination}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR runtime_destination)
write_basic_package_version_file(slerp-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  cmake/slerp-targets.cmake
  "${PROJECT_BINARY_DIR}/slerp-config.cmake"
  "${PROJECT_BINARY_DIR}/slerp-config-version.cmake"
  DESTINATION "${package_destination}")

file(RELATIVE_PATH headers_from_libraries "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM slerp_system_libraries PREPEND -l OUTPUT_VARIABLE private_libraries)
list(JOIN private_libraries " " private_libraries)
configure_file(cmake/slerp.pc.in slerp.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/slerp.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# The targets, for a build and for an installation alike. The includer says where the files are.

add_library(slerp::static STATIC IMPORTED ${slerp_scope})
set_target_properties(slerp::static PROPERTIES
  IMPORTED_LOCATION "${slerp_library_dir}/${slerp_static}"
  INTERFACE_INCLUDE_DIRECTORIES "${slerp_include_dir}"
  INTERFACE_COMPILE_OPTIONS "${slerp_compile_options}"
  INTERFACE_LINK_LIBRARIES "${slerp_system_libraries}"
  # A program keeps only the functions that it calls.
  INTERFACE_LINK_OPTIONS "$<$<PLATFORM_ID:Linux,Android>:LINKER:--gc-sections>")

if(slerp_shared)
  add_library(slerp::shared SHARED IMPORTED ${slerp_scope})
  set_target_properties(slerp::shared PROPERTIES
    IMPORTED_LOCATION "${slerp_runtime_dir}/${slerp_shared}"
    IMPORTED_IMPLIB "${slerp_library_dir}/${slerp_import}"
    INTERFACE_INCLUDE_DIRECTORIES "${slerp_include_dir}")
endif()

add_library(slerp::slerp INTERFACE IMPORTED ${slerp_scope})
if(slerp_shared AND BUILD_SHARED_LIBS)
  target_link_libraries(slerp::slerp INTERFACE slerp::shared)
else()
  target_link_libraries(slerp::slerp INTERFACE slerp::static)
endif()

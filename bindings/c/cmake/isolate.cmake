# Makes a static library that defines only our own functions.
#
# Cargo's archive also has Rust's `sqrt`, `fmod` and the like, which would replace the program's own, and
# runtime symbols that clash with any other Rust library's. After link-time optimisation, all else is one object.

set(object "${cargo_output_dir}/slerp.o")
set(archive "${PROJECT_BINARY_DIR}/libslerp.a")
list(APPEND rustc_options "--emit=obj=${object}")
list(APPEND cargo_outputs "${object}")

if(EMSCRIPTEN)
  set(hide "${CMAKE_COMMAND}" -E copy)
else()
  # The linker merges each `DW.ref` with its namesakes, so those must stay global.
  set(hide "${CMAKE_OBJCOPY}" --strip-debug --wildcard --keep-global-symbol=slerp_* --keep-global-symbol=DW.ref.*)
endif()
add_custom_command(OUTPUT "${archive}"
  COMMAND ${hide} "${object}" slerp.o
  COMMAND "${CMAKE_AR}" rcs "${archive}" slerp.o
  DEPENDS slerp-cargo "${object}"
  VERBATIM)
add_custom_target(slerp-archive ALL DEPENDS "${archive}")

set(slerp_library_dir "${PROJECT_BINARY_DIR}")
set(static_builder slerp-archive)

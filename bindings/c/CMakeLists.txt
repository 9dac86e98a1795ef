# Builds the library with Cargo, and gives the targets slerp::slerp, slerp::static and slerp::shared.
cmake_minimum_required(VERSION 3.21)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(slerp VERSION ${version} LANGUAGES C)

find_program(SLERP_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT SLERP_CARGO)
  message(FATAL_ERROR "slerp is built with Cargo, which was not found. Get Rust from https://rustup.rs")
endif()

option(SLERP_INSTALL "Install the libraries, the header and the package files" ${PROJECT_IS_TOP_LEVEL})
set(SLERP_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
if(EMSCRIPTEN)
  set(SLERP_RUST_TARGET wasm32-unknown-emscripten)
  set(SLERP_CARGO_PROFILE web CACHE STRING "The Cargo profile")
  set(SLERP_WASM_FEATURES +simd128 CACHE STRING "+simd128, +simd128,+relaxed-simd or -simd128")
else()
  set(SLERP_RUST_TARGET "" CACHE STRING "Rust's name for the target, when cross-compiling")
  # The build type does not matter: nobody debugs their own program better for a slow slerp.
  set(SLERP_CARGO_PROFILE c CACHE STRING "The Cargo profile")
endif()
if(CMAKE_CROSSCOMPILING AND NOT SLERP_RUST_TARGET)
  message(FATAL_ERROR "To cross-compile slerp, set SLERP_RUST_TARGET, as in aarch64-unknown-linux-gnu")
endif()

# What Cargo makes on each platform, and what the static library needs beside it.
set(slerp_static libslerp.a)
if(EMSCRIPTEN)
  set(environment "RUSTFLAGS=-Ctarget-feature=${SLERP_WASM_FEATURES}")
  set(cargo_options --crate-type staticlib)
  if(SLERP_WASM_FEATURES MATCHES "[+]simd128")
    set(slerp_compile_options -msimd128)
  endif()
elseif(WIN32)
  set(slerp_shared slerp.dll)
  set(slerp_import libslerp.dll.a)
  if(MSVC)
    set(slerp_static slerp.lib)
    set(slerp_import slerp.dll.lib)
  endif()
  set(slerp_system_libraries ntdll userenv ws2_32 dbghelp synchronization)
elseif(APPLE)
  set(slerp_shared libslerp.dylib)
  set(rustc_options -Clink-arg=-Wl,-install_name,@rpath/libslerp.dylib)
else()
  set(slerp_shared libslerp.so)
  set(rustc_options -Clink-arg=-Wl,-soname,libslerp.so)
  if(NOT ANDROID)
    set(slerp_system_libraries pthread dl m)
  endif()
endif()
if(SLERP_RUST_TARGET)
  list(APPEND cargo_options --target ${SLERP_RUST_TARGET})
  list(APPEND rustc_options "-Clinker=${CMAKE_C_COMPILER}")
endif()

string(REGEX REPLACE "^dev$" debug profile_folder "${SLERP_CARGO_PROFILE}")
cmake_path(APPEND SLERP_CARGO_TARGET_DIR ${SLERP_RUST_TARGET} ${profile_folder} OUTPUT_VARIABLE cargo_output_dir)
set(cargo_outputs ${slerp_static} ${slerp_shared} ${slerp_import})
list(TRANSFORM cargo_outputs PREPEND "${cargo_output_dir}/")
set(slerp_library_dir "${cargo_output_dir}")
set(slerp_runtime_dir "${cargo_output_dir}")
set(slerp_include_dir "${PROJECT_SOURCE_DIR}/include")
set(static_builder slerp-cargo)
if(NOT WIN32 AND NOT APPLE AND SLERP_CARGO_PROFILE MATCHES "^(c|web)$")
  include(cmake/isolate.cmake)
endif()

# It always runs, because Cargo knows best what is out of date. Make's flags name a job server that this
# command is not given, which Cargo would warn of.
add_custom_target(slerp-cargo ALL
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS ${environment}
    "${SLERP_CARGO}" rustc --locked --profile ${SLERP_CARGO_PROFILE} --target-dir "${SLERP_CARGO_TARGET_DIR}" ${cargo_options} -- ${rustc_options}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  BYPRODUCTS ${cargo_outputs}
  USES_TERMINAL VERBATIM)

set(slerp_scope GLOBAL)
include(cmake/slerp-targets.cmake)
add_dependencies(slerp::static ${static_builder})
if(slerp_shared)
  add_dependencies(slerp::shared slerp-cargo)
endif()

if(SLERP_INSTALL)
  include(cmake/install.cmake)
endif()

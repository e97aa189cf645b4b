# Natively this builds the library and its tests. Under `emcmake` it builds the WebAssembly engine.
cmake_minimum_required(VERSION 3.24)
project(softmargin LANGUAGES CXX)

option(SOFTMARGIN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of the compiler's time goes into the standard headers and Eigen, which a unity build reads once for many files.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile the files of a target together")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_BUILD_TYPE AND NOT SOFTMARGIN_SANITIZE)
  set(CMAKE_BUILD_TYPE Release)
endif()

include(FetchContent)

find_package(Eigen3 QUIET NO_MODULE)
if(NOT TARGET Eigen3::Eigen)
  # Only the headers are wanted, so the source folder is one that has no build of its own.
  FetchContent_Declare(eigen GIT_REPOSITORY https://gitlab.com/libeigen/eigen.git GIT_TAG 5.0.1 GIT_SHALLOW ON
                             SOURCE_SUBDIR Eigen)
  FetchContent_MakeAvailable(eigen)
  add_library(Eigen3::Eigen INTERFACE IMPORTED)
  target_include_directories(Eigen3::Eigen INTERFACE ${eigen_SOURCE_DIR})
endif()

add_library(common INTERFACE)
target_include_directories(common INTERFACE cpp)
target_link_libraries(common INTERFACE Eigen3::Eigen)
# A fused multiply-add would change the bits from one machine to the next, and break the precise sums.
target_compile_options(common INTERFACE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow)

# The engine is downloaded with every page, so only the files with inner loops are compiled for speed.
file(GLOB fast_sources CONFIGURE_DEPENDS cpp/data/*.cpp cpp/kernel/*.cpp)
foreach(name solver/basis solver/dual solver/line solver/smo solver/subproblem solver/survey solver/working_set
             model/screen)
  list(APPEND fast_sources ${PROJECT_SOURCE_DIR}/cpp/${name}.cpp)
endforeach()
file(GLOB small_sources CONFIGURE_DEPENDS cpp/solver/*.cpp cpp/model/*.cpp cpp/selection/*.cpp)
list(REMOVE_ITEM small_sources ${fast_sources})

add_library(inner_loops OBJECT ${fast_sources})
add_library(softmargin STATIC ${small_sources} $<TARGET_OBJECTS:inner_loops>)
target_link_libraries(inner_loops PRIVATE common)
target_link_libraries(softmargin PUBLIC common)

if(EMSCRIPTEN)
  # Eigen vectorises through the SSE headers. No C++ exception is thrown: errors cross the boundary as values.
  target_compile_options(common INTERFACE -msimd128 -msse4.2 -fno-exceptions -Wno-version-check)
  # Nor does any code ask for the type of an object, so the names of types are left out.
  target_compile_options(common INTERFACE -fno-rtti -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  # The loops that matter are vectorised by hand, and the browser unrolls long loops itself.
  target_compile_options(inner_loops PRIVATE -O2 -fno-vectorize -fno-slp-vectorize
                                             "SHELL:-mllvm -unroll-runtime=false")
  # Inlining more than this only copies the slow paths of the standard containers.
  target_compile_options(inner_loops PRIVATE "SHELL:-mllvm -inline-threshold=50" "SHELL:-mllvm -inlinehint-threshold=50")
  # WebAssembly has no aligned loads for Eigen to prepare for.
  target_compile_definitions(common INTERFACE EIGEN_MAX_ALIGN_BYTES=0 EIGEN_MAX_STATIC_ALIGN_BYTES=0)
  target_compile_options(softmargin PUBLIC -Oz)

  file(GLOB engine_sources CONFIGURE_DEPENDS cpp/wasm/*.cpp)
  add_executable(engine ${engine_sources})
  set(glue ${PROJECT_SOURCE_DIR}/cpp/wasm)
  set_target_properties(engine PROPERTIES SUFFIX .mjs LINK_DEPENDS "${glue}/unused_types.js;${glue}/objects.js")
  target_link_libraries(engine PRIVATE softmargin)
  target_link_options(engine PRIVATE
    -Os -msimd128 -fno-exceptions -fno-rtti -Wno-version-check
    -lembind --js-library=${glue}/unused_types.js --post-js=${glue}/objects.js
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sWASM_ASYNC_COMPILATION=0
    -sINCOMING_MODULE_JS_API=wasmBinary,locateFile,print,printErr
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sPOLYFILL=0
    -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)
else()
  # GCC takes the sources of a unity build for headers.
  target_compile_options(common INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  if(SOFTMARGIN_SANITIZE)
    target_compile_options(common INTERFACE -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(common INTERFACE _GLIBCXX_ASSERTIONS)
    target_link_options(common INTERFACE -fsanitize=address,undefined)
  endif()

  find_package(Catch2 3 QUIET)
  if(NOT Catch2_FOUND)
    FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.16.0 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(Catch2)
  endif()

  file(GLOB test_sources CONFIGURE_DEPENDS tests/cpp/*.cpp)
  add_executable(unit_tests ${test_sources})
  target_link_libraries(unit_tests PRIVATE softmargin Catch2::Catch2WithMain)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # conda-forge's Catch2 needs the newer C++ runtime that lies beside it, which the loader finds but the linker does not.
    target_link_options(unit_tests PRIVATE LINKER:--allow-shlib-undefined)
  endif()
  enable_testing()
  add_test(NAME unit_tests COMMAND unit_tests)
endif()

# Natively this builds the library, and its tests on request. Under `emcmake` it builds the WebAssembly engine.
cmake_minimum_required(VERSION 3.24)
project(softmargin VERSION 0.1.0 LANGUAGES CXX)

option(SOFTMARGIN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SOFTMARGIN_TESTS "Build the tests, which need Catch2" ${SOFTMARGIN_SANITIZE})

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT SOFTMARGIN_SANITIZE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endif()

include(FetchContent)
include(GNUInstallDirs)

find_package(Eigen3 QUIET NO_MODULE)
if(NOT TARGET Eigen3::Eigen)
  # Only the headers are wanted, so the source folder is one that has no build of its own.
  FetchContent_Declare(eigen GIT_REPOSITORY https://gitlab.com/libeigen/eigen.git GIT_TAG 5.0.1 GIT_SHALLOW ON
                             SOURCE_SUBDIR Eigen)
  FetchContent_MakeAvailable(eigen)
  add_library(Eigen3::Eigen INTERFACE IMPORTED)
  target_include_directories(Eigen3::Eigen INTERFACE ${eigen_SOURCE_DIR})
endif()

# How our own sources are compiled. None of it reaches a program that links the library.
function(softmargin_configure target)
  # Most of the compiler's time goes into the standard headers and Eigen, which a unity build reads once for many files.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_EXTENSIONS OFF
                                             CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cpp ${PROJECT_SOURCE_DIR}/cpp/include
                                               ${PROJECT_BINARY_DIR}/generated)
  target_compile_features(${target} PRIVATE cxx_std_20)
  # A fused multiply-add would change the bits from one machine to the next, and break the precise sums. GCC takes the
  # sources of a unity build for headers.
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                                           $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  if(EMSCRIPTEN)
    # Eigen vectorises through the SSE headers. No C++ exception is thrown: errors cross the boundary as values.
    target_compile_options(${target} PRIVATE -msimd128 -msse4.2 -fno-exceptions -fno-rtti -fno-threadsafe-statics -Wno-version-check)
    # All is compiled for size. The inner loops are vectorised and unrolled by hand: see cpp/base/simd.hpp.
    # V8 optimises a function only for its next call, and takes longer over a large one. So a function that is not inline
    # stays apart from its one caller.
    target_compile_options(${target} PRIVATE -Oz -flto -finline-hint-functions)
    # These save 4 KB of the download. Equal instances of a template are merged before each is inlined into its one caller,
    # and virtual calls are resolved. The inliner counts a load or a store as the several bytes that it takes. No load moves
    # out of a loop, where it would need a local of its own, so a hot loop keeps the addresses of its arrays in locals.
    target_compile_options(${target} PRIVATE "SHELL:-Xclang -fmerge-functions" -fvisibility=hidden -fwhole-program-vtables
                                             -fvirtual-function-elimination)
    foreach(option enable-load-pre=false licm-mssa-optimization-cap=0 inline-memaccess-cost=5
                   jump-threading-threshold=12)
      target_compile_options(${target} PRIVATE "SHELL:-mllvm -${option}")
      target_link_options(${target} PRIVATE -Wl,-mllvm,-${option})
    endforeach()
    # WebAssembly has no aligned loads for Eigen to prepare for.
    target_compile_definitions(${target} PRIVATE EIGEN_MAX_ALIGN_BYTES=0 EIGEN_MAX_STATIC_ALIGN_BYTES=0
                                                 EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  elseif(SOFTMARGIN_SANITIZE)
    target_compile_options(${target} PRIVATE -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()

# See cpp/kernel/kernel.hpp.
file(GLOB kernel_files CONFIGURE_DEPENDS cpp/kernel/functions/*.cpp)
list(TRANSFORM kernel_files REPLACE "^.*/([^/]+)[.]cpp$" "SOFTMARGIN_KERNEL(\\1)" OUTPUT_VARIABLE kernel_lines)
list(JOIN kernel_lines "\n" kernel_lines)
file(CONFIGURE OUTPUT generated/kernel_names.inc CONTENT "${kernel_lines}\n")

add_library(softmargin STATIC)
add_library(softmargin::softmargin ALIAS softmargin)
softmargin_configure(softmargin)
target_compile_features(softmargin PUBLIC cxx_std_20)
target_include_directories(softmargin PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include>
                                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(softmargin PUBLIC Eigen3::Eigen)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER sources EXCLUDE REGEX "/cpp/(wasm|library)/[^/]+$")

if(EMSCRIPTEN)
  target_sources(softmargin PRIVATE ${sources})

  file(GLOB engine_sources CONFIGURE_DEPENDS cpp/wasm/*.cpp)
  add_executable(engine ${engine_sources})
  softmargin_configure(engine)
  set_target_properties(engine PROPERTIES SUFFIX .mjs)
  target_link_libraries(engine PRIVATE softmargin)
  target_link_options(engine PRIVATE
    -Oz -msimd128 -fno-exceptions -fno-rtti -Wno-version-check -lembind
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sWASM_ASYNC_COMPILATION=0
    -sINCOMING_MODULE_JS_API=wasmBinary,locateFile,print,printErr
    -sDYNAMIC_EXECUTION=0 -sPOLYFILL=0 -sTEXTDECODER=2 -sEMBIND_STD_STRING_IS_UTF8=0 --closure=1
    # Binaryen too must leave functions apart from their one caller. The other option and the passes save 1 KB.
    -sBINARYEN_EXTRA_PASSES=--always-inline-max-function-size=6,--one-caller-inline-max-function-size=100,--flatten,--rereloop,-Oz,-Oz,--flatten,--rereloop,-Oz,-Oz
    -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)
  return()
endif()

file(GLOB library_sources CONFIGURE_DEPENDS cpp/library/*.cpp)
target_sources(softmargin PRIVATE ${sources} ${library_sources})
set_target_properties(softmargin PROPERTIES POSITION_INDEPENDENT_CODE ON)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/softmargin)
write_basic_package_version_file(softmargin-config-version.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS softmargin EXPORT softmargin)
install(DIRECTORY cpp/include/ TYPE INCLUDE)
install(EXPORT softmargin NAMESPACE softmargin:: FILE softmargin-targets.cmake DESTINATION ${package_folder})
install(FILES cpp/library/softmargin-config.cmake ${PROJECT_BINARY_DIR}/softmargin-config-version.cmake
        DESTINATION ${package_folder})

if(SOFTMARGIN_TESTS)
  find_package(Catch2 3 QUIET)
  if(NOT Catch2_FOUND)
    FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.16.0 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(Catch2)
  endif()

  file(GLOB test_sources CONFIGURE_DEPENDS tests/cpp/*.cpp)
  add_executable(unit_tests ${test_sources})
  softmargin_configure(unit_tests)
  target_link_libraries(unit_tests PRIVATE softmargin Catch2::Catch2WithMain)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # conda-forge's Catch2 needs the newer C++ runtime that lies beside it, which the loader finds but the linker does not.
    target_link_options(unit_tests PRIVATE LINKER:--allow-shlib-undefined)
  endif()
  enable_testing()
  add_test(NAME unit_tests COMMAND unit_tests)
endif()

cmake_minimum_required(VERSION 3.22)
# Debian's Cap'n Proto package needs C enabled.
project(waymark VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "An event-sourced save and progression store for games")

option(WAYMARK_BUILD_TOOLS "Build the waymark command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(WAYMARK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WAYMARK_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(WAYMARK_BUILD_FUZZERS "Build the libFuzzer targets (clang only)" OFF)
option(WAYMARK_WITH_ROCKSDB "Support folder saves. Without it, every save is one file" ON)
option(WAYMARK_UNITY_BUILD "Compile each folder as one unit" ON)
option(WAYMARK_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
set(WAYMARK_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(tools/cmake/dependencies.cmake)
include(tools/cmake/targets.cmake)

add_subdirectory(events)
add_subdirectory(projections)
add_subdirectory(migrate)
add_subdirectory(store)

add_library(waymark INTERFACE)
add_library(waymark::waymark ALIAS waymark)
target_link_libraries(waymark INTERFACE waymark_debugger waymark_store waymark_importers waymark_journey)

if(WAYMARK_BUILD_TOOLS OR WAYMARK_BUILD_TESTS)
    add_subdirectory(tools)
    add_subdirectory(examples)
endif()
if(WAYMARK_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
include(tools/cmake/install.cmake)

# Installs what Waymark needs on another platform, in the form that its find_package calls expect.
# SOURCES holds Debian's source packages. The libraries that are only headers are the system's.
cmake_minimum_required(VERSION 3.22)
project(waymark_libraries C CXX)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_LIBDIR lib)

function(add_c_library name header)
    file(GLOB sources ${ARGN})
    add_library(${name} STATIC ${sources})
    install(TARGETS ${name})
    install(FILES ${header} TYPE INCLUDE)
    file(CONFIGURE OUTPUT lib${name}.pc @ONLY CONTENT [[
Name: @name@
Description: @name@
Version: 0
Cflags: -I${pcfiledir}/../../include
Libs: -L${pcfiledir}/.. -l@name@
]])
    install(FILES ${PROJECT_BINARY_DIR}/lib${name}.pc DESTINATION lib/pkgconfig)
endfunction()

set(zstd ${SOURCES}/libzstd/lib)
add_c_library(zstd ${zstd}/zstd.h ${zstd}/common/*.c ${zstd}/compress/*.c ${zstd}/decompress/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_TRACE=0)
add_c_library(xxhash ${SOURCES}/xxhash/xxhash.h ${SOURCES}/xxhash/xxhash.c)

# Installs `target`, for find_package(package) to give as package::target. Its headers are the named folders of
# /usr/include, the rest of which is only for this machine.
function(install_package package target)
    if(NOT TARGET ${target})
        add_library(${target} INTERFACE)
    endif()
    install(TARGETS ${target} EXPORT ${package} INCLUDES DESTINATION include)
    install(EXPORT ${package} NAMESPACE ${package}:: FILE ${package}Config.cmake DESTINATION lib/cmake/${package})
    foreach(folder IN LISTS ARGN)
        install(CODE "file(CREATE_LINK /usr/include/${folder} ${CMAKE_INSTALL_PREFIX}/include/${folder} SYMBOLIC)")
    endforeach()
endfunction()

# Cap'n Proto without reflection or RPC. Its own build also compiles test helpers, which MinGW refuses.
set(capnp ${SOURCES}/capnproto)
set(kj_parts array common debug encoding exception hash io list memory mutex source-location string table time units)
set(capnp_parts any arena blob layout list message serialize)
list(TRANSFORM kj_parts REPLACE .+ ${capnp}/src/kj/\\0.c++)
list(TRANSFORM capnp_parts REPLACE .+ ${capnp}/src/capnp/\\0.c++)
add_library(capnp STATIC ${kj_parts} ${capnp_parts})
target_compile_definitions(capnp PUBLIC CAPNP_LITE)
# The source of 0.9.2 includes this header on Windows, but lacks it.
file(WRITE ${PROJECT_BINARY_DIR}/missing/win32-api-version.h "#define WIN32_LEAN_AND_MEAN\n")
target_include_directories(capnp PRIVATE ${capnp}/src ${PROJECT_BINARY_DIR}/missing)
install_package(CapnProto capnp capnp kj)
# The package includes every file named so. The schema compiler is the system's.
file(CONFIGURE OUTPUT CapnProtoConfig-compiler.cmake @ONLY CONTENT [[
set(CAPNP_EXECUTABLE /usr/bin/capnp)
set(CAPNPC_CXX_EXECUTABLE /usr/bin/capnpc-c++)
set(CAPNP_INCLUDE_DIRECTORY /usr/include)
include(${CMAKE_CURRENT_LIST_DIR}/CapnProtoMacros.cmake)
]])
install(FILES ${PROJECT_BINARY_DIR}/CapnProtoConfig-compiler.cmake ${capnp}/cmake/CapnProtoMacros.cmake
        DESTINATION lib/cmake/CapnProto)

add_library(fmt INTERFACE)
target_compile_definitions(fmt INTERFACE FMT_HEADER_ONLY)
install_package(fmt fmt fmt)
install_package(FastFloat fast_float fast_float)
install_package(Boost headers boost)
install_package(tomlplusplus tomlplusplus toml++)
install(CODE "file(CREATE_LINK /usr/include/rapidjson ${CMAKE_INSTALL_PREFIX}/include/rapidjson SYMBOLIC)")
install_package(CLI11 CLI11 CLI)
install_package(Catch2 Catch2 catch2)

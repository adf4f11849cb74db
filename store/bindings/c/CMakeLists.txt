file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(waymark_c SHARED ${sources})
add_library(waymark::c ALIAS waymark_c)
waymark_configure(waymark_c)
target_include_directories(waymark_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(waymark_c PRIVATE waymark::waymark)
set_source_files_properties(boundary.cpp PROPERTIES COMPILE_DEFINITIONS WAYMARK_VERSION="${PROJECT_VERSION}")
set_target_properties(waymark_c PROPERTIES DEFINE_SYMBOL WAYMARK_C_EXPORTS CXX_VISIBILITY_PRESET hidden)

# SOVERSION changes only if the ABI breaks. A game that links this needs no C++ compiler.
set_target_properties(waymark_c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1 INTERFACE_COMPILE_FEATURES "")

if(WIN32)
    set_target_properties(waymark_c PROPERTIES PREFIX "")
    # This comes before libstdc++, whose own way of ending a `thread_local` frees it first (GCC bug 80816).
    target_link_libraries(waymark_c PRIVATE $<$<CXX_COMPILER_ID:GNU>:mingw32>)
elseif(NOT APPLE)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(waymark_c PRIVATE LINKER:--version-script,${exports})
    if(NOT WAYMARK_SANITIZE)
        target_link_options(waymark_c PRIVATE LINKER:--no-undefined)
    endif()
    if(WAYMARK_WITH_ROCKSDB)
        # Closing a save while unloading would deadlock: RocksDB's threads need the loader's lock.
        target_link_options(waymark_c PRIVATE LINKER:-z,nodelete)
    endif()
    # A game ships RocksDB beside this library. Unlike a RUNPATH, an RPATH also finds what RocksDB needs.
    set_target_properties(waymark_c PROPERTIES INSTALL_RPATH $ORIGIN LINK_DEPENDS ${exports})
    target_link_options(waymark_c PRIVATE LINKER:--disable-new-dtags)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(waymark_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

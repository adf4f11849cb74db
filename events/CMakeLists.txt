waymark_add_library(events)
target_link_libraries(waymark_events
    PUBLIC Boost::headers
    PRIVATE CapnProto::capnp PkgConfig::waymark_xxhash PkgConfig::waymark_zstd)
# Only the headers, so that a game has nothing more to link or ship. It may have a fmt of its own.
target_include_directories(waymark_events SYSTEM PRIVATE ${WAYMARK_FMT_INCLUDE_DIR} ${WAYMARK_FAST_FLOAT_INCLUDE_DIR})
target_compile_definitions(waymark_events PRIVATE FMT_HEADER_ONLY fmt=waymark_fmt fast_float=waymark_fast_float)

# Generated code only works with the Cap'n Proto that made it, so it is never checked in.
set(CAPNPC_SRC_PREFIX ${CMAKE_CURRENT_SOURCE_DIR}/codec)
set(CAPNPC_OUTPUT_DIR ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${CAPNPC_OUTPUT_DIR})
capnp_generate_cpp(schema_source schema_header codec/save.capnp)
target_sources(waymark_events PRIVATE ${schema_source} ${schema_header})
set_source_files_properties(${schema_source} PROPERTIES LANGUAGE CXX)
if(NOT MSVC)
    set_source_files_properties(${schema_source} PROPERTIES
        COMPILE_OPTIONS "-w;-include;${CMAKE_CURRENT_SOURCE_DIR}/codec/capnp_prelude.hpp")
endif()

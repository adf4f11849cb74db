waymark_add_library(events)
target_link_libraries(waymark_events
    PUBLIC Boost::headers
    PRIVATE CapnProto::capnp PkgConfig::waymark_xxhash PkgConfig::waymark_zstd)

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

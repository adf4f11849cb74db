if(WAYMARK_WITH_ROCKSDB)
    waymark_add_library(store EXCEPT debugger bindings)
    target_link_libraries(waymark_store PRIVATE ${WAYMARK_ROCKSDB})
else()
    waymark_add_library(store EXCEPT debugger bindings backends/rocks)
endif()
target_link_libraries(waymark_store
    PUBLIC waymark_migrate Boost::headers
    PRIVATE CapnProto::capnp Threads::Threads PkgConfig::waymark_xxhash PkgConfig::waymark_zstd)
if(WIN32)
    target_link_libraries(waymark_store PRIVATE ntdll)
endif()

add_subdirectory(debugger)
add_subdirectory(bindings/c)
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(bindings/csharp)
endif()

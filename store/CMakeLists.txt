if(WAYMARK_WITH_ROCKSDB)
    waymark_add_library(store EXCEPT debugger bindings)
    # Debian's static RocksDB is not position-independent, so the shared one is linked.
    target_link_libraries(waymark_store PRIVATE RocksDB::rocksdb-shared)
else()
    waymark_add_library(store EXCEPT debugger bindings backends/rocks)
endif()
target_link_libraries(waymark_store
    PUBLIC waymark_migrate Boost::headers
    PRIVATE CapnProto::capnp Threads::Threads PkgConfig::waymark_xxhash PkgConfig::waymark_zstd)

add_subdirectory(debugger)
add_subdirectory(bindings/c)
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(bindings/csharp)
endif()

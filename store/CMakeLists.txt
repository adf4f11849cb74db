waymark_add_layer(store)
# Debian's static RocksDB is not position-independent, so the shared one is linked.
target_link_libraries(waymark_store
    PUBLIC waymark_migrate Boost::headers
    PRIVATE RocksDB::rocksdb-shared CapnProto::capnp Threads::Threads PkgConfig::waymark_xxhash PkgConfig::waymark_zstd)

add_subdirectory(c)

waymark_add_layer(events)
target_link_libraries(waymark_events PRIVATE CapnProto::capnp PkgConfig::waymark_xxhash PkgConfig::waymark_zstd)

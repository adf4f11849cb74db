waymark_add_layer(projections)
target_link_libraries(waymark_projections
    PUBLIC waymark_events
    PRIVATE $<BUILD_INTERFACE:tomlplusplus::tomlplusplus> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
            PkgConfig::waymark_xxhash)

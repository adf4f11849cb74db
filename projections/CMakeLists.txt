waymark_add_library(projections EXCEPT journey)
target_link_libraries(waymark_projections
    PUBLIC waymark_events
    PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::waymark_xxhash)
# Only the headers: some systems build toml++ as a shared library, which a game would have to ship.
target_include_directories(waymark_projections SYSTEM
    PRIVATE $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)

add_subdirectory(journey)

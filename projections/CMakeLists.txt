waymark_add_library(projections EXCEPT journey)
target_link_libraries(waymark_projections
    PUBLIC waymark_events
    PRIVATE Boost::headers PkgConfig::waymark_xxhash)
# Only the headers: some systems build toml++ as a shared library, which a game would have to ship.
target_include_directories(waymark_projections SYSTEM
    PRIVATE $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES> ${WAYMARK_RAPIDJSON_INCLUDE_DIR})
# A game may have another version of RapidJSON.
target_compile_definitions(waymark_projections PRIVATE RAPIDJSON_NAMESPACE=waymark_rapidjson)

add_subdirectory(journey)

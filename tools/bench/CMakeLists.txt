if(NOT WAYMARK_BUILD_BENCHMARKS)
    return()
endif()
find_package(nlohmann_json CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)
pkg_check_modules(peers REQUIRED IMPORTED_TARGET sqlite3 lmdb libxxhash zlib)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(waymark_bench ${sources})
waymark_configure(waymark_bench)
target_link_libraries(waymark_bench PRIVATE waymark::waymark benchmark::benchmark PkgConfig::peers
                                            RocksDB::rocksdb-shared nlohmann_json::nlohmann_json fmt::fmt)
add_dependencies(waymark_bench waymark_cli)
target_compile_definitions(waymark_bench PRIVATE WAYMARK_BUILT_COMMAND="$<TARGET_FILE:waymark_cli>")

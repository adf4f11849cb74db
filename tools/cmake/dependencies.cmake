# What the library itself needs. The tools, tests and benchmarks find their own.
find_package(Threads REQUIRED)
find_package(CapnProto CONFIG REQUIRED)
if(WAYMARK_WITH_ROCKSDB)
    find_package(RocksDB CONFIG REQUIRED)
    # Debian's static RocksDB is not position-independent, and Windows' shared one has only the C interface.
    set(WAYMARK_ROCKSDB RocksDB::rocksdb$<$<NOT:$<PLATFORM_ID:Windows>>:-shared>)
endif()
find_package(Boost CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
# Its CMake package has no target in 1.1.0.
find_path(WAYMARK_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_path(WAYMARK_FMT_INCLUDE_DIR fmt/format.h REQUIRED)
find_path(WAYMARK_FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(waymark_xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
pkg_check_modules(waymark_zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

file(GLOB helpers CONFIGURE_DEPENDS support/*.cpp)
add_library(log_support STATIC ${helpers})
waymark_configure(log_support)
target_link_libraries(log_support PUBLIC waymark::waymark RocksDB::rocksdb-shared Threads::Threads)

waymark_add_tests(log ${CMAKE_CURRENT_SOURCE_DIR} log_support)
waymark_add_skippable_test(log mount)
set_target_properties(test_log PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(test_log waymark_cli)

add_executable(soak programs/soak.cpp)
waymark_configure(soak)
target_link_libraries(soak PRIVATE log_support)
set_target_properties(soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# The drivers that ./run builds.
add_executable(waymark_calls_cpp EXCLUDE_FROM_ALL calls.cpp)
waymark_configure(waymark_calls_cpp)
# The portable build has its own system headers, without nlohmann's.
target_compile_options(waymark_calls_cpp PRIVATE -idirafter /usr/include)
target_link_libraries(waymark_calls_cpp PRIVATE waymark::waymark)

add_executable(waymark_calls_c EXCLUDE_FROM_ALL calls.c)
waymark_set_warnings(waymark_calls_c)
target_link_libraries(waymark_calls_c PRIVATE waymark::c)

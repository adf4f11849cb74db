# Writes the bindings' declarations from the tables. Its output is committed, so that a build for another platform, or
# an engine that compiles the C# itself, need not run it.
if(CMAKE_CROSSCOMPILING)
    return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(waymark_declare ${sources})
waymark_configure(waymark_declare)
target_compile_options(waymark_declare PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_link_libraries(waymark_declare PRIVATE waymark::waymark fmt::fmt)

find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(waymark_cli ${command_sources})
waymark_configure(waymark_cli)
set_target_properties(waymark_cli PROPERTIES OUTPUT_NAME waymark RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS WAYMARK_VERSION="${PROJECT_VERSION}")
target_link_libraries(waymark_cli PRIVATE waymark::waymark CLI11::CLI11 fmt::fmt Threads::Threads)

# A folder here with a CMakeLists.txt is a tool of its own, or a part of the command with its own build steps.
file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

cmake_minimum_required(VERSION 3.22)
project(game CXX)

include(FetchContent)
FetchContent_Declare(waymark GIT_REPOSITORY ${WAYMARK_URL} GIT_TAG main)
FetchContent_MakeAvailable(waymark)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE waymark::waymark)

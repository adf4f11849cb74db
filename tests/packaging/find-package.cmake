cmake_minimum_required(VERSION 3.22)
project(game CXX)

find_package(waymark 0.1 REQUIRED)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE waymark::waymark)

cmake_minimum_required(VERSION 3.22)
project(game C)

find_package(waymark 0.1 REQUIRED COMPONENTS c)

add_executable(game main.c)
target_link_libraries(game PRIVATE waymark::c)

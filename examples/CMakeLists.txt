# Each folder with a main.cpp is a program, built as build/examples/<folder>.
file(GLOB programs CONFIGURE_DEPENDS */main.cpp)
foreach(program IN LISTS programs)
    cmake_path(GET program PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(WIN32 AND name STREQUAL "apiary")
        continue()  # It draws on a POSIX terminal.
    endif()
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(example_${name} ${sources})
    waymark_configure(example_${name})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE waymark::waymark)
endforeach()

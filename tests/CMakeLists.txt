find_package(Catch2 CONFIG REQUIRED)
add_link_options(${WAYMARK_TEST_LINK_OPTIONS})

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support_sources})
waymark_configure(test_support)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # It holds Catch2 itself.
# Test code is long and runs briefly, so it is not worth optimising.
target_compile_options(test_support PUBLIC -O0)
if(MINGW)
    target_compile_options(test_support PUBLIC -Wa,-mbig-obj)
endif()
target_link_libraries(test_support PUBLIC Catch2::Catch2 waymark_events)

# Sets `variable` to a file that starts `target`, for a test that does so itself. Under qemu, that is a script.
function(waymark_starter variable target)
    set(${variable} $<TARGET_FILE:${target}> PARENT_SCOPE)
    if(CMAKE_CROSSCOMPILING_EMULATOR MATCHES "^qemu")
        set(script ${PROJECT_BINARY_DIR}/tests/emulated-${target})
        file(GENERATE OUTPUT ${script}
             CONTENT "#!/bin/sh\nexec ${CMAKE_CROSSCOMPILING_EMULATOR} -0 \"$0\" '$<TARGET_FILE:${target}>' \"$@\"\n"
             FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
        set(${variable} ${script} PARENT_SCOPE)
    endif()
endfunction()
waymark_starter(waymark_command waymark_cli)

# The Catch2 program test_<name>, from the sources directly in `folder`, linked to the remaining arguments.
# It runs in the project's root, with the built command's path in WAYMARK_COMMAND.
function(waymark_add_tests name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        return()
    endif()
    add_executable(test_${name} ${sources})
    waymark_configure(test_${name})
    target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
    add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT WAYMARK_COMMAND=${waymark_command})
endfunction()

# The hidden tests of test_<name> with this tag, which need something that a machine may lack.
function(waymark_add_skippable_test name tag)
    add_test(NAME ${name}_${tag} COMMAND test_${name} [${tag}] WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name}_${tag} PROPERTIES SKIP_RETURN_CODE 77 SKIP_REGULAR_EXPRESSION "No test cases matched")
endfunction()

waymark_add_tests(events events waymark_events)
waymark_add_tests(reading projections/reading waymark_projections)
waymark_add_tests(play projections/play waymark_migrate)
waymark_add_tests(journey projections/journey waymark_journey waymark_migrate)
waymark_add_tests(migrate migrate waymark_migrate waymark_journey)
waymark_add_tests(importers migrate/importers waymark_importers)
waymark_add_tests(save store waymark::waymark)
waymark_add_skippable_test(save system_calls)
waymark_add_tests(debugger store/debugger waymark::waymark)
waymark_add_tests(commands tools waymark_projections)

# Tests that need more than that have a CMakeLists.txt in their folder.
file(GLOB_RECURSE parts CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH folder)
    if(NOT folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
        add_subdirectory(${folder})
    endif()
endforeach()

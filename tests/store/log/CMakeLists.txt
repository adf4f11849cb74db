file(GLOB helpers CONFIGURE_DEPENDS support/*.cpp)
add_library(log_support STATIC ${helpers})
waymark_configure(log_support)
target_link_libraries(log_support PUBLIC waymark::waymark ${WAYMARK_ROCKSDB} Threads::Threads)

waymark_add_tests(log ${CMAKE_CURRENT_SOURCE_DIR} log_support)
waymark_add_skippable_test(log mount)
set_target_properties(test_log PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
# Only the threaded tests run under ThreadSanitizer, and they start no command.
if(NOT WAYMARK_SANITIZE STREQUAL "thread")
    add_dependencies(test_log waymark_cli)
endif()

add_executable(soak programs/soak.cpp)
waymark_configure(soak)
target_link_libraries(soak PRIVATE log_support)
set_target_properties(soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

if(UNIX)
    add_executable(endings programs/endings.cpp)
    waymark_configure(endings)
    target_include_directories(endings PRIVATE ${PROJECT_SOURCE_DIR}/store/bindings/c/include)
    target_link_libraries(endings PRIVATE waymark::waymark ${CMAKE_DL_LIBS})
    add_dependencies(endings waymark_c)
    if(NOT WAYMARK_SANITIZE)  # A sanitized library cannot be loaded late.
        set(late_library $<TARGET_FILE:waymark_c>)
    endif()
    waymark_starter(endings endings)
    add_test(NAME endings COMMAND ${endings} ${CMAKE_CURRENT_BINARY_DIR}/endings-scratch ${late_library})
    # The saves are left open on purpose.
    set_tests_properties(endings PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT WAYMARK_SANITIZE)  # A sanitizer must be loaded first.
    add_executable(clock_set_back programs/clock_set_back.cpp)
    waymark_configure(clock_set_back)
    target_link_libraries(clock_set_back PRIVATE waymark::waymark)
    add_test(NAME clock_set_back COMMAND clock_set_back ${CMAKE_CURRENT_BINARY_DIR}/clock-scratch)

    add_library(odd_file_systems MODULE programs/odd_file_systems.c)
    target_link_libraries(odd_file_systems PRIVATE ${CMAKE_DL_LIBS})
    add_test(NAME odd_file_systems
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs/odd-file-systems ${waymark_command}
                     $<TARGET_FILE:odd_file_systems> file $<IF:$<BOOL:${WAYMARK_WITH_ROCKSDB}>,folder,>
             COMMAND_EXPAND_LISTS)
endif()

# These run in this folder, and are given a folder of their own to empty and fill.
function(waymark_add_binding_test name)
    set(scratch ${CMAKE_CURRENT_BINARY_DIR}/${name}-scratch)
    add_test(NAME ${name} COMMAND sh -c [[rm -rf "$0" && mkdir "$0" && exec "$@" "$0"]] ${scratch} ${ARGN}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(test_c ${sources})
waymark_configure(test_c)
set_target_properties(test_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
                                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_options(test_c PRIVATE -O0 -Wpedantic)
target_link_libraries(test_c PRIVATE waymark::c)
waymark_add_binding_test(c ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test_c>)

if(WIN32)
    add_custom_command(TARGET test_c POST_BUILD
                       COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:waymark_c> $<TARGET_FILE_DIR:test_c>)
endif()
if(WIN32 OR APPLE OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_test(NAME declarations COMMAND waymark_declare --check WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME c_exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-exports $<TARGET_FILE:waymark_c>
                                ${PROJECT_SOURCE_DIR}/store/bindings/c/include/waymark/waymark.h)

if(WAYMARK_SANITIZE)
    # Only the C++ driver links all of a sanitizer's run-time.
    set_target_properties(test_c PROPERTIES LINKER_LANGUAGE CXX)
    # That run-time has its own allocator, and cannot be loaded late into Mono.
    return()
endif()

add_executable(test_c_allocations allocations.cpp)
waymark_configure(test_c_allocations)
target_link_libraries(test_c_allocations PRIVATE waymark::c)
waymark_add_binding_test(c_allocations $<TARGET_FILE:test_c_allocations>)

find_program(WAYMARK_MONO mono)
if(NOT TARGET waymark_csharp OR NOT WAYMARK_MONO)
    message(WARNING "The C# binding will not be tested, as mcs or mono is missing")
    return()
endif()

get_target_property(assembly waymark_csharp ASSEMBLY)
get_target_property(compile waymark_csharp COMPILE)
file(GLOB sources CONFIGURE_DEPENDS csharp/*.cs)
add_custom_command(OUTPUT Tests.exe
    COMMAND ${CMAKE_COMMAND} -E copy ${assembly} .
    COMMAND ${compile} -reference:Waymark.dll -out:Tests.exe ${sources}
    DEPENDS ${sources} ${assembly} COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(test_csharp ALL DEPENDS Tests.exe)
add_dependencies(test_csharp waymark_csharp waymark_c)
waymark_add_binding_test(csharp ${WAYMARK_MONO} ${CMAKE_CURRENT_BINARY_DIR}/Tests.exe)
set_tests_properties(csharp PROPERTIES ENVIRONMENT_MODIFICATION
                                       LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:waymark_c>)

find_program(WAYMARK_GENDARME gendarme)
if(WAYMARK_GENDARME)
    add_test(NAME csharp_lint COMMAND ${WAYMARK_GENDARME} --config ${CMAKE_CURRENT_SOURCE_DIR}/csharp/gendarme.xml
                                      --ignore ${CMAKE_CURRENT_SOURCE_DIR}/csharp/gendarme.ignore
                                      --set waymark --severity all --confidence all ${assembly})
endif()

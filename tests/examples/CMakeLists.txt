waymark_add_tests(examples ${CMAKE_CURRENT_SOURCE_DIR} waymark::waymark)
target_sources(test_examples PRIVATE ${PROJECT_SOURCE_DIR}/examples/apiary/apiary.cpp
                                     ${PROJECT_SOURCE_DIR}/examples/apiary/demo.cpp)

# The README's program, run in an empty folder with its rules.
add_test(NAME readme
         COMMAND sh -c "cd \"$(mktemp -d)\" && cp \"$0\" . && \"$@\"; rm -r \"$PWD\""
                 ${PROJECT_SOURCE_DIR}/examples/readme/rules.toml ${CMAKE_CROSSCOMPILING_EMULATOR}
                 $<TARGET_FILE:example_readme>)
set_tests_properties(readme PROPERTIES PASS_REGULAR_EXPRESSION "^completed open_press\r?\n15 gold\r?\n$")

# A game that only saves links no planner, importer or debugger.
add_executable(only_saves ${PROJECT_SOURCE_DIR}/examples/readme/main.cpp)
waymark_configure(only_saves)
target_include_directories(only_saves PRIVATE $<TARGET_PROPERTY:waymark::waymark,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(only_saves PRIVATE waymark_store)

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    set(page ${PROJECT_SOURCE_DIR}/docs/tutorial-cpp.md)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/reader)
    add_custom_command(OUTPUT ${folder}/main.cpp DEPENDS ${page} follow-tutorial
                       COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/follow-tutorial ${page} cpp ${folder}/main.cpp)
    add_executable(tutorial ${folder}/main.cpp)
    waymark_configure(tutorial)
    target_compile_options(tutorial PRIVATE -O0)
    target_link_libraries(tutorial PRIVATE waymark::waymark)
    add_test(NAME tutorial COMMAND sh -c "\"$0\" | diff expected.txt -" $<TARGET_FILE:tutorial> WORKING_DIRECTORY ${folder})
endif()

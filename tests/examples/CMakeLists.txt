waymark_add_tests(examples ${CMAKE_CURRENT_SOURCE_DIR} waymark::waymark)
target_sources(test_examples PRIVATE ${PROJECT_SOURCE_DIR}/examples/apiary/apiary.cpp
                                     ${PROJECT_SOURCE_DIR}/examples/apiary/demo.cpp)

# The README's program, run in an empty folder with its rules.
add_test(NAME readme
         COMMAND sh -c "cd \"$(mktemp -d)\" && cp \"$1\" . && \"$0\"; rm -r \"$PWD\"" $<TARGET_FILE:example_readme>
                 ${PROJECT_SOURCE_DIR}/examples/readme/rules.toml)
set_tests_properties(readme PROPERTIES PASS_REGULAR_EXPRESSION "^completed open_press\n15 gold\n$")

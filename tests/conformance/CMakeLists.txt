waymark_add_tests(conformance . waymark::waymark waymark::c)
# On Windows that test puts the library beside the programs.
set_target_properties(test_conformance PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(test_conformance test_c waymark_cli)

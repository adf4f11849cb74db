if(CMAKE_CROSSCOMPILING)
    return()
elseif(NOT WAYMARK_BUILD_FUZZERS)
    # Compiled all the same, so that they keep up with the code and clang-tidy knows their flags.
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(fuzz_sources OBJECT ${sources})
    waymark_configure(fuzz_sources)
    set_target_properties(fuzz_sources PROPERTIES UNITY_BUILD OFF)  # Each is a program.
    target_compile_options(fuzz_sources PRIVATE -O0)
    target_link_libraries(fuzz_sources PRIVATE log_support PkgConfig::waymark_zstd)
    return()
endif()

add_executable(fuzz_seeds seeds.cpp)
waymark_configure(fuzz_seeds)
target_link_libraries(fuzz_seeds PRIVATE log_support PkgConfig::waymark_zstd)

# Builds fuzz_<reader> for each reader, and writes its seeds to corpus/<reader>.
add_custom_target(fuzzers COMMAND fuzz_seeds ${CMAKE_CURRENT_BINARY_DIR}/corpus VERBATIM)

foreach(reader IN ITEMS chunk snapshot export code action rules amount)
    add_executable(fuzz_${reader} ${reader}_fuzzer.cpp)
    waymark_configure(fuzz_${reader})
    target_link_libraries(fuzz_${reader} PRIVATE log_support PkgConfig::waymark_zstd)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${reader})
endforeach()

# Settings for every target of this project. None of them reaches a game that links it.
function(waymark_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                                             -Wno-missing-field-initializers)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC 12 reports these falsely inside libstdc++'s string and optional.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    else()
        # Clang 19 reports a deprecated call inside libstdc++ 12's own stable_sort.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
    if(WAYMARK_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(WAYMARK_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${WAYMARK_SANITIZE} -fno-sanitize-recover=all)
        target_link_options(${target} PUBLIC -fsanitize=${WAYMARK_SANITIZE})
        target_compile_definitions(${target} PRIVATE WAYMARK_SANITIZED)
    endif()
endfunction()

# The static library waymark_<name>: every source below the current folder but those under `c/`.
# Only its include/ folder is public.
function(waymark_add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    list(FILTER sources EXCLUDE REGEX "^c/")
    add_library(waymark_${name} STATIC ${sources})
    waymark_configure(waymark_${name})
    set_target_properties(waymark_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                     VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(waymark_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
endfunction()

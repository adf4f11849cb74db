# Compiles the C++ sources of each folder as one unit, so that the headers they share are parsed once.
function(waymark_group_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${WAYMARK_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "[.]cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Settings for every target of this project. None of them reaches a game that links it.
function(waymark_configure target)
    waymark_group_by_folder(${target})
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    target_compile_definitions(${target} PRIVATE WAYMARK_WITH_ROCKSDB=$<BOOL:${WAYMARK_WITH_ROCKSDB}>)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                                             -Wno-missing-field-initializers)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC 12 reports these falsely inside libstdc++'s string and optional.
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
        # It takes a source that a unity build includes for a header.
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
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

# The static library waymark_<name>: every source below the current folder but those in the `EXCEPT` folders, which are
# targets of their own. Only its include/ folder is public.
function(waymark_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    foreach(folder IN LISTS arg_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "^${folder}/")
    endforeach()
    add_library(waymark_${name} STATIC ${sources})
    waymark_configure(waymark_${name})
    set_target_properties(waymark_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                                                     CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
        target_include_directories(waymark_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    endif()
endfunction()

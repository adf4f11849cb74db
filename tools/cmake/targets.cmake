if(APPLE)
    # CMake sets this only when it runs on a Mac, and without it refuses a library that is found through @rpath.
    set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)
endif()

# Compiles the C++ sources of each folder as one unit, so that the headers they share are parsed once.
# Those named windows*.cpp are only for Windows, and stay apart because of its macros; web*.cpp are for WebAssembly, and
# stay apart so that Godot's side module can replace them; posix*.cpp are for all else.
function(waymark_group_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${WAYMARK_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "[.]cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source FILENAME name)
        if(((WIN32 OR EMSCRIPTEN) AND name MATCHES "^posix") OR (NOT WIN32 AND name MATCHES "^windows") OR
           (NOT EMSCRIPTEN AND name MATCHES "^web"))
            set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES HEADER_FILE_ONLY ON)
            continue()
        elseif(name MATCHES "^(windows|web)")
            continue()
        endif()
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

function(waymark_set_warnings target)
    if(MSVC)
        # 5030 is for the [[gnu::...]] attributes, which are only hints.
        target_compile_options(${target} PRIVATE /wd5030 $<$<BOOL:${WAYMARK_WARNINGS_AS_ERRORS}>:/WX>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()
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
    if(EMSCRIPTEN)
        # There `size_t` has 32 bits, and a difference of two event numbers is an index all over the log.
        target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32 -Wno-implicit-int-conversion-on-negation)
    endif()
    if(EMSCRIPTEN OR APPLE OR (CMAKE_CROSSCOMPILING AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang"))
        # Boost 1.74 would use std::unary_function, which libc++ no longer has.
        target_compile_definitions(${target} PRIVATE BOOST_NO_CXX98_FUNCTION_BASE)
    endif()
    if(WAYMARK_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

# Settings for every target of this project. None of them reaches a game that links it.
function(waymark_configure target)
    waymark_group_by_folder(${target})
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    target_compile_definitions(${target} PRIVATE WAYMARK_WITH_ROCKSDB=$<BOOL:${WAYMARK_WITH_ROCKSDB}>)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
    waymark_set_warnings(${target})
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN BOOST_ALL_NO_LIB)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /Zc:__cplusplus)
    elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Here g++ assumes which registers an inline function spares, though the linker may pick another copy of it.
        target_compile_options(${target} PRIVATE -fno-ipa-ra)
        # Unoptimised units have too many sections for the usual format.
        target_compile_options(${target} PRIVATE $<$<CONFIG:Debug,>:-Wa,-mbig-obj>)
    endif()
    if(ANDROID)
        # Devices with pages of 16 KB load nothing that is aligned for less.
        target_link_options(${target} PRIVATE LINKER:-z,max-page-size=16384)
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

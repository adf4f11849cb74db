# Two WebAssembly modules from the same objects: the page's, and the worker's, which also has the searches and the
# debugger. Each exports the functions that `tools/dev declare` has listed for it, and the linker drops the rest.
file(GLOB sources CONFIGURE_DEPENDS ../c/*.cpp)
list(FILTER sources EXCLUDE REGEX optional_parts)
# Godot's side modules use these too.
add_library(waymark_c_objects OBJECT ${sources})
waymark_configure(waymark_c_objects)
target_include_directories(waymark_c_objects PUBLIC ../c/include)
target_compile_definitions(waymark_c_objects PUBLIC WAYMARK_API=)
set_source_files_properties(../c/boundary.cpp PROPERTIES COMPILE_DEFINITIONS WAYMARK_VERSION="${PROJECT_VERSION}")
target_link_libraries(waymark_c_objects PUBLIC waymark::waymark)

add_library(waymark_js OBJECT native/bridge.cpp native/judging.cpp)
waymark_configure(waymark_js)
target_link_libraries(waymark_js PUBLIC waymark_c_objects)

function(add_module name optional_parts)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/native/${name}.generated.txt)
    add_executable(waymark_${name} ${optional_parts})
    waymark_configure(waymark_${name})
    set_target_properties(waymark_${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm LINK_DEPENDS ${exports}
                                                     RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(waymark_${name} PRIVATE waymark_js waymark_c_objects)
    # The stack comes first in memory, so that overflowing it traps. Above -O1, Emscripten would run wasm-opt with
    # options that conda-forge's lacks.
    target_link_options(waymark_${name} PRIVATE
        -O1 -sASSERTIONS=0 --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sINITIAL_HEAP=6MB
        -sWARN_ON_UNDEFINED_SYMBOLS=0 -sEXPORTED_FUNCTIONS=@${exports} LINKER:--stack-first,--fatal-warnings)
endfunction()
add_module(core native/no_planner.cpp)
add_module(planner ../c/optional_parts.cpp)

# Two WebAssembly modules from the same objects. Each exports what its interface in src/ declares, and the linker
# drops the rest.
file(GLOB sources CONFIGURE_DEPENDS ../c/*.cpp)
add_library(waymark_js OBJECT ${sources} native/bridge.cpp native/substitutes.cpp)
waymark_configure(waymark_js)
target_include_directories(waymark_js PRIVATE ../c/include)
target_compile_definitions(waymark_js PRIVATE WAYMARK_API=)
set_source_files_properties(../c/boundary.cpp PROPERTIES COMPILE_DEFINITIONS WAYMARK_VERSION="${PROJECT_VERSION}")
target_link_libraries(waymark_js PUBLIC waymark::waymark)

foreach(name IN ITEMS core planner)
    set(interfaces ${CMAKE_CURRENT_SOURCE_DIR}/src/common-api.ts ${CMAKE_CURRENT_SOURCE_DIR}/src/${name}-api.ts)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${interfaces})
    set(exports _malloc _free)
    foreach(interface IN LISTS interfaces)
        file(READ ${interface} text)
        string(REGEX MATCHALL "\n  waymark_[a-z_0-9]+" functions "${text}")
        list(TRANSFORM functions REPLACE "\n  " _)
        list(APPEND exports ${functions})
    endforeach()
    list(JOIN exports , exports)

    add_executable(waymark_${name})
    set_target_properties(waymark_${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm
                                                     RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(waymark_${name} PRIVATE waymark_js)
    # The stack comes first in memory, so that overflowing it traps. Above -O1, Emscripten would run wasm-opt with
    # options that conda-forge's lacks.
    target_link_options(waymark_${name} PRIVATE
        -O1 -sASSERTIONS=0 --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sINITIAL_HEAP=6MB
        -sWARN_ON_UNDEFINED_SYMBOLS=0 -sEXPORTED_FUNCTIONS=${exports}
        LINKER:--allow-multiple-definition,--stack-first,--fatal-warnings)
endforeach()
target_sources(waymark_core PRIVATE native/core_substitutes.cpp)
waymark_configure(waymark_core)

# The addon's two side modules, for Godot's web templates with and without threads. They share the npm package's objects.
file(GLOB sources CONFIGURE_DEPENDS ../native/*.cpp *.cpp)
add_library(waymark_godot_objects OBJECT EXCLUDE_FROM_ALL ${sources})
waymark_configure(waymark_godot_objects)
target_include_directories(waymark_godot_objects SYSTEM PRIVATE ${WAYMARK_GODOT_HEADER_FOLDER})
target_link_libraries(waymark_godot_objects PUBLIC waymark_c_objects)

# Godot's files are Emscripten's. These take the place of the JavaScript host's, and page_disk.cpp wraps the disk.
set(posix ${PROJECT_SOURCE_DIR}/store/platform/posix.cpp)
target_sources(waymark_godot_objects PRIVATE ${posix} ${PROJECT_SOURCE_DIR}/events/posix_paths.cpp
                                             ../../c/optional_parts.cpp)
set_source_files_properties(${posix} PROPERTIES COMPILE_DEFINITIONS system_disk=posix_disk)

# A template gives the module only libc, so it brings its own C++ runtime, with exceptions.
execute_process(COMMAND em-config CACHE OUTPUT_VARIABLE cache OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(parts libc++-legacyexcept libc++abi-legacyexcept libunwind-legacyexcept libcompiler_rt-legacysjlj)
list(TRANSFORM parts REPLACE .+ ${cache}/sysroot/lib/wasm32-emscripten/pic/\\0.a OUTPUT_VARIABLE runtime)
add_custom_target(waymark_godot_runtime embuilder --pic build ${parts})

# Linked as a library, it would take every weak function from the template, such as an `operator new` that aborts. As a
# position-independent program it keeps its own, and loads in the same way. Emscripten has no option for that.
execute_process(COMMAND em-config LLVM_ROOT OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
list(JOIN runtime " " runtime)
set(CMAKE_CXX_LINK_EXECUTABLE "${llvm}/wasm-ld <LINK_FLAGS> <OBJECTS> <LINK_LIBRARIES> ${runtime} -o <TARGET>")
set(CMAKE_EXE_LINKER_FLAGS "")

function(add_side_module name)
    add_executable(${name} EXCLUDE_FROM_ALL runtime.c)
    add_dependencies(${name} waymark_godot_runtime)
    set_target_properties(${name} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE waymark_godot_objects waymark_c_objects)
    target_link_options(${name} PRIVATE --experimental-pic --pie --no-entry --strip-all --compress-relocations --import-memory --unresolved-symbols=import-dynamic
        --export=waymark_godot_init --export=__wasm_call_ctors --export-if-defined=__wasm_apply_data_relocs ${ARGN})
endfunction()
add_side_module(waymark_godot)
# The objects use no atomics, so calls take turns: see native/turn.hpp. A template's memory may grow to 4 GB.
add_side_module(waymark_godot.threads --shared-memory --max-memory=4294967296 --no-check-features --extra-features=atomics)

# A CMake toolchain: Linux with glibc 2.28, with conda-forge's compiler, which must be on the PATH.
set(CMAKE_C_COMPILER x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER x86_64-conda-linux-gnu-g++)

# Its specs would add its own folder to the search path of all that it links.
execute_process(COMMAND x86_64-conda-linux-gnu-gcc -dumpspecs OUTPUT_FILE ${CMAKE_BINARY_DIR}/builtin.specs
                COMMAND_ERROR_IS_FATAL ANY)
foreach(kind IN ITEMS EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc \"-specs=${CMAKE_BINARY_DIR}/builtin.specs\"")
endforeach()

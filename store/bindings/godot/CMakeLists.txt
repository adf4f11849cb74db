# The native part of the Godot addon. WAYMARK_GODOT_HEADER_FOLDER holds what `godot --dump-gdextension-interface` wrote.
# The C API is compiled again, so that it is not exported and the linker drops what the addon never calls.
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp ../c/*.cpp)
add_library(waymark_godot SHARED EXCLUDE_FROM_ALL ${sources})
waymark_configure(waymark_godot)
target_include_directories(waymark_godot PRIVATE ../c/include)
target_include_directories(waymark_godot SYSTEM PRIVATE ${WAYMARK_GODOT_HEADER_FOLDER})
target_compile_definitions(waymark_godot PRIVATE WAYMARK_API=)
set_source_files_properties(../c/boundary.cpp PROPERTIES COMPILE_DEFINITIONS WAYMARK_VERSION="${PROJECT_VERSION}")
target_link_libraries(waymark_godot PRIVATE waymark::waymark)
set_target_properties(waymark_godot PROPERTIES CXX_VISIBILITY_PRESET hidden)

if(WIN32)
    set_target_properties(waymark_godot PROPERTIES PREFIX "")
    # As for waymark_c.
    target_link_libraries(waymark_godot PRIVATE $<$<CXX_COMPILER_ID:GNU>:mingw32>)
elseif(NOT APPLE)
    target_link_options(waymark_godot PRIVATE LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map
                                              LINKER:--no-undefined)
endif()

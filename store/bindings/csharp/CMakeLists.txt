# Engines compile the binding's sources themselves. The assembly is for the tests and for games that prefer one.
find_program(WAYMARK_MCS mcs)
if(NOT WAYMARK_MCS)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cs)
set(assembly ${CMAKE_CURRENT_BINARY_DIR}/Waymark.dll)
set(documentation ${CMAKE_CURRENT_BINARY_DIR}/Waymark.xml)
set(compile ${WAYMARK_MCS} -langversion:7 -warn:4 $<$<BOOL:${WAYMARK_WARNINGS_AS_ERRORS}>:-warnaserror> -optimize)
# 1591 asks for a comment on every member, even one whose name says it all.
add_custom_command(OUTPUT ${assembly} ${documentation}
    COMMAND ${compile} -target:library -nowarn:1591 -doc:${documentation} -out:${assembly} ${sources}
    DEPENDS ${sources} COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(waymark_csharp ALL DEPENDS ${assembly})
set_target_properties(waymark_csharp PROPERTIES ASSEMBLY ${assembly} DOCUMENTATION ${documentation} COMPILE "${compile}")

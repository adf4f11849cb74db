# Joins the page's files into one text inside the library, with nothing but CMake.
function(waymark_read_asset variable file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

waymark_read_asset(chart_licence vendor/uplot/LICENSE)
waymark_read_asset(chart_script vendor/uplot/uPlot.iife.min.js)
waymark_read_asset(chart_style vendor/uplot/uPlot.min.css)
waymark_read_asset(unpacker_licence vendor/fzstd/LICENSE)
waymark_read_asset(unpacker_script vendor/fzstd/fzstd.min.js)
waymark_read_asset(style page/style.css)

# The modules become one script, so each comes after those it imports.
set(script "")
foreach(module amount time view data blocks address search curves axes lanes legend chart checklist events why state main)
    waymark_read_asset(text page/${module}.js)
    string(REGEX REPLACE "import {[^}]*} from \"[^\"]*\";" "" text "${text}")
    string(REPLACE "\nexport " "\n" text "${text}")
    string(APPEND script "${text}")
endforeach()

waymark_read_asset(html page/page.html)
string(CONFIGURE "${html}" html @ONLY)
# As numbers, because MSVC takes no string literal this long.
string(HEX "${html}" html)
string(REGEX REPLACE "(..)" "0x\\1," html "${html}")
configure_file(template.cpp.in template.cpp @ONLY)

waymark_add_library(replay EXCEPT node_modules)
target_link_libraries(waymark_replay PUBLIC waymark_debugger PRIVATE PkgConfig::waymark_zstd)
target_sources(waymark_replay PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/template.cpp)

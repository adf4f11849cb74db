# `cmake --install` and CPack. A game that builds Waymark inside its own project installs none of it.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/waymark)
set(data_dir ${CMAKE_INSTALL_DATADIR}/waymark)
set(staging ${PROJECT_BINARY_DIR}/package)

foreach(name IN ITEMS events projections journey migrate importers store debugger replay)
    install(TARGETS waymark_${name} EXPORT waymark-cxx INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
foreach(folder IN ITEMS events projections projections/journey migrate store store/debugger store/replay store/bindings/c)
    install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
endforeach()
install(TARGETS waymark EXPORT waymark-cxx)

set_target_properties(waymark_c PROPERTIES EXPORT_NAME c)
install(TARGETS waymark_c EXPORT waymark-c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

install(DIRECTORY store/bindings/csharp DESTINATION ${data_dir} FILES_MATCHING PATTERN *.cs)
if(TARGET waymark_csharp)
    install(FILES $<TARGET_PROPERTY:waymark_csharp,ASSEMBLY> $<TARGET_PROPERTY:waymark_csharp,DOCUMENTATION>
            DESTINATION ${data_dir})
endif()

if(TARGET waymark_cli)
    install(TARGETS waymark_cli)
endif()
# The libraries that stand alone and the Unity package, once `tools/dev package` has gathered them.
install(DIRECTORY ${PROJECT_BINARY_DIR}/ship/ DESTINATION ${data_dir} OPTIONAL USE_SOURCE_PERMISSIONS)
install(FILES docs/rules.schema.json DESTINATION ${data_dir})
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The CMake package and the pkg-config files find everything relative to themselves.
install(EXPORT waymark-cxx NAMESPACE waymark:: DESTINATION ${package_dir} FILE waymark-cxx-targets.cmake)
install(EXPORT waymark-c NAMESPACE waymark:: DESTINATION ${package_dir} FILE waymark-c-targets.cmake)
configure_file(tools/cmake/waymark-config.cmake.in ${staging}/waymark-config.cmake @ONLY)
# The interface only grows, so a game that asks for one release can use any later one.
write_basic_package_version_file(${staging}/waymark-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${staging}/waymark-config.cmake ${staging}/waymark-config-version.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(WAYMARK_WITH_ROCKSDB)
    set(requires_rocksdb "rocksdb = ${RocksDB_VERSION}, ")
endif()
foreach(file IN ITEMS waymark.pc waymark-c.pc)
    configure_file(tools/cmake/${file}.in ${staging}/${file} @ONLY)
    install(FILES ${staging}/${file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_FILE_NAME waymark-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${CPACK_PACKAGE_FILE_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The Waymark project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION "The C++ and C libraries, their headers, the C# binding and the waymark command.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
# dpkg-shlibdeps adds what running needs. These are what linking the static C++ libraries needs.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libboost-dev, librocksdb-dev, libcapnp-dev, capnproto, libxxhash-dev, libzstd-dev, pkgconf | pkg-config")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)

# Read at the start of RocksDB's project. This file calls Windows' CreateFile, which RocksDB's own would hide in a
# unity build.
set_source_files_properties(port/win/env_win.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

// MinGW's runtime is linked in whole files. Its demangler, of 45 KB, only words the reports of exceptions that nothing
// catches, and they then show the mangled name.
#ifdef __MINGW32__
#include <cstddef>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::used]] char* __cxa_demangle(const char* /*name*/, char* /*buffer*/, std::size_t* /*size*/,
                                              int* status) {
    if (status != nullptr) *status = -2;
    return nullptr;
}
#endif

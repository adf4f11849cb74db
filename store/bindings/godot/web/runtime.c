// What a side module would take from its main module, and Godot's templates lack.

// They are built without exceptions, so the module has a tag of its own for them.
__asm__(
    ".tagtype __cpp_exception i32\n"
    ".globl __cpp_exception\n"
    ".hidden __cpp_exception\n"
    "__cpp_exception:\n");

// A template with threads calls this in each of them. The module has no thread-local storage to set up.
__attribute__((export_name("_emscripten_tls_init"))) void* no_thread_local_storage(void) { return 0; }

// So all threads share each `thread_local`, and the first of them to end must not destroy it.
int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* module) { return 0; }

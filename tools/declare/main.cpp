// usage, in the project's root: waymark_declare [--check]
#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "tools/declare/writers.hpp"

std::string waymark::declare::file_text(const char* path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

int main(int count, char** arguments) {
    using namespace waymark::declare;
    const std::vector<std::pair<const char*, std::string (*)(const Model&)>> files{
        {"store/bindings/c/include/waymark/waymark.h", c_header},
        {"store/bindings/c/calls.generated.cpp", c_functions},
        {"store/bindings/csharp/Native.generated.cs", csharp_native},
        {"store/bindings/csharp/Public.generated.cs", csharp_public},
        {"store/bindings/js/src/generated/types.ts", typescript_types},
        {"store/bindings/js/src/generated/calls.ts", typescript_calls},
        {"store/bindings/js/src/generated/verbs.ts", typescript_verbs},
        {"store/bindings/js/native/core.generated.txt", core_exports},
        {"store/bindings/js/native/planner.generated.txt", planner_exports},
    };
    const bool only_checks = count > 1 && std::string_view(arguments[1]) == "--check";
    const Model model = Model::read();
    int status = 0;
    for (const auto& [path, write] : files) {
        const std::string text = write(model);
        if (text == file_text(path)) continue;
        if (!only_checks && std::ofstream(path, std::ios::binary) << text << std::flush) continue;
        fmt::print(stderr, "{} {}\n", path,
                   only_checks ? "is out of date: run tools/dev declare" : "cannot be written");
        status = 1;
    }
    return status;
}

#pragma once

#include "tools/declare/model.hpp"

/// Each gives the text of one file. They run in the project's root.
namespace waymark::declare {

[[nodiscard]] std::string c_header(const Model& model);
[[nodiscard]] std::string c_functions(const Model& model);
[[nodiscard]] std::string csharp_native(const Model& model);
[[nodiscard]] std::string csharp_public(const Model& model);
[[nodiscard]] std::string typescript_types(const Model& model);
[[nodiscard]] std::string typescript_calls(const Model& model);
[[nodiscard]] std::string typescript_verbs(const Model& model);
[[nodiscard]] std::string core_exports(const Model& model);
[[nodiscard]] std::string planner_exports(const Model& model);

/// A file's content, or nothing if it cannot be read.
[[nodiscard]] std::string file_text(const char* path);

}  // namespace waymark::declare

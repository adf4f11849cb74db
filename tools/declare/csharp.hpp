#pragma once

#include "tools/declare/model.hpp"

/// What the two C# files share.
namespace waymark::declare::csharp {

/// A file of the namespace Waymark, with this content.
[[nodiscard]] std::string source_file(const std::string& content);
[[nodiscard]] std::string summary(const std::string& help, const std::string& indent);

[[nodiscard]] std::string type_of(const Model& model, const Shape& shape);
/// C# that makes one of those from the `Data` in `data`.
[[nodiscard]] std::string read_as(const Model& model, const Shape& shape, const std::string& data, int depth = 0);

}  // namespace waymark::declare::csharp

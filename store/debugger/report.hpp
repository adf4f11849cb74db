#pragma once

#include <string>
#include <vector>

#include "projections/text/node.hpp"

namespace waymark::detail {

/// One answer in both its forms.
struct Report {
    std::vector<std::string> lines{};
    Node json = Node::object();

    void say(std::string line = {}) { lines.push_back(std::move(line)); }
    /// Takes over the lines of `part`, and returns its JSON for the caller to place.
    [[nodiscard]] Node absorb(Report part, std::string_view indent = {}) {
        for (const std::string& line : part.lines) say(line.empty() ? line : std::string(indent) + line);
        return std::move(part.json);
    }
    /// Places `part` under `key`, and its lines, if it has any, under `heading`.
    void add_section(std::string_view key, std::string heading, Report part) {
        if (!part.lines.empty()) say(std::move(heading));
        json.add(key, absorb(std::move(part), "    "));
    }
};

}  // namespace waymark::detail

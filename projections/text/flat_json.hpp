#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "projections/text/node.hpp"

namespace waymark::detail {

/// Writes a list or table as JSON while it is being parsed, so that no tree of it is ever held.
class FlatJson {
public:
    /// With `sorted`, each table's members are put in the order of their keys' bytes.
    explicit FlatJson(bool sorted) : sorted_(sorted) {}

    /// Adds a scalar, or opens a list or table.
    void add(Node value);
    /// Closes the innermost list or table, and gives a key that it has twice.
    [[nodiscard]] std::optional<std::string> close();

    [[nodiscard]] std::size_t depth() const { return open_.size(); }
    [[nodiscard]] std::string& text() { return text_; }

private:
    /// Offsets are into `text_`.
    struct Member {
        std::string key;
        std::uint32_t start = 0;
        std::uint32_t end = 0;
    };
    struct Container {
        bool is_table = false;
        std::size_t start = 0;
        std::vector<Member> members{};
    };

    bool sorted_;
    std::string text_;
    std::vector<Container> open_;
};

}  // namespace waymark::detail

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waymark::detail {

/// Writes a list or table as JSON while it is being parsed, so that no tree of it is ever held.
class FlatJson {
public:
    /// With `sorted`, each table's members are put in the order of their keys' bytes.
    explicit FlatJson(bool sorted) : sorted_(sorted) {}

    /// Starts a member of the innermost table. The key must last until that is closed.
    void add_key(std::string_view key);
    /// A number, `true`, `false` or `null`.
    void add_word(std::string_view word);
    void add_string(std::string_view text);
    void open(bool is_table);
    /// Closes the innermost list or table, and gives a key that it has twice.
    [[nodiscard]] std::optional<std::string_view> close();

    [[nodiscard]] std::size_t depth() const { return open_.size(); }
    [[nodiscard]] std::string& text() { return text_; }

private:
    /// Offsets are into `text_`.
    struct Member {
        std::string_view key;
        std::uint32_t start = 0;
        std::uint32_t end = 0;
    };
    struct Container {
        bool is_table = false;
        std::size_t start = 0;
        std::size_t first_member = 0;
    };

    void start_value();

    bool sorted_;
    std::string text_;
    std::vector<Container> open_;
    /// Of all the tables that are open.
    std::vector<Member> members_;
    /// Reused, for a table whose members must move.
    std::string reordered_;
};

}  // namespace waymark::detail

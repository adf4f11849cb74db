#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <waymark/result.hpp>

#include "events/codec/failure.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {

/// Ends a message about a file that is not plain JSON.
inline constexpr const char* decode_it_first =
    "If the game encodes its saves (base64, compression, encryption, store_var), decode this one with the game's own "
    "loader, and pass the JSON as the old save's text, or pipe it to `waymark import -`";

/// Whether the first step of a JSON Pointer is a number.
[[nodiscard]] bool starts_with_index(std::string_view pointer);

/// A value of an old save, as a span of its text. Only its extent is known until it is read, so what is never read
/// takes no memory and may be malformed. Keys may be bare, as Easy Save writes them. Every mistake throws `Failure`.
struct JsonField {
    std::string_view file{};
    std::string_view text{};
    int line = 1;
    std::string pointer{};
    /// It is a file with a value on each line.
    bool is_lines = false;

    /// The whole of `text`, which must be a table or a list. Several, each on a new line, are rewritten as one list.
    [[nodiscard]] static JsonField root(std::string_view file, std::string& text);

    [[nodiscard]] bool is(Node::Type type) const;
    [[nodiscard]] bool is_container() const { return is(Node::Type::array) || is(Node::Type::object); }
    /// Whether it is null, false, zero or empty.
    [[nodiscard]] bool is_blank() const;

    /// Visits each member with its key, or each element with its index.
    void for_each(const std::function<void(const std::string& key, const JsonField& child)>& visit) const;
    /// What a pointer from here leads to.
    [[nodiscard]] std::optional<JsonField> at(std::string_view path) const;
    /// Fails unless `earlier`, which has the same key, says the same.
    void check_repeat_of(const JsonField& earlier) const;

    /// As a tree, without the content of a list or table that is too large to be an amount.
    [[nodiscard]] Node node() const;
    /// As `canonical_json` spells it.
    [[nodiscard]] std::string canonical() const;
    /// As the file spells it, once `canonical` has accepted it.
    [[nodiscard]] std::string as_written() const;
    /// A true or false that stands for this field.
    [[nodiscard]] JsonField as_switch(bool on) const { return {file, on ? "true" : "false", line, pointer}; }

    /// `message`, with the file, line and pointer.
    [[nodiscard]] Warning warning(const std::string& message) const;
    [[noreturn]] void fail(const std::string& cause) const;
    template <class T>
    [[nodiscard]] T check(Result<T> result) const {
        if (!result) fail(result.error().message);
        return std::move(*result);
    }
};

}  // namespace waymark::detail

#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <waymark/packed.hpp>
#include <waymark/result.hpp>

namespace waymark::detail {

struct JsonPiece;

/// Canonical JSON text that can be patched, and copied, without reading all of it.
///
/// A long list or table is a B-tree of pieces that never change. A patch makes new ones along one path, and shares the
/// others with the value that it came from.
///
/// A packed value is held as its bytes instead, and its text is worked out whenever that is asked for.
class JsonValue {
public:
    /// No value.
    JsonValue() = default;
    explicit JsonValue(std::string_view canonical);
    explicit JsonValue(Packed packed) : packed_(std::make_shared<const Packed>(std::move(packed))) {}

    [[nodiscard]] bool empty() const { return text_.empty() && !packed_; }
    /// Null unless it is packed.
    [[nodiscard]] const Packed* packed() const { return packed_.get(); }
    /// A value of the same text that is not packed.
    [[nodiscard]] JsonValue unpacked() const { return packed_ ? JsonValue(text()) : *this; }
    /// As a snapshot holds it.
    [[nodiscard]] std::string stored() const;
    /// Of the text, or of the bytes.
    [[nodiscard]] std::size_t size() const;
    /// The text, or its first `most` bytes.
    [[nodiscard]] std::string text(std::size_t most = std::string::npos) const;
    [[nodiscard]] bool operator==(const JsonValue& other) const {
        if (packed_ != other.packed_) return packed_ && other.packed_ && *packed_ == *other.packed_;
        return root_ == other.root_ ? text_ == other.text_ : size() == other.size() && text() == other.text();
    }

    /// After the `data` of a `value_patched` event. An error gives the cause alone.
    [[nodiscard]] Result<JsonValue> patched(std::string_view patch) const;

private:
    friend struct JsonTree;
    friend struct JsonPart;

    /// With a `root_`, only the two brackets.
    std::string text_;
    std::shared_ptr<const JsonPiece> root_;
    std::shared_ptr<const Packed> packed_;
};

}  // namespace waymark::detail

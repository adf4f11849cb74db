#include "projections/text/godot_bytes.hpp"

#include <array>
#include <cmath>
#include <map>
#include <waymark/result.hpp>

#include "events/codec/bytes.hpp"
#include "events/limits.hpp"
#include "projections/text/json_patch.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

/// How a type lies after its header. Integers and reals have 32 bits, or 64 if the header says so.
enum class Layout {
    integers,
    reals,
    longs,
    doubles,
    bytes,
    nil,
    boolean,
    text,
    path,
    rid,
    object,
    callable,
    signal,
    table,
    list
};

struct GodotType {
    Layout layout;
    /// Of a type that is several numbers.
    std::string_view name{};
    std::uint32_t numbers = 1;
    bool is_packed_array = false;
};

/// In the order of `Variant.Type`.
constexpr std::array<GodotType, 39> godot_types{{
    {Layout::nil},
    {Layout::boolean},
    {Layout::integers},
    {Layout::reals},
    {Layout::text},
    {Layout::reals, "Vector2", 2},
    {Layout::integers, "Vector2i", 2},
    {Layout::reals, "Rect2", 4},
    {Layout::integers, "Rect2i", 4},
    {Layout::reals, "Vector3", 3},
    {Layout::integers, "Vector3i", 3},
    {Layout::reals, "Transform2D", 6},
    {Layout::reals, "Vector4", 4},
    {Layout::integers, "Vector4i", 4},
    {Layout::reals, "Plane", 4},
    {Layout::reals, "Quaternion", 4},
    {Layout::reals, "AABB", 6},
    {Layout::reals, "Basis", 9},
    {Layout::reals, "Transform3D", 12},
    {Layout::reals, "Projection", 16},
    {Layout::reals, "Color", 4},
    {Layout::text},
    {Layout::path},
    {Layout::rid},
    {Layout::object},
    {Layout::callable},
    {Layout::signal},
    {Layout::table},
    {Layout::list},
    {Layout::bytes, "", 1, true},
    {Layout::integers, "", 1, true},
    {Layout::longs, "", 1, true},
    {Layout::reals, "", 1, true},
    {Layout::doubles, "", 1, true},
    {Layout::text, "", 1, true},
    {Layout::reals, "Vector2", 2, true},
    {Layout::reals, "Vector3", 3, true},
    {Layout::reals, "Color", 4, true},
    {Layout::reals, "Vector4", 4, true},
}};

template <class Real>
std::string real_text(Real real) {
    if (std::isfinite(real)) return Amount(real).to_string();
    return std::isnan(real) ? "NaN" : real > 0 ? "Infinity" : "-Infinity";
}

/// Each function passes over one thing, and appends its JSON to `out` unless that is null.
class GodotReader {
public:
    explicit GodotReader(std::string_view bytes) : rest_(bytes) {}

    GodotContent read(std::string* out) {
        variant(out, 0);
        return rest_.empty() ? content_ : GodotContent::unreadable;
    }

private:
    static constexpr std::uint32_t wide = 1U << 16U;
    static constexpr std::uint32_t count_bits = 0x7FFF'FFFF;
    static constexpr std::string_view rid_header{"\x17\0\0\0", 4};

    [[nodiscard]] bool failed() const { return content_ == GodotContent::unreadable; }
    void fail() {
        content_ = GodotContent::unreadable;
        rest_ = {};
    }
    void found_reference() { content_ = failed() ? content_ : GodotContent::references; }

    /// With the padding that brings it to a multiple of four.
    std::string_view take(std::uint64_t size) {
        const std::uint64_t padded = (size + 3) / 4 * 4;
        if (padded > rest_.size()) {
            fail();
            return {};
        }
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(size));
        rest_.remove_prefix(static_cast<std::size_t>(padded));
        return taken;
    }
    std::uint32_t word() {
        const std::string_view bytes = take(4);
        return failed() ? 0 : load<std::uint32_t>(&bytes.front());
    }
    std::string_view text() { return take(word()); }

    void variant(std::string* out, int depth) {
        const std::uint32_t header = word();
        if ((header & 0xFFU) >= godot_types.size() || depth > limits::nesting) return fail();
        const GodotType& type = godot_types[header & 0xFFU];
        switch (type.layout) {
            case Layout::table: return table(header, out, depth + 1);
            case Layout::list: return list(header, out, depth + 1);
            case Layout::text: return type.is_packed_array ? texts(out) : quote(text(), out);
            case Layout::path: return path(out);
            case Layout::signal: text(); [[fallthrough]];
            case Layout::rid:
            case Layout::object: take(8); [[fallthrough]];
            case Layout::callable: found_reference(); [[fallthrough]];
            case Layout::nil: return append("null", out);
            case Layout::boolean: return append(word() != 0 ? "true" : "false", out);
            default: return numbers(type, (header & wide) != 0, out);
        }
    }

    static void append(std::string_view json, std::string* out) {
        if (out != nullptr) *out += json;
    }
    static void quote(std::string_view text, std::string* out) {
        if (out != nullptr) *out += in_quotes(text);
    }

    void numbers(const GodotType& type, bool is_wide, std::string* out) {
        is_wide = is_wide || type.layout == Layout::longs || type.layout == Layout::doubles;
        const std::size_t width = type.layout == Layout::bytes ? 1 : is_wide ? 8 : 4;
        const std::size_t each = width * type.numbers;
        const std::string_view all = take(std::uint64_t{type.is_packed_array ? word() : 1} * each);
        if (out == nullptr) return;
        if (type.is_packed_array) *out += '[';
        for (std::size_t at = 0; at < all.size(); at += each) {
            std::string shown;
            for (std::size_t part = at; part < at + each; part += width)
                shown += (part == at ? "" : ", ") + number_text(type, is_wide, &all[part]);
            if (!type.name.empty()) {
                shown = in_quotes(std::string(type.name).append("(").append(shown).append(")"));
            } else if (is_non_finite_word(shown)) {
                shown = R"({"$number":)" + in_quotes(shown) + "}";
            }
            out->append(at == 0 ? "" : ",").append(shown);
        }
        if (type.is_packed_array) *out += ']';
    }

    static std::string number_text(const GodotType& type, bool is_wide, const char* bytes) {
        if (type.layout == Layout::bytes) return std::to_string(load<std::uint8_t>(bytes));
        if (type.layout == Layout::integers || type.layout == Layout::longs)
            return std::to_string(is_wide ? load<std::int64_t>(bytes) : load<std::int32_t>(bytes));
        if (is_wide) return real_text(load<double>(bytes));
        // A `float` of GDScript has 64 bits, and is written in 32 where that loses nothing.
        const bool is_double = type.name.empty() && !type.is_packed_array;
        return is_double ? real_text<double>(load<float>(bytes)) : real_text(load<float>(bytes));
    }

    void texts(std::string* out) {
        append("[", out);
        const std::uint32_t count = word();
        for (std::uint32_t index = 0; index < count && !failed(); ++index) {
            append(index == 0 ? "" : ",", out);
            const std::string_view terminated = text();
            quote(terminated.substr(0, terminated.find('\0')), out);
        }
        append("]", out);
    }

    void path(std::string* out) {
        const std::uint64_t names = word() & count_bits;
        const std::uint64_t all = names + word();
        std::string shown = (word() & 1U) != 0 ? "/" : "";
        for (std::uint64_t index = 0; index < all && !failed(); ++index)
            shown.append(index >= names ? ":" : index > 0 ? "/" : "").append(text());
        quote(shown, out);
    }

    /// Two bits say whether a container is untyped, or is followed by a type's number, a class or a script.
    void element_type(std::uint32_t bits) {
        if (bits % 4 == 1) word();
        if (bits % 4 < 2) return;
        text();
        found_reference();
    }

    void list(std::uint32_t header, std::string* out, int depth) {
        element_type(header >> 16U);
        const std::uint32_t count = word() & count_bits;
        if (count == 3 && rest_.starts_with(rid_header)) return stand_in(out, depth);
        append("[", out);
        for (std::uint32_t index = 0; index < count && !failed(); ++index) {
            append(index == 0 ? "" : ",", out);
            variant(out, depth);
        }
        append("]", out);
    }

    /// The addon writes what `var_to_bytes` cannot as an RID, a description and the content, which alone is shown.
    void stand_in(std::string* out, int depth) {
        std::string description;
        std::string content;
        variant(nullptr, depth);
        variant(out != nullptr ? &description : nullptr, depth);
        variant(out != nullptr ? &content : nullptr, depth);
        if (description == R"("amount")") {
            if (const auto amount = Amount::parse(unquoted(content))) content = amount->to_string();
        }
        append(content, out);
    }

    void table(std::uint32_t header, std::string* out, int depth) {
        element_type(header >> 16U);
        element_type(header >> 18U);
        const std::uint32_t count = word() & count_bits;
        std::map<std::string, std::string> members;
        for (std::uint32_t index = 0; index < count && !failed(); ++index) {
            if (out == nullptr) {
                variant(nullptr, depth);
                variant(nullptr, depth);
                continue;
            }
            std::string key;
            variant(&key, depth);
            // Escapes are dropped from a key that is a container, or they would double with each level.
            if (key.starts_with('"')) {
                key = unquoted(key);
            } else {
                std::erase_if(key, [](char c) { return c == '"' || c == '\\'; });
            }
            // The keys 1, 1.0 and "1" differ in Godot.
            while (members.contains(key)) key += "#" + std::to_string(index);
            variant(&members[key], depth);
        }
        if (out == nullptr) return;
        *out += '{';
        for (const auto& [key, json] : members)
            out->append(out->back() == '{' ? "" : ",").append(in_quotes(key) + ":" + json);
        *out += '}';
    }

    std::string_view rest_;
    GodotContent content_ = GodotContent::plain;
};

}  // namespace

GodotContent survey_godot_bytes(std::string_view bytes) { return GodotReader(bytes).read(nullptr); }

std::optional<std::string> godot_bytes_as_json(std::string_view bytes) {
    std::string json;
    return GodotReader(bytes).read(&json) == GodotContent::unreadable ? std::nullopt : std::optional(std::move(json));
}

}  // namespace waymark::detail

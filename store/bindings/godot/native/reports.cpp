#include "store/bindings/godot/native/reports.hpp"

#include <charconv>
#include <cmath>
#include <map>
#include <waymark/result.hpp>

#include "store/bindings/godot/native/amount.hpp"

namespace waymark::godot {
namespace {

using detail::Node;

/// By a report's C++ type and a key. The empty key has the report that it extends.
using KeyShapes = std::map<std::pair<std::string_view, std::string_view>, std::string_view>;

KeyShapes read_key_shapes() {
    KeyShapes shapes;
    std::string_view report;
#define WAYMARK_REPORT(Type, ...) report = #Type;
#define WAYMARK_EXTENDS(Type, ...) shapes[{report, ""}] = #Type;
#define WAYMARK_KEY(key, Type, ...) shapes[{report, #key}] = #Type;
#define WAYMARK_END
#include "migrate/reports.inl"
#include "projections/journey/reports.inl"
#include "projections/state/reports.inl"
#include "store/recovery/reports.inl"
#include "store/replay/reports.inl"
#undef WAYMARK_REPORT
#undef WAYMARK_EXTENDS
#undef WAYMARK_KEY
#undef WAYMARK_END
    return shapes;
}

std::string_view shape_of(std::string_view report, std::string_view key) {
    static const KeyShapes shapes = read_key_shapes();
    if (const auto own = shapes.find({report, key}); own != shapes.end()) return own->second;
    const auto base = shapes.find({report, ""});
    return base != shapes.end() ? shape_of(base->second, key) : "";
}

/// Takes `wrapper` and its closing bracket off, if the shape has them.
bool unwrap_shape(std::string_view& shape, std::string_view wrapper) {
    if (!shape.starts_with(wrapper)) return false;
    shape = shape.substr(wrapper.size(), shape.size() - wrapper.size() - 1);
    return true;
}

Variant number_to_variant(const std::string& text, std::string_view shape) {
    std::int64_t whole = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (shape != "double" && shape != "Amount" && error == std::errc() && end == text.data() + text.size())
        return whole;
    const auto amount = Amount::parse(text);
    if (!amount) return {};
    const double real = amount->to_double();
    const bool fits = std::isfinite(real) && (real != 0 || amount->is_zero());
    return fits && shape != "Amount" ? Variant(real) : to_variant(*amount);
}

}  // namespace

Variant to_variant(const Node& report, std::string_view shape) {
    while (unwrap_shape(shape, "Gives<") || unwrap_shape(shape, "Maybe<") || unwrap_shape(shape, "Omitted<")) {
    }
    if (shape == "Bytes") return Variant::of_bytes(report.text);
    if (report.is(Node::Type::null)) return {};
    if (report.is(Node::Type::boolean)) return report.is_true();
    if (report.is(Node::Type::number) || shape == "Amount") return number_to_variant(report.text, shape);
    if (report.is(Node::Type::string)) return std::string_view(report.text);

    const bool is_uniform = unwrap_shape(shape, "List<") || unwrap_shape(shape, "Map<");
    const bool is_list = report.is(Node::Type::array);
    Variant container = is_list ? Variant::array(report.children.size()) : Variant::empty(types::dictionary);
    std::size_t index = 0;
    for (const Node& child : report.children) {
        const Variant value = to_variant(child, is_uniform ? shape : shape.empty() ? "" : shape_of(shape, child.key));
        is_list ? void(container.at(index++) = value) : container.set(std::string_view(child.key), value);
    }
    return container;
}

}  // namespace waymark::godot

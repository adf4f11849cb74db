#include "store/bindings/godot/native/values.hpp"

#include <cmath>

#include "store/bindings/c/boundary.hpp"
#include "store/bindings/godot/native/amount.hpp"
#include "store/bindings/godot/native/reports.hpp"

namespace waymark::godot {
namespace {

class JsonWriter {
public:
    explicit JsonWriter(const Variant& replace) : replace_(replace) {}

    void write(const Variant& value) {
        if (is_plain(value)) return write_plain(value);
        replace_.type() == types::nil ? write_string(value) : write_plain(replace_.call("call", {value}));
    }

    std::string json;

private:
    /// Past every limit of the readers. It also ends the walk of a container that holds itself.
    static constexpr int deepest = 120;

    static bool is_plain(const Variant& value) {
        if (value.type() == types::object) return instance_of(value, amount_class) != nullptr;
        return value.type() <= types::real || value.is_text() || value.type() == types::array ||
               value.type() == types::dictionary;
    }

    void write_plain(const Variant& value) {
        switch (value.type()) {
            case types::nil: json += "null"; break;
            case types::real: write_real(value.real()); break;
            case types::string:
            case types::name: write_string(value); break;
            case types::array: write_container(value, "[]"); break;
            case types::dictionary: write_container(value, "{}"); break;
            default: json += value.text();
        }
    }

    /// A float keeps its point, so that it can be told from an int.
    void write_real(double real) {
        const std::string text = std::isfinite(real) ? Amount(real).to_string()
                                 : std::isnan(real)  ? "NaN"
                                 : real > 0          ? "Infinity"
                                                     : "-Infinity";
        json += text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
    }

    void write_string(const Variant& value) { json += detail::in_quotes(value.text()); }

    void write_container(const Variant& container, const char* brackets) {
        json += brackets[0];
        const std::size_t start = json.size();
        too_deep_ = too_deep_ || ++depth_ > deepest;
        Variant element;
        for (Cursor cursor(container); !too_deep_ && cursor.next(element);) {
            if (json.size() > start) json += ',';
            if (container.type() == types::dictionary) {
                write_string(element);
                json += ':';
                element = container.get(element);
            }
            write(element);
        }
        --depth_;
        if (!too_deep_) json += brackets[1];
    }

    const Variant& replace_;
    int depth_ = 0;
    bool too_deep_ = false;
};

}  // namespace

Variant to_variant(const waymark_data* data) { return to_variant(detail::c::node_of(data)); }

Variant to_variant(const waymark_currency& currency) {
    return Variant::dictionary({{"balance", to_variant(currency.balance)},
                                {"earned", to_variant(currency.earned)},
                                {"spent", to_variant(currency.spent)}});
}

Variant to_variant(const waymark_generator& generator) {
    return Variant::dictionary({{"owned", generator.owned},
                                {"purchased_count", generator.purchased_count},
                                {"unlocked", generator.unlocked != 0},
                                {"available", generator.available != 0}});
}

Variant to_variant(const waymark_event& event) {
    return Variant::dictionary({{"seq", event.seq},
                                {"time", event.time},
                                {"type", event.type},
                                {"id", event.id},
                                {"related", event.related},
                                {"json", event.json},
                                {"why", event.why},
                                {"amount", to_variant(event.amount)}});
}

std::string to_json(const Variant& value, const Variant& replace) {
    JsonWriter writer(replace);
    writer.write(value);
    return std::move(writer.json);
}

}  // namespace waymark::godot

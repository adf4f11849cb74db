#include "store/bindings/godot/native/values.hpp"

#include <cmath>

#include "store/bindings/godot/native/amount.hpp"

namespace waymark::godot {
namespace {

Variant number_to_variant(const waymark_data* data) {
    const waymark_amount amount = waymark_data_amount(data);
    const std::int64_t whole = waymark_data_integer(data);
    if (whole != 0 || amount.coefficient == 0) return whole;
    const double real = waymark_amount_to_double(amount);
    return std::isfinite(real) && real != 0 ? Variant(real) : to_variant(amount);
}

class JsonWriter {
public:
    explicit JsonWriter(const Variant& replace) : replace_(replace) {}

    void write(const Variant& value) {
        if (!is_plain(value)) return write_plain(replace_.call("call", {value}));
        write_plain(value);
    }

    std::string json;

private:
    /// Past every limit of the readers. It also ends the walk of a container that holds itself.
    static constexpr int deepest = 120;

    static bool is_plain(const Variant& value) {
        if (value.type() == types::object) return instance_of(value, amount_class) != nullptr;
        if (value.type() != types::dictionary) {
            return value.type() <= types::real || value.is_text() || value.type() == types::array;
        }
        Variant key;
        for (Cursor keys(value); keys.next(key);) {
            if (!key.is_text() || key.text().starts_with('$')) return false;
        }
        return true;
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

    void write_real(double real) {
        char text[WAYMARK_AMOUNT_TEXT_SIZE];
        waymark_amount_text(waymark_amount_from_double(real), WAYMARK_STYLE_EXACT, text, sizeof text);
        json += std::isfinite(real) ? text : std::isnan(real) ? "NaN" : real > 0 ? "Infinity" : "-Infinity";
    }

    void write_string(const Variant& value) {
        json += '"';
        for (const char byte : value.text()) {
            if (byte == '"' || byte == '\\') json += '\\';
            if (static_cast<unsigned char>(byte) >= 0x20) {
                json += byte;
            } else {
                json += {'\\', 'u', '0', '0', "01"[byte / 16], "0123456789abcdef"[byte % 16]};
            }
        }
        json += '"';
    }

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

Variant to_variant(const waymark_data* data) {
    const waymark_type type = waymark_data_type(data);
    if (type == WAYMARK_TYPE_NULL) return {};
    if (type == WAYMARK_TYPE_BOOLEAN) return waymark_data_integer(data) != 0;
    if (type == WAYMARK_TYPE_NUMBER) return number_to_variant(data);
    if (type == WAYMARK_TYPE_STRING) return waymark_data_text(data);

    const std::size_t count = waymark_data_count(data);
    Variant container = type == WAYMARK_TYPE_ARRAY ? Variant::array(count) : Variant::empty(types::dictionary);
    for (std::size_t i = 0; i < count; ++i) {
        const waymark_data* child = waymark_data_at(data, i);
        if (type == WAYMARK_TYPE_ARRAY) {
            container.at(i) = to_variant(child);
        } else {
            container.set(waymark_data_key(child), to_variant(child));
        }
    }
    return container;
}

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

Variant to_variant(const waymark_notice* notice) {
    if (notice == nullptr) return {};
    return Variant::dictionary(
        {{"topic", notice->topic},
         {"id", notice->id},
         {"message", notice->message},
         {"on", notice->on != 0},
         {"code", notice->code},
         {"balance", notice->topic == WAYMARK_NOTICE_CURRENCY ? to_variant(notice->currency.balance) : Variant()}});
}

std::string to_json(const Variant& value, const Variant& replace) {
    JsonWriter writer(replace);
    writer.write(value);
    return std::move(writer.json);
}

}  // namespace waymark::godot

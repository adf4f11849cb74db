#include "projections/play/packed_change.hpp"

#include "projections/text/byte_delta.hpp"
#include "projections/text/packed_value.hpp"

namespace waymark::detail {

Event packed_change(Ordinal key, const JsonValue& before, Encoding encoding, std::string_view bytes, TextTable& texts) {
    // A smaller value is recorded whole, so that the log shows it. Its repetitions compress well.
    constexpr std::size_t large_bytes = 2048;
    const Packed* old = before.packed();
    if (old != nullptr && old->encoding == encoding && bytes.size() >= large_bytes) {
        if (const auto delta = find_delta(old->bytes, bytes, bytes.size() / 2))
            return {.type = EventType::value_edited, .subject = key, .data = texts.add(*delta)};
    }
    return {.type = EventType::value_packed, .subject = key, .data = texts.add(stored_form(encoding, bytes))};
}

}  // namespace waymark::detail

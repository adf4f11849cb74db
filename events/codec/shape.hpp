#pragma once

#include <array>
#include <cstdint>

#include "events/amount_parts.hpp"
#include "events/batch.hpp"
#include "events/codec/failure.hpp"
#include "events/limits.hpp"

namespace waymark::detail {

/// How an amount is stored: its precision in the low three bits, and `negative_form`. 0 is zero, which takes no room.
using AmountForm = std::uint8_t;
inline constexpr AmountForm negative_form = 8;

/// The leading `digits` of a coefficient, in so many half-bytes. The digits after them are zeros.
struct Precision {
    unsigned digits;
    unsigned nibbles;
};
inline constexpr std::array<Precision, 8> precisions{
    {{0, 0}, {2, 2}, {4, 4}, {6, 5}, {9, 8}, {12, 10}, {15, 13}, {18, 15}}};

/// Each shape's exponents are stored as steps from this, the exponent of 1.
inline constexpr std::int64_t first_exponent = 1 - AmountParts::digits;

/// All of an event but its time and the digits of its amounts. A chunk has few different ones.
struct Shape {
    EventType type = EventType::earned;
    Boundary ends = Boundary::none;
    AmountForm amount = 0;
    AmountForm total = 0;
    Ordinal subject = no_ordinal;
    Ordinal object = no_ordinal;
    TextRef why = 0;
    TextRef name = 0;
    TextRef data = 0;
};

/// The most that one event can add to each column.
namespace most_bytes {
inline constexpr std::size_t shape = 26;
inline constexpr std::size_t shape_number = 3;
inline constexpr std::size_t time_step = 8;
inline constexpr std::size_t exponent_steps = 16;
inline constexpr std::size_t coefficients = 15;
}  // namespace most_bytes

/// The writer and the reader both apply this, so nothing is written that cannot be read.
inline void check_shape(const Shape& shape, const TextTable& texts) {
    check_format(static_cast<std::size_t>(shape.type) < event_type_count &&
                     static_cast<std::size_t>(shape.ends) < boundary_count,
                 "an event is of an unknown type");
    for (const AmountForm form : {shape.amount, shape.total}) {
        const bool may_be_negative = !has_trait(shape.type, EventInfo::never_negative);
        check_format(form < negative_form || (may_be_negative && form > negative_form && form < 2 * negative_form),
                     "an event has an impossible amount");
    }
    check_format(shape.why < texts.size() && shape.name < texts.size() && shape.data < texts.size(),
                 "an event refers to a text that is not there");
    check_format(texts[shape.why].size() <= limits::why_bytes && texts[shape.name].size() <= limits::id_bytes &&
                     (shape.type == EventType::rules_adopted || texts[shape.data].size() <= limits::value_bytes),
                 "an event's text is longer than its limit");
}

}  // namespace waymark::detail

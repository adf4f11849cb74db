#include <unordered_map>
#include <vector>

#include "events/codec/bytes.hpp"
#include "events/codec/chunk.hpp"
#include "events/codec/message.hpp"
#include "events/codec/shape.hpp"

namespace waymark::detail {
namespace {

/// An amount's form, and the digits that the form keeps.
struct Digits {
    AmountForm form = 0;
    std::uint64_t kept = 0;
};

Digits digits_of(Amount amount) {
    if (amount.is_zero()) return {};
    insist(amount.valid(), "an event has an impossible amount");
    const std::int64_t coefficient = AmountParts::coefficient(amount);
    Digits digits{precisions.size() - 1, static_cast<std::uint64_t>(coefficient < 0 ? -coefficient : coefficient)};
    // The precisions go down in steps of three digits, and then of two.
    for (; digits.form > 3 && digits.kept % 1000 == 0; --digits.form) digits.kept /= 1000;
    for (; digits.form > 1 && digits.form <= 3 && digits.kept % 100 == 0; --digits.form) digits.kept /= 100;
    if (coefficient < 0) digits.form |= negative_form;
    return digits;
}

struct ShapeHash {
    std::size_t operator()(const Shape& shape) const {
        const auto [a, b, c] = std::bit_cast<std::array<std::uint64_t, 3>>(shape);
        return (a * 0x9E3779B97F4A7C15U + b * 0xC2B2AE3D27D4EB4FU + c * 0x165667B19E3779F9U) >> 32U;
    }
};

/// Fills the columns of one chunk.
class Splitter {
public:
    Splitter(Columns& columns, std::span<const Event> events, const TextTable& texts)
        : out_(columns), texts_(texts), renumbered_(texts.size()), time_(events.front().time) {
        for (std::string* column : {&out_.texts, &out_.shapes, &out_.shape_numbers, &out_.time_steps,
                                    &out_.exponent_steps, &out_.coefficients}) {
            column->clear();
        }
        out_.coefficients.resize(events.size() * 15 + sizeof(std::uint64_t) + 1);
        for (const Event& event : events) add(event);
        out_.coefficients.resize((nibbles_ + 1) / 2);
        if (std::max(data_bytes_, out_.texts.size()) > limits::unpacked_bytes) {
            give_up(ErrorCode::too_large, "one action holds more text than a save allows");
        }
    }

private:
    struct Known {
        Shape shape;
        std::int64_t amount_exponent = first_exponent;
        std::int64_t total_exponent = first_exponent;
    };

    void add(const Event& event) {
        insist(event.time >= time_ && event.time >= 0 && event.time <= limits::time, "an event's time is out of order");
        put_varint(out_.time_steps, static_cast<std::uint64_t>(event.time - std::exchange(time_, event.time)));
        const Digits amount = digits_of(event.amount);
        const Digits total = digits_of(event.total);
        const std::uint32_t number =
            number_of({event.type, event.ends, amount.form, total.form, event.subject, event.object,
                       first_ref(event.why), first_ref(event.name), first_ref(event.data)});
        put_varint(out_.shape_numbers, number);
        if (amount.form != 0) put_amount(event.amount, amount, known_[number].amount_exponent);
        if (total.form != 0) put_amount(event.total, total, known_[number].total_exponent);
        data_bytes_ += texts_[event.data].size();
    }

    void put_amount(Amount amount, Digits digits, std::int64_t& last_exponent) {
        const std::int64_t exponent = AmountParts::exponent(amount);
        put_varint(out_.exponent_steps, zigzag(exponent - std::exchange(last_exponent, exponent)));
        char* place = &out_.coefficients[nibbles_ / 2];
        store(place, digits.kept << (nibbles_ % 2 * 4) | static_cast<std::uint8_t>(*place));
        nibbles_ += precisions[digits.form % negative_form].nibbles;
    }

    /// The first ref that this chunk met with the same content.
    TextRef first_ref(TextRef ref) {
        if (ref == 0) return 0;
        insist(ref < renumbered_.size(), "an event refers to a text that is not there");
        Renumbered& entry = renumbered_[ref];
        if (entry.first == 0) {
            const auto [found, added] = refs_.try_emplace(texts_[ref], ref);
            entry.first = found->second;
            if (added) {
                entry.stored = static_cast<TextRef>(refs_.size());
                put_varint(out_.texts, found->first.size());
                out_.texts.append(found->first);
            }
        }
        return entry.first;
    }

    std::uint32_t number_of(const Shape& shape) {
        std::uint32_t& recent = recent_[ShapeHash{}(shape) % recent_.size()];
        if (recent < known_.size() && known_[recent].shape == shape) return recent;
        const auto [found, added] = numbers_.try_emplace(shape, known_.size());
        if (added) put_shape(shape);
        return recent = found->second;
    }

    void put_shape(const Shape& shape) {
        check_shape(shape, texts_);
        known_.push_back({shape});
        for (const std::uint32_t field :
             {static_cast<std::uint32_t>(shape.type), static_cast<std::uint32_t>(shape.ends),
              std::uint32_t{shape.amount}, std::uint32_t{shape.total}, shape.subject + 1, shape.object + 1,
              renumbered_[shape.why].stored, renumbered_[shape.name].stored, renumbered_[shape.data].stored}) {
            put_varint(out_.shapes, field);
        }
    }

    struct Renumbered {
        TextRef first = 0;
        TextRef stored = 0;
    };

    Columns& out_;
    const TextTable& texts_;
    std::vector<Renumbered> renumbered_;
    std::unordered_map<std::string_view, TextRef> refs_;
    std::vector<Known> known_;
    std::unordered_map<Shape, std::uint32_t, ShapeHash> numbers_;
    std::array<std::uint32_t, 256> recent_{};
    GameTime time_;
    std::size_t nibbles_ = 0;
    std::size_t data_bytes_ = 0;
};

}  // namespace

std::string ChunkEncoder::encode(RecordKind kind, Position before, HistoryHash hash_after,
                                 std::span<const Event> events, const TextTable& texts) {
    insist(!events.empty() && events.back().ends == Boundary::action, "a chunk ends inside an action");
    if (events.size() > limits::chunk_events) {
        give_up(ErrorCode::too_large, "one action has more events than a save allows");
    }
    const Splitter splitter(columns_, events, texts);

    constexpr std::size_t spare_words = 32;
    capnp::MallocMessageBuilder message(static_cast<unsigned>(columns_.bytes() / sizeof(capnp::word) + spare_words));
    auto chunk = message.initRoot<schema::Chunk>();
    chunk.setFormat(format_version);
    chunk.setCount(static_cast<std::uint32_t>(events.size()));
    chunk.setFirst(before.seq + 1);
    chunk.setStartTime(events.front().time);
    chunk.setHashBefore(before.hash);
    chunk.setHashAfter(hash_after);
    chunk.setTexts(as_data(packer_.pack(columns_.texts)));
    chunk.setShapes(as_data(packer_.pack(columns_.shapes)));
    chunk.setShapeNumbers(as_data(packer_.pack(columns_.shape_numbers)));
    chunk.setTimeSteps(as_data(packer_.pack(columns_.time_steps)));
    chunk.setExponentSteps(as_data(packer_.pack(columns_.exponent_steps)));
    chunk.setCoefficients(as_data(packer_.pack(columns_.coefficients)));
    return make_record(kind, before.seq + events.size(), message);
}

}  // namespace waymark::detail

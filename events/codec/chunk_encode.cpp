#include <algorithm>
#include <unordered_map>
#include <vector>

#include "events/codec/bytes.hpp"
#include "events/codec/chunk.hpp"
#include "events/codec/marks.hpp"
#include "events/codec/shape.hpp"

namespace waymark::detail {
namespace {

/// An amount's form, and the digits that the form keeps.
struct Digits {
    AmountForm form = 0;
    std::uint64_t kept = 0;
};

[[gnu::always_inline]] inline Digits digits_of(const Amount& amount) {
    if (amount.is_zero()) return {};
    check_format(amount.valid(), "an event has an impossible amount");
    const std::int64_t coefficient = AmountParts::coefficient(amount);
    Digits digits{precisions.size() - 1, static_cast<std::uint64_t>(coefficient < 0 ? -coefficient : coefficient)};
    // The precisions go down in steps of three digits, and then of two.
    for (; digits.form > 3 && digits.kept % 1000 == 0; --digits.form) digits.kept /= 1000;
    for (; digits.form > 1 && digits.form <= 3 && digits.kept % 100 == 0; --digits.form) digits.kept /= 100;
    if (coefficient < 0) digits.form |= negative_form;
    return digits;
}

/// The bytes of a `Shape`, put together in registers.
struct ShapeKey {
    std::uint64_t kinds_and_subject;
    std::uint64_t object_and_why;
    std::uint64_t name_and_data;
    bool operator==(const ShapeKey&) const = default;
};

constexpr std::uint64_t joined(std::uint32_t low, std::uint32_t high) { return low | std::uint64_t{high} << 32U; }

struct ShapeHash {
    std::size_t operator()(const ShapeKey& key) const {
        return (key.kinds_and_subject * 0x9E3779B97F4A7C15U + key.object_and_why * 0xC2B2AE3D27D4EB4FU +
                key.name_and_data * 0x165667B19E3779F9U) >>
               40U;
    }
};

char* room_for(std::string& column, std::size_t bytes) {
    column.assign(bytes, '\0');
    return column.data();
}

/// Fills the columns of one chunk.
class Splitter {
public:
    Splitter(Columns& columns, const TextTable& texts) : out_(columns), texts_(texts), renumbered_(texts.size()) {}

    void split(std::span<const Event> events) {
        out_.texts.clear();
        out_.shapes.clear();
        char* numbers = room_for(out_.shape_numbers, events.size() * most_bytes::shape_number);
        char* time_steps = room_for(out_.time_steps, events.size() * most_bytes::time_step);
        AmountWriter amounts{
            room_for(out_.exponent_steps, events.size() * most_bytes::exponent_steps),
            room_for(out_.coefficients, events.size() * most_bytes::coefficients + sizeof(std::uint64_t))};
        std::size_t data_bytes = 0;
        GameTime time = std::max<GameTime>(0, events.front().time);
        for (const Event& event : events) {
            check_format(event.time >= time && event.time <= limits::time, "an event's time is out of order");
            time_steps =
                write_varint(time_steps, static_cast<std::uint64_t>(event.time - std::exchange(time, event.time)));
            const Digits amount = digits_of(event.amount);
            const Digits total = digits_of(event.total);
            const std::uint32_t number = number_of(key_of(event, amount.form, total.form));
            numbers = write_varint(numbers, number);
            if (amount.form != 0) amounts.put(event.amount, amount, known_[number].amount_exponent);
            if (total.form != 0) amounts.put(event.total, total, known_[number].total_exponent);
            data_bytes += texts_[event.data].size();
        }
        out_.shape_numbers.resize(numbers - out_.shape_numbers.data());
        out_.time_steps.resize(time_steps - out_.time_steps.data());
        out_.exponent_steps.resize(amounts.steps - out_.exponent_steps.data());
        out_.coefficients.resize((amounts.nibbles + 1) / 2);
        if (std::max(data_bytes, out_.texts.size()) > limits::unpacked_bytes) {
            throw_error(ErrorCode::too_large, "one action holds more text than a save allows");
        }
    }

    [[nodiscard]] std::uint32_t format() const { return format_; }

private:
    struct Known {
        ShapeKey key;
        std::int64_t amount_exponent = first_exponent;
        std::int64_t total_exponent = first_exponent;
    };

    struct AmountWriter {
        char* steps;
        char* coefficients;
        std::size_t nibbles = 0;

        [[gnu::always_inline]] void put(const Amount& amount, Digits digits, std::int64_t& last_exponent) {
            const std::int64_t exponent = AmountParts::exponent(amount);
            steps = write_varint(steps, zigzag(exponent - std::exchange(last_exponent, exponent)));
            char* place = coefficients + nibbles / 2;
            store(place, digits.kept << (nibbles % 2 * 4) | static_cast<std::uint8_t>(*place));
            nibbles += precisions[digits.form % negative_form].nibbles;
        }
    };

    [[gnu::always_inline]] ShapeKey key_of(const Event& event, std::uint32_t amount, std::uint32_t total) {
        const std::uint32_t kinds = static_cast<std::uint32_t>(event.type) |
                                    static_cast<std::uint32_t>(event.ends) << 8U | amount << 16U | total << 24U;
        const auto text = [this](TextRef ref) { return ref == 0 ? 0 : first_ref(ref); };
        return {joined(kinds, event.subject), joined(event.object, text(event.why)),
                joined(text(event.name), text(event.data))};
    }

    /// The first ref that this chunk met with the same content.
    TextRef first_ref(TextRef ref) {
        check_format(ref < renumbered_.size(), "an event refers to a text that is not there");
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

    [[gnu::always_inline]] std::uint32_t number_of(const ShapeKey& key) {
        std::uint32_t& recent = recent_[ShapeHash{}(key) % recent_.size()];
        if (recent < known_.size() && known_[recent].key == key) return recent;
        return recent = look_up(key);
    }

    [[gnu::noinline]] std::uint32_t look_up(ShapeKey key) {
        const auto [found, added] = numbers_.try_emplace(key, known_.size());
        if (added) {
            known_.push_back({key});
            put_shape(std::bit_cast<Shape>(key));
        }
        return found->second;
    }

    void put_shape(const Shape& shape) {
        check_shape(shape, texts_);
        format_ = std::max(format_, format_of(shape.type));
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
    std::unordered_map<ShapeKey, std::uint32_t, ShapeHash> numbers_;
    std::array<std::uint32_t, 256> recent_{};
    std::uint32_t format_ = 1;
};

}  // namespace

std::string ChunkEncoder::encode(RecordKind kind, Position before, HistoryHash hash_after,
                                 std::span<const Event> events, const TextTable& texts, std::uint32_t format,
                                 std::span<const SyncMark> marks) {
    check_format(!events.empty() && events.back().ends == Boundary::action, "a chunk ends inside an action");
    if (events.size() > limits::chunk_events) {
        throw_error(ErrorCode::too_large, "one action has more events than a save allows");
    }
    Splitter splitter(columns_, texts);
    splitter.split(events);

    constexpr std::size_t spare_words = 32;
    capnp::MallocMessageBuilder message(static_cast<unsigned>(columns_.bytes() / sizeof(capnp::word) + spare_words));
    auto chunk = message.initRoot<schema::Chunk>();
    chunk.setFormat(std::max(format, splitter.format()));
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
    const std::span own(std::ranges::lower_bound(marks, before.seq, {}, &SyncMark::seq),
                        std::ranges::lower_bound(marks, before.seq + events.size(), {}, &SyncMark::seq));
    if (!own.empty()) write_sync_marks(chunk.initMarks(static_cast<unsigned>(own.size())), own, before.seq);
    return make_record(kind, before.seq + events.size(), message);
}

}  // namespace waymark::detail

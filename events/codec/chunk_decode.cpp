#include <vector>

#include "events/codec/bytes.hpp"
#include "events/codec/chunk.hpp"
#include "events/codec/marks.hpp"
#include "events/codec/shape.hpp"
#include "events/codec/upgrade.hpp"

namespace waymark::detail {
namespace {

/// After the coefficients, so that the last is read with a whole word like the others.
constexpr std::size_t padding = sizeof(std::uint64_t);

/// One amount of a shape, with everything worked out that its events share.
struct AmountPlan {
    std::int64_t scale = 0;
    std::uint64_t exponent = static_cast<std::uint64_t>(first_exponent);
    std::uint64_t lowest = 0;
    std::uint64_t mask = 0;
    std::size_t nibbles = 0;

    explicit AmountPlan(AmountForm form) {
        const Precision precision = precisions[form % negative_form];
        if (precision.digits == 0) return;
        scale = static_cast<std::int64_t>(powers_of_ten[AmountParts::digits - precision.digits]);
        if (form > negative_form) scale = -scale;
        lowest = powers_of_ten[precision.digits - 1];
        nibbles = precision.nibbles;
        mask = (std::uint64_t{1} << (nibbles * 4)) - 1;
    }
};

// A shape is laid out like the start of an event, with its two forms where an event has padding.
static_assert(sizeof(Shape) == offsetof(Event, time) && offsetof(Shape, ends) == offsetof(Event, ends) &&
              offsetof(Shape, subject) == offsetof(Event, subject) && offsetof(Shape, data) == offsetof(Event, data));

struct ShapePlan {
    Shape shape;
    std::uint64_t data_bytes;
    AmountPlan amount;
    AmountPlan total;
};

class AmountReader {
public:
    explicit AmountReader(const Columns& columns)
        : steps_(columns.exponent_steps),
          coefficients_(columns.coefficients.data()),
          end_((columns.coefficients.size() - padding) * 2) {}

    [[gnu::always_inline]] Amount next(AmountPlan& plan) {
        if (plan.nibbles == 0) return {};
        const std::size_t at = std::exchange(next_, next_ + plan.nibbles);
        check_format(next_ <= end_, "a column of a chunk is too short");
        const std::uint64_t word = load<std::uint64_t>(coefficients_ + at / 2) >> (at % 2 * 4);
        const std::uint64_t kept = word & plan.mask;
        plan.exponent += unzigzag(steps_.varint());

        // Unsigned numbers wrap around, so that one comparison tests both ends of a range.
        constexpr auto reach = static_cast<std::uint64_t>(AmountParts::max_magnitude);
        check_format(
            kept - plan.lowest < 9 * plan.lowest && plan.exponent + (AmountParts::digits - 1) + reach <= 2 * reach,
            "an event has an impossible amount");
        return AmountParts::unchecked(static_cast<std::int64_t>(kept) * plan.scale,
                                      static_cast<std::int64_t>(plan.exponent));
    }

    [[nodiscard]] bool done() const { return steps_.done() && end_ - next_ < 2; }

private:
    ByteReader steps_;
    const char* coefficients_;
    std::size_t end_;
    std::size_t next_ = 0;
};

template <class Field>
Field narrow(std::uint64_t number) {
    const auto field = static_cast<Field>(number);
    check_format(static_cast<std::uint64_t>(field) == number, "a number in a chunk is out of range");
    return field;
}

/// The ref in `texts` of each of the chunk's texts.
std::vector<TextRef> read_texts(const Columns& columns, std::size_t count, TextTable& texts) {
    std::vector<TextRef> refs{0};
    texts.clear();
    for (ByteReader in(columns.texts); !in.done();) {
        check_format(refs.size() <= 3 * count, "a chunk has more texts than its events can use");
        refs.push_back(texts.add(in.take(in.varint())));
    }
    return refs;
}

std::vector<ShapePlan> read_shapes(const Columns& columns, std::size_t count, TextTable& texts) {
    const std::vector<TextRef> refs = read_texts(columns, count, texts);
    ByteReader in(columns.shapes);
    const auto text = [&] {
        const std::uint64_t number = in.varint();
        check_format(number < refs.size(), "an event refers to a text that is not there");
        return refs[number];
    };
    std::vector<ShapePlan> plans;
    plans.reserve(std::min(count, columns.shapes.size() / 9));
    while (!in.done()) {
        check_format(plans.size() < count, "a chunk has more shapes than events");
        const Shape shape{narrow<EventType>(in.varint()),
                          narrow<Boundary>(in.varint()),
                          narrow<AmountForm>(in.varint()),
                          narrow<AmountForm>(in.varint()),
                          narrow<Ordinal>(in.varint()) - 1,
                          narrow<Ordinal>(in.varint()) - 1,
                          text(),
                          text(),
                          text()};
        check_shape(shape, texts);
        plans.push_back({shape, texts[shape.data].size(), AmountPlan(shape.amount), AmountPlan(shape.total)});
    }
    return plans;
}

}  // namespace

void unpack_chunk(std::string_view record, RecordKind kind, ColumnUnpacker& unpacker, Columns& columns) {
    const Frame frame = check_record(record, kind);
    read_message<schema::Chunk>(record.substr(Frame::bytes), [&](schema::Chunk::Reader chunk) {
        columns.format = chunk.getFormat();
        check_format_version(columns.format);
        const std::size_t count = chunk.getCount();
        check_format(count <= limits::chunk_events, "a chunk has more events than its limit");
        check_format(count > 0 && count <= frame.seq && chunk.getFirst() == frame.seq - count + 1,
                     "a chunk's events are misnumbered");
        columns.before = {frame.seq - count, chunk.getHashBefore()};
        columns.after = {frame.seq, chunk.getHashAfter()};
        columns.start_time = chunk.getStartTime();
        unpacker.unpack(as_view(chunk.getTexts()), limits::unpacked_bytes, columns.texts);
        unpacker.unpack(as_view(chunk.getShapes()), count * most_bytes::shape, columns.shapes);
        unpacker.unpack(as_view(chunk.getShapeNumbers()), count * most_bytes::shape_number, columns.shape_numbers);
        unpacker.unpack(as_view(chunk.getTimeSteps()), count * most_bytes::time_step, columns.time_steps);
        unpacker.unpack(as_view(chunk.getExponentSteps()), count * most_bytes::exponent_steps, columns.exponent_steps);
        unpacker.unpack(as_view(chunk.getCoefficients()), count * most_bytes::coefficients, columns.coefficients);
        columns.coefficients.append(padding, '\0');
    });
}

void expand_chunk(const Columns& columns, EventBatch& batch) {
    const std::size_t count = columns.after.seq - columns.before.seq;
    check_format(columns.shape_numbers.size() >= count, "a column of a chunk is too short");
    std::vector<ShapePlan> owned_plans = read_shapes(columns, count, batch.texts);
    const std::span plans{owned_plans};
    ByteReader numbers(columns.shape_numbers);
    ByteReader steps(columns.time_steps);
    AmountReader amounts(columns);

    constexpr auto latest = static_cast<std::uint64_t>(limits::time);
    auto time = static_cast<std::uint64_t>(columns.start_time);
    check_format(time <= latest, "an event's time is out of range");
    std::uint64_t data_bytes = 0;
    batch.events.resize(count);
    for (Event& event : batch.events) {
        const std::uint64_t number = numbers.varint();
        check_format(number < plans.size(), "an event has a shape that is not there");
        const std::uint64_t step = steps.varint();
        check_format(step <= latest - time, "an event's time is out of range");
        ShapePlan& plan = plans[number];
        data_bytes += plan.data_bytes;
        time += step;
        std::memcpy(static_cast<void*>(&event), &plan.shape, sizeof(Shape));
        event.time = static_cast<GameTime>(time);
        event.amount = amounts.next(plan.amount);
        event.total = amounts.next(plan.total);
    }
    check_format(numbers.done() && steps.done() && amounts.done(), "a column of a chunk is too long");
    check_format(data_bytes <= limits::unpacked_bytes, "a chunk's events hold more text than its limit");
    check_format(batch.events.back().ends == Boundary::action, "a chunk ends inside an action");
    upgrade(batch, columns.format);
}

std::vector<SyncMark> marks_in(std::string_view chunk) {
    const Frame frame = check_record(chunk, RecordKind::chunk);
    return read_message<schema::Chunk>(chunk.substr(Frame::bytes), [&](schema::Chunk::Reader in) {
        return read_sync_marks(in.getMarks(), in.getFirst() - 1, frame.seq - 1);
    });
}

Chunk decode_chunk(std::string_view record, RecordKind kind) {
    ColumnUnpacker unpacker;
    Columns columns;
    unpack_chunk(record, kind, unpacker, columns);
    Chunk chunk{columns.before, columns.after, {}, columns.format};
    expand_chunk(columns, chunk.batch);
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    check_format(chunk.hash_at(chunk.after.seq) == chunk.after.hash, "a chunk's events do not match its hash");
#endif
    return chunk;
}

}  // namespace waymark::detail

#include "events/codec/bytes.hpp"
#include "events/codec/chunk.hpp"
#include "events/codec/shape.hpp"
#include "events/codec/upgrade.hpp"
#include "store/log/snapshot.hpp"
#include "tests/store/log/helpers.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

std::string encode(const EventBatch& batch) {
    const HistoryHash hash = extend_hash(0, batch.events, batch.texts);
    return ChunkEncoder().encode(RecordKind::chunk, {}, hash, batch.events, batch.texts);
}

Amount any_amount(std::mt19937_64& random) {
    const Amount digits = random() % powers_of_ten[random() % 19];
    const std::int64_t reach = random() % 8 == 0 ? AmountParts::max_magnitude - 20 : 20;
    return digits.scaled(static_cast<std::int64_t>(random() % (2 * reach)) - reach);
}

EventBatch any_events(std::mt19937_64& random, std::size_t count) {
    EventBatch batch;
    GameTime time = 0;
    const auto text = [&] { return batch.texts.add(std::string(random() % 4, static_cast<char>(random() % 200))); };
    const auto ordinal = [&] {
        return static_cast<Ordinal>(random() % 2 == 0 ? no_ordinal : random() >> (32 + random() % 32));
    };
    while (batch.size() < count) {
        const auto type = static_cast<EventType>(random() % event_type_count);
        time += static_cast<GameTime>(random() >> (24 + random() % 40));
        batch.events.push_back({type, static_cast<Boundary>(random() % 3), ordinal(), ordinal(), text(), text(), text(),
                                time, any_amount(random) * (type == EventType::item_placed ? -1 : 1),
                                any_amount(random)});
    }
    batch.events.back().ends = Boundary::action;
    return batch;
}

template <class MakeAmount>
double bytes_an_event(MakeAmount amount) {
    std::mt19937_64 random(1);
    EventBatch batch;
    for (GameTime time = 0; batch.size() < 4096; time += 16 + static_cast<GameTime>(random() % 2)) {
        const auto currency = static_cast<Ordinal>(random() % 5);
        batch.events.push_back({.ends = Boundary::action, .subject = currency, .time = time, .amount = amount(random)});
    }
    return static_cast<double>(encode(batch).size()) / 4096;
}

}  // namespace

TEST_CASE("a chunk gives back exactly the events that went in") {
    std::mt19937_64 random(GENERATE(range(0, 20)));
    const EventBatch batch = any_events(random, 1 + random() % 2000);
    CHECK(same_events(decode_chunk(encode(batch), RecordKind::chunk).batch, batch));
}

TEST_CASE("the largest and the smallest amounts survive a chunk") {
    const Amount largest = must(Amount::parse("9.99999999999999999e9000000000000000"));
    const Amount smallest = must(Amount::parse("1e-9000000000000000"));
    const Event event{.ends = Boundary::action, .time = limits::time, .amount = largest, .total = smallest};
    const EventBatch batch{
        {event, {.ends = Boundary::action, .time = limits::time, .amount = smallest, .total = largest}}, {}};
    CHECK(same_events(decode_chunk(encode(batch), RecordKind::chunk).batch, batch));
}

TEST_CASE("jittery amounts take under ten bytes an event, and round or repeated ones far less") {
    CHECK(bytes_an_event([](auto& random) { return Amount(random()).scaled(-static_cast<int>(random() % 8)); }) < 9);
    CHECK(bytes_an_event([](auto& random) { return Amount(1 + random() % 5); }) < 1.5);
    CHECK(bytes_an_event([](auto& random) { return Amount(1 + random() % 20) / 7; }) < 4);
}

TEST_CASE("the history's hash depends on every field, and not on the packing") {
    std::mt19937_64 random(2);
    EventBatch batch = any_events(random, 50);
    const HistoryHash whole = extend_hash(0, batch.events, batch.texts);
    const EventBatch start = first_events(batch, 20);
    CHECK(extend_hash(extend_hash(0, start.events, start.texts), std::span{batch.events}.subspan(20), batch.texts) ==
          whole);

    const TextRef other = batch.texts.add("other");
    const std::vector<Event> variants{{},
                                      {.type = EventType::spent},
                                      {.ends = Boundary::action},
                                      {.subject = 1},
                                      {.object = 1},
                                      {.why = other},
                                      {.name = other},
                                      {.data = other},
                                      {.time = 1},
                                      {.amount = 1},
                                      {.amount = 10},
                                      {.amount = 2},
                                      {.total = 1},
                                      {.total = 10},
                                      {.total = 2}};
    std::set<HistoryHash> hashes;
    for (const Event& event : variants) hashes.insert(extend_hash(whole, {&event, 1}, batch.texts));
    CHECK(hashes.size() == variants.size());
}

TEST_CASE("a forged checksum gets no senseless chunk or snapshot past the reader") {
    Player player(3);
    player.play(nullptr, 25);
    const EventBatch events = player.events();
    const bool is_chunk = GENERATE(false, true);
    const std::string sound = is_chunk ? encode(events) : encode_snapshot(player.state(), 0);
    const Frame frame = *peek_frame(sound);
    int refused = 0;
    for (std::size_t at = 0; at < frame.size - Frame::bytes; ++at) {
        std::string message = sound.substr(Frame::bytes);
        message[at] = static_cast<char>(message[at] ^ (1 << at % 8));
        const std::string forged = make_record(frame.kind, frame.seq, message);
        const Status read = guarded([&] {
            if (!is_chunk) return (void)decode_snapshot(forged);
            const Chunk accepted = decode_chunk(forged, frame.kind);
            REQUIRE(same_events(accepted.batch, events));
        });
        refused += read ? 0 : 1;
    }
    CHECK(refused > 100);
}

TEST_CASE("a column that would unpack past its limit is refused before it is unpacked") {
    const std::string bomb(ColumnPacker().pack(std::string(1'000'000, 'x')));
    REQUIRE(bomb.size() < 200);
    std::string content;
    CHECK(code_of(guarded([&] { ColumnUnpacker().unpack(bomb, 999'999, content); })) == ErrorCode::damaged);
    CHECK(content.capacity() < 1000);
}

TEST_CASE("texts past their limits are not stored") {
    EventBatch batch{{{.type = EventType::value_set, .ends = Boundary::action}}, {}};
    Event& event = batch.events[0];
    SECTION("a reason") { event.why = batch.texts.add(std::string(limits::why_bytes + 1, 'x')); }
    SECTION("an id") { event.name = batch.texts.add(std::string(limits::id_bytes + 1, 'x')); }
    SECTION("a value") { event.data = batch.texts.add(std::string(limits::value_bytes + 1, 'x')); }
    CHECK_FALSE(guarded([&] { return encode(batch); }).ok());
}

TEST_CASE("old events pass through each later upgrade step, in order") {
    const std::array<UpgradeStep, 2> steps{[](EventBatch& batch) { batch.events[0].amount += 1; },
                                           [](EventBatch& batch) { batch.events[0].amount *= 10; }};
    const auto upgraded = [&](std::uint32_t format) {
        EventBatch batch{{{.amount = 1}}, {}};
        upgrade(batch, format, steps);
        return batch.events[0].amount;
    };
    CHECK(upgraded(1) == 20);
    CHECK(upgraded(2) == 10);
    CHECK(upgraded(3) == 1);
}

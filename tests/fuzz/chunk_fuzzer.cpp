#include "events/codec/chunk.hpp"
#include "projections/state/apply.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/store/log/support/player.hpp"

void waymark::test::fuzz(std::string_view input) {
    using namespace detail;
    const auto chunk = guarded([&] { return decode_chunk(as_record(input, RecordKind::chunk), RecordKind::chunk); });
    if (!chunk) return;
    const EventBatch& batch = chunk->batch;
    const std::string again =
        ChunkEncoder().encode(RecordKind::chunk, chunk->before, chunk->after.hash, batch.events, batch.texts);
    expect(same_events(decode_chunk(again, RecordKind::chunk).batch, batch), "what is read can be written again");

    static const State started = Player(0).state();
    State state = chunk->before.seq == 0 ? State{} : started;
    if (fold(state, batch.events, batch.texts)) use(state);
}

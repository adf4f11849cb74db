#include "projections/state/apply.hpp"
#include "store/log/snapshot.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/store/log/support/player.hpp"

void waymark::test::fuzz(std::string_view input) {
    using namespace detail;
    auto snapshot = guarded([&] { return decode_snapshot(as_record(input, RecordKind::snapshot)); });
    if (!snapshot) return;
    const std::string again = encode_snapshot(snapshot->state, 0);
    expect(encode_snapshot(decode_snapshot(again).state, 0) == again, "what is read can be written again");

    snapshot->state.rules = BoundRules::bind(quarry_rules(), snapshot->state.names);
    use(snapshot->state);
}

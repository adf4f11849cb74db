#include "events/codec/chunk.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/store/log/support/player.hpp"

void waymark::test::fuzz(std::string_view input) {
    using namespace detail;
    Player player(0);
    while (!input.empty()) {
        const std::string_view line = input.substr(0, input.find('\n'));
        input.remove_prefix(std::min(input.size(), line.size() + 1));
        std::vector<Warning> warnings;
        const auto action = Action::parse(line, &warnings);
        if (!action) continue;
        expect(Action::parse(action->to_json()).ok(), "an action can be written and read again");
        (void)player.perform(nullptr, *action);
    }
    // Whatever a game accepts, the log must take.
    const EventBatch events = player.events();
    (void)ChunkEncoder().encode(RecordKind::chunk, {}, 0, events.events, events.texts);
}

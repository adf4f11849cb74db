#include <waymark/rules.hpp>

#include "events/codec/chunk.hpp"
#include "projections/state/handles.hpp"
#include "tests/fuzz/fuzzer.hpp"

void waymark::test::fuzz(std::string_view input) {
    using namespace detail;
    const Rules rules = Rules::parse(input);
    if (!rules.status()) return;
    Game game = Game::start(detail::inside(rules).rules);
    (void)ChunkEncoder().encode(RecordKind::chunk, {}, 0, game.recorded().events, game.recorded().texts);
    use(game.state());
}

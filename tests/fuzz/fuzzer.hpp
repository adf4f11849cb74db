#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <waymark/game_state.hpp>

#include "events/codec/bytes.hpp"
#include "events/codec/record.hpp"
#include "projections/play/game.hpp"
#include "projections/state/handles.hpp"

/// Each fuzzer is one source file that includes this and defines `fuzz`. An exception that escapes is a finding.
namespace waymark::test {

void fuzz(std::string_view input);

inline void expect(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

/// The input as one record of that kind, with the seq that its frame has.
inline std::string as_record(std::string_view input, detail::RecordKind kind) {
    std::string bytes(input);
    bytes.resize(std::max(bytes.size() + 7, detail::Frame::bytes) / 8 * 8);
    return make_record(kind, detail::load<Seq>(&bytes[8]), std::string_view(bytes).substr(detail::Frame::bytes));
}

/// Does with a state that a reader accepted what a game would do: shows it, and plays on.
inline void use(const detail::State& state) {
    if (!state.rules) return;
    const GameState shown = detail::as_game_state(state);
    expect(!shown.to_json().empty() && !shown.digest().empty(), "a state can be shown");
    for (const std::string& goal : shown.ids(Kind::goal)) (void)shown.progress(goal);

    detail::Game game(state);
    const auto on_each = [&](Kind kind, std::initializer_list<Verb> verbs) {
        const auto ids = shown.ids(kind);
        for (std::size_t i = 0; i < std::min<std::size_t>(ids.size(), 3); ++i) {
            for (const Verb verb : verbs) (void)game.perform({.verb = verb, .id = ids[i], .amount = 60});
        }
    };
    on_each(Kind::currency, {Verb::accrue, Verb::earn, Verb::spend});
    on_each(Kind::generator, {Verb::buy});
    on_each(Kind::item, {Verb::take, Verb::install, Verb::uninstall, Verb::drop});
    on_each(Kind::recipe, {Verb::begin, Verb::use});
    on_each(Kind::place, {Verb::go});
    on_each(Kind::reset, {Verb::reset});
}

}  // namespace waymark::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    waymark::test::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}

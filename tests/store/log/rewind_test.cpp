#include <waymark/waymark.hpp>

#include "events/codec/record.hpp"
#include "tests/store/log/helpers.hpp"
#include "tests/support/play.hpp"

using namespace waymark;
using namespace waymark::test;

TEST_CASE("a save is format 1 until it records something newer") {
    const Scratch scratch;
    const Store store = each_store();
    const Rules rules = rules_of("currency = [{ id = 'gold', data = { icon = 1 } }]");
    const auto formats = [&] {
        must(export_save(scratch / "save", scratch / "export"));
        const fs::path first = store == Store::file ? scratch / "save" : scratch / "save" / "witness";
        std::set<int> found;
        for (const fs::path& file : {first, second_copy_of(scratch / "save"), scratch / "export"})
            found.insert(read_bytes(file).at(8));
        fs::remove(scratch / "export");
        return found;
    };
    for (const Verb verb : {Verb::accrue, Verb::refund, Verb::earn}) {
        Save save = must(Save::open(scratch / "save", rules, {.store = store}));
        CHECK_FALSE(save.group({{Verb::spend, "gold", 100}}).ok());
        must(save.perform({verb, "gold", 1}));
        must(save.close());
        CHECK(formats() == std::set{verb == Verb::accrue ? 1 : 2});
        CHECK(must(verify(scratch / "save")).ok());
    }
}

TEST_CASE("a rewind restores the digest, signals each difference once, and can be undone after reopening") {
    const Scratch scratch;
    const OpenOptions options{.store = each_store()};
    const Rules rules = rules_of(R"(currency = [{ id = 'gold' }, { id = 'gems' }]
        stat = [{ id = 'kills' }]
        goal = [{ id = 'hunter', requires = { stat = 'kills', at_least = 3000 } }])");
    Save save = must(Save::open(scratch / "save", rules, options));
    for (int i = 0; i < 2000; ++i) must(save.note("kills"));
    must(save.checkpoint("quick"));
    const std::string then = save.state().digest();
    for (int i = 0; i < 2000; ++i) must(save.note("kills"));
    must(save.group({{Verb::earn, "gems", 1}, {Verb::spend, "gems", 1}}));
    must(save.accrue("gold", 5));
    const GameState abandoned = save.state();

    std::multiset<std::string> heard;
    save.on_currency([&](const CurrencyChange& change) { heard.insert(change.id); }, Hear::from_now);
    save.on_stat([&](const StatChange& change) { heard.insert(change.id + change.now->to_string()); }, Hear::from_now);
    save.on_goal([&](const Toggle& goal) { heard.insert(goal.on ? "completed" : "reopened"); }, Hear::from_now);
    CHECK(code_of(save.rewind("slow")) == ErrorCode::not_found);
    must(save.rewind("quick"));
    CHECK(save.state().digest() == then);
    CHECK(heard == std::multiset<std::string>{"gems", "gold", "kills2000", "reopened"});
    must(save.close());

    save = must(Save::open(scratch / "save", rules, options));
    must(save.rewind_to(abandoned.seq()));
    CHECK(save.state().digest() == abandoned.digest());
    CHECK(save.state().checkpoints() == abandoned.checkpoints());
    must(save.close());
    CHECK(must(verify(scratch / "save")).ok());
}

#include "tests/store/workshop.hpp"

using namespace waymark;
using namespace waymark::test;
using Heard = std::vector<std::string>;

namespace {

/// Writes down every signal of a save.
void listen(Save& save, Heard& heard, Hear hear = Hear::since_opening) {
    const auto note = [&heard](const std::string& line, Origin origin) {
        heard.push_back(line + (origin == Origin::play ? "" : origin == Origin::opening ? " (opening)" : " (earlier)"));
    };
    const auto toggles = [note](const std::string& kind) {
        return
            [note, kind](const Toggle& toggle) { note(kind + (toggle.on ? " +" : " -") + toggle.id, toggle.origin); };
    };
    save.on_currency(
        [note](const CurrencyChange& c) {
            note(c.id + " " + c.balance_before.to_string() + ">" + c.now.balance.to_string(), c.origin);
        },
        hear);
    save.on_generator(
        [note](const GeneratorChange& g) {
            note(g.id + (g.now.unlocked ? " open " : " shut ") + std::to_string(g.now.owned), g.origin);
        },
        hear);
    save.on_flag(toggles("flag"), hear);
    save.on_knowledge(toggles("knowledge"), hear);
    save.on_goal(toggles("goal"), hear);
    save.on_chapter(toggles("chapter"), hear);
    save.on_warning([&heard](const Warning& warning) { heard.push_back("warning: " + warning.message); }, hear);
}

}  // namespace

TEST_CASE_METHOD(Workshop, "an unlock is signalled exactly once, also across a restart") {
    Heard heard;
    {
        Save save = open();
        listen(save, heard);
        CHECK(save.buy("saw").error().code == ErrorCode::locked);
        must(save.accrue("wood", 49));
        must(save.accrue("wood", 1));
        CHECK(heard == Heard{"wood 0>49", "wood 49>50", "goal +saw", "chapter +saw", "saw open 0", "flag +shed",
                             "knowledge +joinery"});
    }
    heard.clear();
    Save save = open();
    listen(save, heard);
    must(save.earn("wood", 0));
    must(save.set_flag("shed"));
    must(save.buy("saw", {{"wood", 10}}));
    must(save.earn("wood", 10));
    CHECK(heard == Heard{"wood 50>40", "saw open 1", "wood 40>50"});

    heard.clear();
    must(save.reset("fire"));
    CHECK(heard == Heard{"wood 50>0", "goal -saw", "chapter -saw", "saw shut 1", "flag -shed", "knowledge -joinery"});
}

TEST_CASE_METHOD(Workshop, "a late listener hears what the opening unlocked, and can ask for the rest") {
    {
        Save save = open();
        must(save.earn("wood", 30));
        must(save.set_flag("lit"));
    }
    Save save = open("2", 30);
    Heard nothing;
    Heard opening;
    Heard everything;
    listen(save, nothing, Hear::from_now);
    listen(save, opening);
    listen(save, everything, Hear::everything);
    CHECK(nothing.empty());
    CHECK(opening == Heard{"saw open 0 (opening)", "flag +shed (opening)", "knowledge +joinery (opening)",
                           "goal +saw (opening)", "chapter +saw (opening)"});
    CHECK(everything == Heard{"wood 30>30 (earlier)", "saw open 0 (opening)", "axe open 0 (earlier)",
                              "flag +shed (opening)", "flag +lit (earlier)", "knowledge +joinery (opening)",
                              "goal +saw (opening)", "chapter +saw (opening)"});
}

TEST_CASE_METHOD(Workshop, "a late listener hears the opening's warnings") {
    must(open().close());
    Save save = must(Save::open(folder, Rules::parse("not toml", "rules.toml")));
    Heard heard;
    listen(save, heard);
    REQUIRE(heard.size() == 1);
    CHECK(mentions(heard[0], "rules.toml:1"));
}

TEST_CASE_METHOD(Workshop, "an action from a listener runs at once, and its signals queue behind the current ones") {
    Save save = open();
    save.on_goal([&](const Toggle&) {
        must(save.buy("saw", {{"wood", 5}}));
        CHECK(save.state().balance("wood") == 45);
    });
    Heard heard;
    listen(save, heard);
    must(save.earn("wood", 50));
    CHECK(heard == Heard{"wood 0>50", "goal +saw", "chapter +saw", "saw open 0", "flag +shed", "knowledge +joinery",
                         "wood 50>45", "saw open 1"});
}

TEST_CASE_METHOD(Workshop, "a listener that connects from a listener hears each thing once") {
    Save save = open();
    int calls = 0;
    save.on_goal([&](const Toggle&) { save.on_flag([&](const Toggle&) { ++calls; }, Hear::everything); });
    must(save.earn("wood", 50));
    CHECK(calls == 1);
}

TEST_CASE_METHOD(Workshop, "a listener that throws becomes a warning, and stops nothing") {
    Heard heard;
    {
        Save save = open();
        save.on_currency([](const CurrencyChange&) { throw std::runtime_error("no font"); });
        save.on_warning([](const Warning&) { throw 1; });
        listen(save, heard);
        must(save.earn("wood", 1));
    }
    CHECK(heard == Heard{"wood 0>1", "warning: a listener threw: no font"});
    CHECK(open().state().balance("wood") == 1);
}

TEST_CASE_METHOD(Workshop, "a listener may disconnect, or destroy the save") {
    std::optional<Save> save = open();
    int calls = 0;
    {
        const boost::signals2::scoped_connection scoped = save->on_currency([&](const CurrencyChange&) { ++calls; });
        must(save->earn("wood", 1));
    }
    save->on_goal([&](const Toggle&) { save.reset(); });
    must(save->earn("wood", 49));
    CHECK(calls == 1);
    CHECK(open().state().completed("saw"));
}

TEST_CASE_METHOD(Workshop, "no signal fires once a listener has destroyed the save") {
    Heard heard;
    std::optional<Save> save = open();
    save->on_currency([&](const CurrencyChange&) { save.reset(); });
    listen(*save, heard);
    must(save->earn("wood", 50));
    CHECK(heard.empty());
    CHECK(open().state().completed("saw"));
}

#include <waymark/journey.hpp>

#include "projections/journey/cursor/lesson.hpp"
#include "projections/rules/stored_rules.hpp"
#include "projections/rules/write.hpp"
#include "tests/projections/journey/worlds.hpp"

namespace waymark::test {
namespace {

using Texts = std::vector<std::string>;

const std::string smithy = R"(game = { id = 'smithy', version = '1', win = 'win' }
    world = { start = 'forge', carrying = { bow = 1, blade = 2 } }
    item = [{ id = 'bow', name = 'key bow' }, { id = 'blade' }, { id = 'key' }]
    place = [{ id = 'forge', name = 'the forge' }, { id = 'vault' }]
    route = [{ from = 'forge', to = 'vault', requires = [{ has = 'key' }], skill = 'unlocking' }]
    recipe = [{ id = 'weld', takes = { bow = 1, blade = 2 }, gives = { key = 1 }, skill = 'welding' }]
    goal = [{ id = 'win', requires = [{ at = 'vault' }] }]
    [[knowledge]]
    id = 'welding'
    steps = ['Press {A}',
             { id = 'load', text = 'Load {count} {item}', each = 'takes', duration = '1.5s' },
             { id = 'strike', text = 'Strike at {place} for the {item}', duration = 200 }]
    [[knowledge]]
    id = 'unlocking'
    steps = [{ id = 'turn', text = 'Turn the {item} to get from {from} to {place}' }])";

TEST_CASE("a hint gives a skill's steps with their arguments filled in, once for each ingredient") {
    const Hint hint = Guide().hint(Play(smithy).state());
    CHECK(hint.steps == Texts{"Press {A}", "Load 2 blade", "Load 1 key bow", "Strike at the forge for the key"});
    REQUIRE(hint.details.size() == 4);
    const SkillStep& load = hint.details[1];
    CHECK(std::tuple(load.id, load.place, load.item, load.count, load.recipe, load.duration) ==
          std::tuple("load", "forge", "blade", 2, "weld", 1500));
    CHECK(hint.details[0].id.empty());
    CHECK(!hint.details[0].duration);
}

TEST_CASE("the ghost's steps take the time that the rules give, or else the default") {
    Ghost ghost = must(Ghost::plan(rules_of(smithy), {.step_time = 10}));
    const GhostFrame frame = ghost.advance(1'000'000);
    std::vector<GameTime> ends;
    ends.reserve(frame.due.size());
    for (const GhostStep& step : frame.due) ends.push_back(step.end);
    CHECK(ends == std::vector<GameTime>{10, 1510, 3010, 3210, 3220});
    CHECK(frame.due.back().text == "Turn the key to get from the forge to vault");
    CHECK(frame.due.back().detail.from == "forge");

    std::vector<Warning> warnings;
    must(Action::parse(ghost.moves().front().to_json(), &warnings));
    CHECK(warnings.empty());
}

TEST_CASE("a hint follows the player through its steps") {
    Hint hint = Guide().hint(Play(smithy).state());
    std::string text = hint.to_json();
    const auto follow = [&](const char* id, const char* item = "") {
        const bool is_known = hint.follow(id, item);
        const Hint as_data = must(detail::journey::follow_lesson(text, id, item)).hint;
        text = as_data.to_json();
        CHECK(as_data.step().value_or(SkillStep()).text == hint.step().value_or(SkillStep()).text);
        return is_known ? hint.step().value_or(SkillStep()).text : "?";
    };
    CHECK(follow("") == "Load 2 blade");
    CHECK(follow("load", "bow") == "Load 2 blade");
    CHECK(follow("load", "key") == "?");
    CHECK(follow("load", "blade") == "Strike at the forge for the key");
    CHECK(follow("strike").empty());
    CHECK(follow("load", "bow") == "Strike at the forge for the key");
    CHECK(!detail::journey::follow_lesson("{}", "load", ""));
}

TEST_CASE("steps are written out and stored as they were read") {
    const detail::RuleSet rules = detail::inside(rules_of(smithy)).rules;
    const std::string stored = detail::encode_adoption(rules);
    CHECK(detail::encode_adoption(detail::inside(Rules::parse(detail::rules_to_toml(rules))).rules) == stored);
    CHECK(detail::encode_adoption(detail::decode_adoption(stored).value()) == stored);
    CHECK(detail::decode_adoption(stored).value().format == 3);
}

TEST_CASE("a mistake in a step is named") {
    const auto [step, cause] =
        GENERATE(table<std::string, std::string>({{"{ text = 'x' }", "id"},
                                                  {"{ id = 'x', duration = -1 }", "duration"},
                                                  {"{ id = 'x', duration = 'soon' }", "duration"},
                                                  {"{ id = 'x', each = 'item' }", "takes"},
                                                  {"{ id = 'x', text = '{itme}' }", "{itme}"}}));
    const Rules rules = Rules::parse("game = { id = 'g' }\nknowledge = [{ id = 'k', steps = [" + step + "] }]");
    REQUIRE(rules.warnings().size() == 1);
    CHECK(rules.warnings().front().line == 2);
    CHECK(mentions(rules.warnings().front().message, cause));
}

}  // namespace
}  // namespace waymark::test

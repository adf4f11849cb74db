#include <cstdlib>

#include "projections/rules/write.hpp"
#include "projections/state/state_json.hpp"
#include "projections/text/parse.hpp"
#include "tests/migrate/reference_game.hpp"
#include "tests/support/play.hpp"
#include "tests/support/random_game.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

using detail::Node;

/// Random rules and actions, as JSON.
class GameMaker : public RandomGame {
public:
    /// Pure goals unlock and give nothing, so that a history does not depend on them.
    GameMaker(Dice& dice, bool pure_goals) : RandomGame(dice), pure_(pure_goals) {
        for (Node* guard : {&reset_guard_, &recipe_guard_}) *guard = list({condition(1, false)});
    }

    Node rules() {
        Node all = content();
        std::vector<Node>& resets = all.children[5].children;
        resets[1].add("requires", reset_guard_);
        all.children[6].children[0].add("requires", recipe_guard_);
        for (Node& reset : resets) reset.add("goals", list({id("g", goals), id("g", goals), id("g", goals)}));
        all.add("condition", list({Node::object({{"id", "named"}, {"requires", list({condition(1, false)})}})}));
        Node made = Node::array();
        for (int number = 0; number < goals; ++number) made.push(goal(number));
        all.add("goal", made);
        return all;
    }

    Node action(const std::vector<Seq>& moments) {
        const std::int64_t roll = dice_.below(20);
        if (roll == 0) return Node::object({{"do", "checkpoint"}, {"name", id("cp", 2)}});
        if (roll == 1) return Node::object({{"do", "rewind"}, {"name", id("cp", 2)}});
        if (roll == 2) return Node::object({{"do", "rewind"}, {"seq", dice_.pick(moments)}});
        if (roll < 6) return Node::object({{"do", "group"}, {"actions", list({member(), member(), member()})}});
        return member();
    }

    GameTime pause() { return dice_.pick<GameTime>({0, 0, 16, 400, 1500}); }

private:
    Node goal(int number) {
        Node made = Node::object({{"id", "g" + std::to_string(number)}});
        Node needs = list({condition(2, true)});
        if (dice_.one_in(3)) {
            made.add("on", trigger());
        } else {
            needs.push(condition(1, true));
        }
        made.add("requires", needs);
        const bool survives = dice_.one_in(4);
        if (survives) made.add("rewind", false);
        if (!pure_ && dice_.one_in(2))
            made.add("gives", Node::object({{survives ? "c2" : id("c", 2), dice_.between(1, 4)}}));
        if (!pure_ && dice_.one_in(2)) made.add("unlocks", Node::object({{"flags", list({flag()})}}));
        return made;
    }

    bool pure_;
    Node reset_guard_;
    Node recipe_guard_;
};

Rules rules_from(const Node& json) {
    Rules rules = Rules::parse(detail::to_json(json));
    for (const Warning& warning : rules.warnings()) FAIL(warning.to_string());
    return rules;
}

/// The two games side by side.
struct Pair {
    GameMaker& maker;
    Play play;
    reference::Game model;
    std::vector<Seq> moments{play.folded().seq};
    GameTime time = 0;
    std::string log{};

    /// `least_pause` of a second or more makes each merged call a run of its own.
    void step(GameTime least_pause) {
        Node action = maker.action(moments);
        action.add("t", time += least_pause + maker.pause());
        log += detail::to_json(action) + "\n";
        INFO(log);
        const std::string before = play.state().to_json();
        const bool accepted = play.attempt(detail::to_json(action)).ok();
        REQUIRE(model.perform(action, static_cast<std::int64_t>(play.folded().seq)) == accepted);
        if (!accepted) REQUIRE(play.state().to_json() == before);
        if (accepted) moments.push_back(play.folded().seq);
        // An open run's events are replaced, so an earlier end of it is no moment any more.
        const Seq sealed = play.folded().seq - play.open_run().size();
        std::erase_if(moments, [&](Seq seq) { return seq > sealed && seq < play.folded().seq; });
        if (accepted && play.open_run().empty() && reference::is_merged(action)) forget_run();
    }

    /// A completion has joined the run's last action.
    void forget_run() {
        const detail::MemorySource history = play.history();
        std::erase_if(moments, [&](Seq seq) { return history.batch.events[seq - 1].ends != detail::Boundary::action; });
    }

    void require_agreement() const {
        INFO(log);
        const GameState state = play.state();
        for (const std::string& id : state.ids(Kind::goal)) {
            INFO(id);
            REQUIRE(state.completed(id) == model.get("goal", id).has_value());
        }
        for (const std::string& id : state.ids(Kind::flag))
            REQUIRE(state.flag(id) == model.get("flag", id).has_value());
        for (const std::string& id : state.ids(Kind::stat))
            REQUIRE(state.stat(id).value_or(0) == model.get("stat", id).value_or(0));
        for (const std::string& id : state.ids(Kind::currency)) {
            const auto total = [&](const char* what) { return model.get(what, id).value_or(0); };
            REQUIRE(state.currency(id) == Currency{total("balance"), total("earned"), total("spent")});
        }
    }
};

int games() {
    const char* soak = std::getenv("WAYMARK_SOAK");
    return 40 * (soak == nullptr ? 1 : std::atoi(soak));
}

}  // namespace

TEST_CASE("random games agree with a plain evaluator, and judging their goals again changes nothing") {
    const int seed = GENERATE(range(0, games()));
    Dice dice(seed);
    GameMaker maker(dice, false);
    Node rules = maker.rules();
    INFO("seed " << seed << "\n" << detail::to_json(rules));
    const Rules loaded = rules_from(rules);
    Pair pair{maker, Play(loaded), reference::Game(rules)};
    pair.model.remember(static_cast<std::int64_t>(pair.moments.front()));
    for (int step = 0; step < 80; ++step) {
        pair.step(0);
        pair.require_agreement();
    }

    detail::State replayed;
    must(detail::replay(replayed, pair.play.history()));
    REQUIRE(detail::to_json(detail::state_to_node(replayed)) == pair.play.state().to_json());
    const Rules rewritten = Rules::parse(detail::rules_to_toml(detail::inside(loaded).rules));
    REQUIRE_FALSE(must(pair.play.adopt(rewritten)).changed);

    const Seq before = pair.play.folded().seq;
    rules.children.back().push(
        must(detail::parse_json(R"({"id": "never", "requires": {"value": "w", "at_least": 1}})")));
    INFO(pair.log);
    REQUIRE(must(pair.play.adopt(rules_from(rules))).replayed);
    REQUIRE(pair.play.folded().seq == before + 1);
}

TEST_CASE("changed goals come out as if they had always been there, also after rewinding to before the change") {
    const int seed = GENERATE(range(0, games()));
    Dice dice(seed);
    GameMaker maker(dice, true);
    const Node first = maker.rules();
    const Node second = maker.rules();
    INFO("seed " << seed << "\n" << detail::to_json(first) << "\n" << detail::to_json(second));
    Pair pair{maker, Play(rules_from(first)), reference::Game(second)};
    pair.model.remember(static_cast<std::int64_t>(pair.moments.front()));
    for (int step = 0; step < 50; ++step) pair.step(1000);
    must(pair.play.adopt(rules_from(second)));
    for (int step = 0; step < 30; ++step) {
        pair.require_agreement();
        pair.step(1000);
    }
}

TEST_CASE("judging random games across a gap loses no unchanged goal, and once it is mended they come out right") {
    const int seed = GENERATE(range(0, games()));
    Dice dice(seed);
    GameMaker maker(dice, true);
    Node first = maker.rules();
    const Node second = maker.rules();
    INFO("seed " << seed << "\n" << detail::to_json(first) << "\n" << detail::to_json(second));
    Pair pair{maker, Play(rules_from(first)), reference::Game(second)};
    pair.model.remember(static_cast<std::int64_t>(pair.moments.front()));
    for (int step = 0; step < 50; ++step) pair.step(1000);
    INFO(pair.log);
    const std::size_t from = static_cast<std::size_t>(seed) % (pair.moments.size() / 2);
    pair.play.gap = {pair.moments[from] + 1, pair.moments[from + pair.moments.size() / 4]};

    first.children.back().push(
        must(detail::parse_json(R"({"id": "never", "requires": {"value": "w", "at_least": 1}})")));
    const Seq before = pair.play.folded().seq;
    must(pair.play.adopt(rules_from(first)));
    // The adoption, and the note that events were missing.
    REQUIRE(pair.play.folded().seq == before + 2);

    must(pair.play.adopt(rules_from(second)));
    pair.play.gap = {};
    must(pair.play.adopt(rules_from(second)));
    pair.require_agreement();
}

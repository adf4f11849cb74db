#include "tests/simulation/version.hpp"

#include <algorithm>

#include "events/codec/failure.hpp"
#include "tests/support/random_game.hpp"

namespace waymark::test::simulation {
namespace {

constexpr int goal_count = 4;

/// Beside that of `RandomGame`.
constexpr std::string_view more_content = R"({
    "currency": [{"id": "dust"}],
    "reset": [{"id": "new_world", "world": true}],
    "item": [{"id": "pick", "installable": true}, {"id": "stone"}],
    "place": [{"id": "pit", "region": "site", "items": {"stone": 3}, "storage": true}, {"id": "hut", "region": "site"}],
    "recipe": [{"id": "carve", "takes": {"stone": 1}, "once": true}]})";
constexpr std::string_view spare_content = R"({
    "currency": [{"id": "tokens"}], "stat": [{"id": "medals"}], "flag": [{"id": "seen"}], "knowledge": [{"id": "lore"}]})";
constexpr std::string_view world = R"({"start": "pit", "carrying": {"pick": 1}})";

/// Each with about the most that a life reaches.
constexpr std::string_view rising_quantities = R"([
    [{"currency": "c0"}, 12], [{"currency": "c1", "measure": "earned"}, 16], [{"currency": "c2"}, 12],
    [{"currency": "c0", "measure": "earned", "since": "r0"}, 12], [{"currency": "dust", "measure": "earned", "since": "r1"}, 9],
    [{"stat": "k_*"}, 10], [{"stat": "hi"}, 8], [{"generator": "p", "measure": "purchased"}, 5], [{"resets": "r0"}, 2],
    [{"measure": "time", "since": "r0"}, 20000], [{"flags": "x_*"}, 2], [{"has": "stone"}, 2]])";

void add_things(Version& version, const Node& rules, Role role) {
    using enum Kind;
    for (const Kind kind : {currency, generator, flag, knowledge, stat, reset, item, place, recipe}) {
        for (Node entry : rules[name_of(kind)].children) {
            Thing thing{kind, role, entry["id"].text};
            thing.lasts = entry.find("rewind") != nullptr;
            std::erase_if(entry.children, [](const Node& field) { return field.key == "id" || field.key == "rewind"; });
            thing.entry = std::move(entry);
            version.things.emplace(thing.key, thing);
        }
    }
}

void add_thing(Version& version, const Thing& thing) { version.things.emplace(thing.key, thing); }

void add_goal(Version& version, const std::string& key, Dice& dice) {
    Goal goal{key};
    redraw(goal, dice);
    goal.reset = dice.pick<std::string>({"", "", "r0", "r1"});
    goal.keep = dice.one_in(8);
    const bool is_first = version.goals.empty();
    if (!is_first && !version.goals.begin()->second.keep && dice.one_in(4)) goal.after = version.goals.begin()->first;
    const bool present = is_first || !dice.one_in(4);
    const bool lasts = dice.one_in(3);
    add_thing(version, {.kind = Kind::goal, .role = Role::goal, .key = key, .present = present, .lasts = lasts});
    add_thing(version,
              {.kind = Kind::currency, .role = Role::purse, .key = goal.purse(), .present = present, .lasts = lasts});
    add_thing(version, {Kind::flag, Role::unlock, goal.unlock()});
    add_thing(version, {.kind = Kind::flag, .role = Role::guard, .key = goal.guard(), .present = false});
    version.goals.emplace(key, std::move(goal));
}

/// Rules as lists of entries by section, with keys.
class Draft {
public:
    void add(const Thing& thing, Node entry, const std::string& key) {
        entry.add("id", key);
        if (thing.lasts) entry.add("rewind", false);
        if (thing.kind == Kind::reset) entry.add("goals", Node::array(reopened_[key]));
        sections_[thing.kind].push_back(std::move(entry));
    }
    /// Goals come before the resets that list them.
    void add_goal(const Version& version, const Goal& goal, const Node& entry, const std::string& key) {
        add(version.things.at(goal.key), entry, key);
        reopened_[goal.reset].push_back(key);
    }

    [[nodiscard]] Node json(int number) const {
        Node all = Node::object({{"game", Node::object({{"id", "life"}, {"version", std::to_string(number)}})},
                                 {"world", *detail::parse_json(world)}});
        for (const auto& [kind, entries] : sections_) all.add(name_of(kind), Node::array(entries));
        return all;
    }

private:
    std::map<Kind, std::vector<Node>> sections_;
    std::map<std::string, std::vector<std::string>> reopened_;
};

Rules loaded(const Node& json) {
    Rules rules = Rules::parse(detail::to_json(json));
    detail::or_throw(rules.status());
    for (const Warning& warning : rules.warnings()) detail::throw_error(ErrorCode::invalid_input, warning.message);
    return rules;
}

}  // namespace

void redraw(Goal& goal, Dice& dice) {
    static const Node quantities = *detail::parse_json(rising_quantities);
    const Node& drawn = quantities.children[dice.below(std::ssize(quantities.children))];
    goal.quantity = drawn.children[0];
    goal.bar = 1 + dice.below(dice.between(1, std::stoll(drawn.children[1].text)));
    goal.also = dice.one_in(3) ? RandomGame(dice).condition(1, false) : Node();
    goal.on = dice.one_in(6) ? RandomGame(dice).trigger() : Node();
    // A migrator's gift is an `earn` too, and the control has none.
    if (goal.on["do"].text == "earn" && goal.on.find("currency") == nullptr) goal.on.add("currency", "c0");
}

Version Version::first(Dice& dice) {
    static const Version content = [] {
        Version version;
        add_things(version, RandomGame::content(), Role::content);
        add_things(version, *detail::parse_json(more_content), Role::content);
        add_things(version, *detail::parse_json(spare_content), Role::spare);
        return version;
    }();
    Version version = content;
    for (auto& [key, thing] : version.things) {
        if (thing.role == Role::spare) thing.lasts = dice.one_in(2);
    }
    if (dice.one_in(3)) version.things.at("c2").entry.add("max", 10);
    for (int number = 0; number < goal_count; ++number) add_goal(version, "g" + std::to_string(number), dice);
    for (const std::string name : {"apology", "bonus"}) {
        for (const std::string& key : version.gifts[name] = {name + "_gems", name + "_gold"}) {
            add_thing(
                version,
                {.kind = Kind::currency, .role = Role::gift, .key = key, .present = false, .lasts = dice.one_in(2)});
        }
    }
    return version;
}

std::string Version::id(const std::string& key) const {
    if (const auto thing = things.find(key); thing != things.end()) return thing->second.id;
    if (key.size() < 3 || key[1] != '_') return key;
    const auto family = things.find(key.substr(0, 2) + "*");
    if (family == things.end()) return key;
    return family->second.id.substr(0, family->second.id.size() - 1) + key.substr(2);
}

Node Version::spelled(Node json) const {
    if (json.key == "was" || json.key == "combine") return json;
    json.key = id(json.key);
    if (json.is(Node::Type::string)) json.text = id(json.text);
    for (Node& child : json.children) child = spelled(std::move(child));
    return json;
}

Version Version::adopting(Version next) const {
    for (auto& [key, thing] : next.things) {
        if (thing.present) continue;
        thing = things.at(key);
        thing.present = false;
        if (thing.role == Role::goal) next.goals.at(key) = goals.at(key);
    }
    return next;
}

Node Version::entry_of(const Goal& goal, const std::string& prefix) const {
    Node needs = Node::array();
    needs.push(goal.quantity);
    needs.children.back().add("at_least", goal.bar);
    if (!goal.also.is(Node::Type::null)) needs.push(goal.also);
    if (!goal.after.empty()) needs.push(Node::object({{"goal", prefix + goal.after}}));
    if (goal.guarded) needs.push(Node::object({{"not", Node::object({{"flag", goal.guard()}})}}));
    Node entry = Node::object({{"requires", needs}});
    if (!goal.on.is(Node::Type::null)) entry.add("on", goal.on);
    if (goal.keep) entry.add("keep", true);
    return entry;
}

Rules Version::rules() const {
    const auto renamed = [](const Thing& thing, Node entry) {
        if (!thing.was.empty()) entry.add("was", Node::array(thing.was));
        return entry;
    };
    Draft draft;
    for (const auto& [key, goal] : goals) {
        if (!things.at(key).present) continue;
        Node entry = renamed(things.at(key), entry_of(goal));
        entry.add("gives", Node::object({{goal.purse(), 1}}));
        entry.add("unlocks", Node::object({{"flags", Node::array(std::vector{goal.unlock()})}}));
        draft.add_goal(*this, goal, entry, key);
    }
    for (const auto& [key, thing] : things) {
        if (thing.present && thing.role != Role::goal) draft.add(thing, renamed(thing, thing.entry), key);
    }
    return loaded(spelled(draft.json(number)));
}

std::vector<Migrator> Version::migrators() const {
    std::vector<Migrator> all;
    for (const auto& [name, keys] : gifts) {
        if (!things.at(keys.front()).present) continue;
        std::vector<Action> actions;
        for (const std::string& key : keys) actions.push_back({Verb::earn, id(key), 1});
        all.push_back({name, [actions](const MigratorContext&) { return actions; }});
    }
    return all;
}

std::string control_prefix(const Version& version) { return std::to_string(version.number) + ":"; }

Rules control_rules(const Version& version, const std::vector<Version>& versions) {
    Draft draft;
    for (const Version& each : versions) {
        const std::string prefix = control_prefix(each);
        for (const auto& [key, goal] : each.goals) {
            if (each.things.at(key).present) draft.add_goal(each, goal, each.entry_of(goal, prefix), prefix + key);
        }
    }
    for (const auto& [key, thing] : version.things) {
        if (thing.role == Role::content || thing.role == Role::spare || thing.role == Role::guard)
            draft.add(thing, thing.entry, key);
    }
    return loaded(draft.json(version.number));
}

}  // namespace waymark::test::simulation

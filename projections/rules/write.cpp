#include "projections/rules/write.hpp"

#include <xxhash.h>

#include "events/codec/history_hash.hpp"
#include "projections/rules/refs.hpp"
#include "projections/rules/undefined_goals.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

/// Adds a string, list or table unless it is empty.
void put(Node& table, std::string_view key, Node value) {
    if (!value.text.empty() || !value.children.empty()) table.add(key, std::move(value));
}

Node ids(const std::vector<Ref>& refs) {
    Node list = Node::array();
    for (const Ref& ref : refs) list.push(ref.id);
    return list;
}

Node to_node(const Conditions& conditions);

Node to_node(const Condition& condition) {
    const std::string& id = condition.subject.id;
    const Node threshold = amount_node(condition.threshold);
    const std::string_view measure = name_of(condition.measure);
    switch (condition.measure) {
        case Measure::balance: return Node::object({{"currency", id}, {"amount", threshold}});
        case Measure::earned:
        case Measure::spent: return Node::object({{"currency", id}, {"amount", threshold}, {"measure", measure}});
        case Measure::owned: return Node::object({{"generator", id}, {"owned", threshold}});
        case Measure::value: return Node::object({{"value", id}, {"at_least", threshold}});
        case Measure::any:
        case Measure::all: return Node::object({{measure, to_node(condition.parts)}});
        default: break;
    }
    const bool has_count = condition.measure == Measure::has && condition.threshold != 1;
    return has_count ? Node::object({{measure, id}, {"count", threshold}}) : Node::object({{measure, id}});
}

Node to_node(const Conditions& conditions) {
    Node list = Node::array();
    for (const Condition& condition : conditions) list.push(to_node(condition));
    return list;
}

Node to_node(const Unlocks& unlocks) {
    Node table = Node::object();
    put(table, "generators", ids(unlocks.generators));
    put(table, "flags", ids(unlocks.flags));
    put(table, "knowledge", ids(unlocks.knowledge));
    return table;
}

Node to_node(const std::vector<Stack>& stacks) {
    Node table = Node::object();
    for (const Stack& stack : stacks) table.add(stack.item.id, amount_node(stack.count));
    return table;
}

Node to_node(const Goods& goods) {
    Node table = to_node(goods.items);
    for (const Sum& sum : goods.currencies) table.add(sum.currency.id, amount_node(sum.amount));
    return table;
}

void fill(Node& table, const CurrencyRule& currency) {
    if (!currency.start.is_zero()) table.add("start", amount_node(currency.start));
}

void fill(Node& table, const GeneratorRule& generator) {
    if (!generator.starts_unlocked) table.add("starts_unlocked", false);
    if (!generator.starts_available) table.add("starts_available", false);
}

void fill(Node&, const FlagRule&) {}

void fill(Node& table, const KnowledgeRule& knowledge) { put(table, "steps", Node::array(knowledge.steps)); }

void fill(Node& table, const GoalRule& goal) {
    put(table, "requires", to_node(goal.conditions));
    put(table, "unlocks", to_node(goal.unlocks));
    if (goal.chapter) table.add("chapter", *goal.chapter);
    if (goal.keep) table.add("keep", true);
}

void fill(Node& table, const ResetRule& reset) {
    put(table, "currencies", ids(reset.currencies));
    put(table, "generators", ids(reset.generators));
    put(table, "goals", ids(reset.goals));
}

void fill(Node& table, const ItemRule& item) {
    if (item.installable) table.add("installable", true);
    put(table, "slot", item.socket);
    put(table, "requires", to_node(item.conditions));
    put(table, "skill", item.skill.id);
}

void fill(Node& table, const PlaceRule& place) {
    put(table, "region", place.region);
    put(table, "requires", to_node(place.conditions));
    put(table, "items", to_node(place.items));
    if (place.storage) table.add("storage", true);
}

void fill(Node& table, const RouteRule& route) {
    put(table, "from", route.from.id);
    put(table, "to", route.to.id);
    if (route.one_way) table.add("one_way", true);
    put(table, "requires", to_node(route.conditions));
    put(table, "skill", route.skill.id);
}

void fill(Node& table, const RecipeRule& recipe) {
    put(table, "at", ids(recipe.at));
    put(table, "takes", to_node(recipe.takes));
    put(table, "gives", to_node(recipe.gives));
    put(table, "unlocks", to_node(recipe.unlocks));
    put(table, "requires", to_node(recipe.conditions));
    if (recipe.once) table.add("once", true);
    put(table, "skill", recipe.skill.id);
}

Node to_node(const WorldRule& world) {
    Node table = Node::object();
    put(table, "start", world.start.id);
    put(table, "carrying", to_node(world.carrying));
    if (world.capacity) table.add("capacity", amount_node(*world.capacity));
    put(table, "skill", world.skill.id);
    return table;
}

enum class Detail { everything, logic };

template <class Rule>
Node section(const std::vector<Rule>& entries, Detail detail) {
    Node list = Node::array();
    for (const Rule& entry : entries) {
        Node table = Node::object();
        put(table, "id", entry.self.id);
        if (detail == Detail::everything) {
            put(table, "name", entry.name);
            put(table, "was", Node::array(entry.was));
        }
        if (detail == Detail::everything || !std::same_as<Rule, KnowledgeRule>) fill(table, entry);
        list.push(std::move(table));
    }
    return list;
}

Node document(RuleSet rules, Detail detail) {
    drop_undefined_goals(rules);
    Node game = Node::object({{"id", rules.game_id}});
    if (detail == Detail::everything) put(game, "version", rules.version);
    put(game, "win", rules.win.id);

    Node file = Node::object({{"game", game}});
    put(file, "world", to_node(rules.world));
    visit_sections([&](Kind kind, const auto& entries) { put(file, name_of(kind), section(entries, detail)); }, rules);
    put(file, "route", section(rules.routes, detail));
    if (!rules.chapters) return file;
    Node compiled = Node::object({{"chapters", ids(*rules.chapters)}});
    if (detail == Detail::everything) compiled.add("fingerprint", logic_fingerprint(rules));
    file.add("compiled", std::move(compiled));
    return file;
}

}  // namespace

Node rules_to_node(const RuleSet& rules) { return document(rules, Detail::everything); }
std::string rules_to_toml(const RuleSet& rules) { return to_toml(rules_to_node(rules)); }
std::string rules_to_json(const RuleSet& rules) { return to_pretty_json(rules_to_node(rules)) + "\n"; }

std::string logic_fingerprint(const RuleSet& rules) {
    const std::string logic = to_json(document(rules, Detail::logic));
    return hash_text(XXH64(logic.data(), logic.size(), 0));
}

}  // namespace waymark::detail

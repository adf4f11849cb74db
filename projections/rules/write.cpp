#include "projections/rules/write.hpp"

#include <xxhash.h>

#include <ranges>

#include "events/codec/history_hash.hpp"
#include "projections/rules/reading/keys.hpp"
#include "projections/rules/refs.hpp"
#include "projections/rules/undefined_goals.hpp"
#include "projections/rules/verbs.hpp"
#include "projections/text/parse.hpp"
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

Node quantity_node(const Condition& quantity) {
    const MeasureInfo& row = info_of(quantity.measure);
    Node table = Node::object();
    if (row.subject) {
        table.add(row.key, quantity.subject.id);
    } else if (quantity.measure == Measure::sum) {
        Node parts = Node::array();
        for (const Condition& part : quantity.parts) parts.push(quantity_node(part));
        table.add(row.key, std::move(parts));
    } else {
        table.add(row.key, has_trait(row.measure, MeasureInfo::has_parts) ? to_node(quantity.parts) : row.name);
    }
    put(table, "in", quantity.place.id);
    if (measures_with_key(row.key).front() != row.measure) table.add("measure", row.name);
    put(table, "since", quantity.since.id);
    return table;
}

Node limit_node(const Amount& amount, const Conditions& quantity) {
    Node limit = quantity.empty() ? amount_node(amount) : quantity_node(quantity.front());
    if (!quantity.empty() && amount != 1) limit.add("times", amount_node(amount));
    return limit;
}

void put_bounds(Node& table, const std::vector<Bound>& bounds) {
    for (const Bound& bound : bounds) table.add(name_of(bound.comparison), limit_node(bound.amount, bound.quantity));
}

Node to_node(const Condition& condition) {
    const Measure measure = condition.measure;
    if (!condition.named.empty()) return Node::object({{"condition", condition.named}});
    if (measure == Measure::negation) return Node::object({{"not", to_node(condition.parts.front())}});
    if (condition.is_logical()) return Node::object({{name_of(measure), to_node(condition.parts)}});
    Node table = quantity_node(condition);
    put_bounds(table, condition.bounds);
    if (!condition.bounds.empty()) return table;

    // The spelling and the order of what format 1 could say are part of the fingerprint.
    const bool is_whole = read_integer(amount_node(condition.threshold)).ok();
    if (condition.threshold == 1 && (has_trait(measure, MeasureInfo::one_by_default) || is_yes_or_no(measure)))
        return table;
    Node threshold = amount_node(condition.threshold);
    threshold.key = is_whole || is_of_currency(measure) ? usual_bound_key(measure) : "at_least";
    table.children.insert(table.children.begin() + 1, std::move(threshold));
    return table;
}

Node to_node(const Trigger& trigger) {
    Node table = Node::object({{"do", trigger.subject.id.empty() ? name_of(trigger.verb) : spelling_of(trigger.verb)}});
    put(table, subject_key(trigger.verb), trigger.subject.id);
    put_bounds(table, trigger.bounds);
    return table;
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
    if (currency.debt) table.add("debt", true);
    if (currency.max) table.add("max", limit_node(*currency.max, currency.conditions));
    if (currency.finite) table.add("finite", true);
}

void fill(Node& table, const StatRule& stat) {
    if (stat.combine != Combine::sum) table.add("combine", name_of(stat.combine));
}

void fill(Node& table, const NamedCondition& named) { put(table, "requires", to_node(named.conditions)); }

void fill(Node& table, const GeneratorRule& generator) {
    if (!generator.starts_unlocked) table.add("starts_unlocked", false);
    if (!generator.starts_available) table.add("starts_available", false);
}

void fill(Node&, const FlagRule&) {}
void fill(Node&, const ValueRule&) {}

Node to_node(const StepRule& step) {
    if (step.id.empty()) return step.text;
    Node table = Node::object({{"id", step.id}});
    put(table, "text", step.text);
    if (step.duration) table.add("duration", amount_node(*step.duration));
    if (step.each) table.add("each", name_of(*step.each));
    return table;
}

void fill(Node& table, const KnowledgeRule& knowledge) {
    Node steps = Node::array();
    for (const StepRule& step : knowledge.steps) steps.push(to_node(step));
    put(table, "steps", std::move(steps));
}

void fill(Node& table, const GoalRule& goal) {
    put(table, "requires", to_node(goal.conditions));
    put(table, "unlocks", to_node(goal.unlocks));
    if (goal.chapter) table.add("chapter", *goal.chapter);
    if (goal.is_derived) table.add("derived", true);
    if (goal.keep && !goal.is_shared) table.add("keep", true);
    if (goal.on) table.add("on", to_node(*goal.on));
    put(table, "gives", to_node(Goods{.currencies = goal.gives}));
    put(table, "description", goal.description);
    put(table, "icon", goal.icon);
    if (goal.hidden) table.add("hidden", true);
}

void fill(Node& table, const ResetRule& reset) {
    put(table, "currencies", ids(reset.currencies));
    put(table, "generators", ids(reset.generators));
    put(table, "goals", ids(reset.goals));
    put(table, "requires", to_node(reset.conditions));
    put(table, "includes", ids(reset.includes));
    visit_cleared(reset, [&](Kind kind, const std::vector<Ref>& refs) { put(table, list_key(kind), ids(refs)); });
    if (reset.world) table.add("world", true);
}

void fill(Node& table, const ItemRule& item) {
    if (item.installable) table.add("installable", true);
    put(table, "slot", item.socket);
    put(table, "requires", to_node(item.conditions));
    put(table, "skill", item.skill.id);
}

void fill(Node& table, const PlaceRule& place) {
    put(table, "region", place.region);
    put(table, "area", place.area);
    put(table, "requires", to_node(place.conditions));
    put(table, "items", to_node(place.items));
    if (place.storage) table.add("storage", true);
}

void fill(Node& table, const RouteRule& route) {
    put(table, "from", route.from.id);
    put(table, "to", route.to.id);
    if (route.one_way) table.add("one_way", true);
    if (route.fatal) table.add("fatal", true);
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
    if (recipe.fatal) table.add("fatal", true);
    put(table, "skill", recipe.skill.id);
    put(table, "locks", to_node(recipe.locks));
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
        if (entry.is_shared) table.add("shared", true);
        if (entry.survives_rewind && !entry.is_shared) table.add("rewind", false);
        if (detail == Detail::everything && !entry.data.empty()) table.add("data", *parse_json(entry.data));
        list.push(std::move(table));
    }
    return list;
}

Node document(RuleSet rules, Detail detail) {
    if (detail == Detail::logic) std::ranges::for_each(rules.goals, &GoalRule::clear_presentation);
    drop_undefined_goals(rules);
    Node game = Node::object({{"id", rules.game_id}});
    if (detail == Detail::everything) put(game, "version", rules.version);
    put(game, "win", rules.win.id);
    if (rules.derives_chapters) game.add("derive_chapters", *rules.derives_chapters);
    if (detail == Detail::everything)
        put(game, "summary", Node::array(rules.summary | std::views::transform(&FieldRule::key)));

    Node file = Node::object({{"game", game}});
    put(file, "world", to_node(rules.world));
    visit_lists([&](std::string_view key, const auto& entries) { put(file, key, section(entries, detail)); }, rules);
    if (!rules.chapters) return file;
    Node compiled = Node::object({{"chapters", ids(*rules.chapters)}});
    if (detail == Detail::everything) compiled.add("fingerprint", logic_fingerprint(rules));
    file.add("compiled", std::move(compiled));
    return file;
}

}  // namespace

Node rules_to_node(const RuleSet& rules) { return document(rules, Detail::everything); }
std::string rules_to_toml(const RuleSet& rules) {
    Node file = rules_to_node(rules);
    // toml++ would round the numbers in `data` and sort its keys, so it writes a mark that is then replaced.
    std::string mark = "data-";
    for (const std::string json = to_json(file); json.find(mark) != std::string::npos;) mark += '-';
    std::vector<std::string> data;
    for (Node& list : file.children) {
        for (Node& entry : list.children) {
            if (entry.find("data") == nullptr || !list.is(Node::Type::array)) continue;
            const Node own = std::move(entry.children.back());
            entry.children.pop_back();
            if (const auto toml = to_inline_toml(own)) {
                entry.add("data", mark + std::to_string(data.size()));
                data.push_back(*toml);
            } else {
                entry.add("data_json", to_json(own));
            }
        }
    }
    const std::string marked = to_toml(file);
    std::string text;
    std::size_t done = 0;
    for (std::size_t index = 0; index < data.size(); ++index) {
        const std::string quoted = in_quotes(mark + std::to_string(index));
        const std::size_t at = marked.find(quoted, done);
        text.append(marked, done, at - done).append(data[index]);
        done = at + quoted.size();
    }
    return text.append(marked, done);
}
std::string rules_to_json(const RuleSet& rules) { return to_pretty_json(rules_to_node(rules)) + "\n"; }

std::string logic_fingerprint(const RuleSet& rules) {
    const std::string logic = to_json(document(rules, Detail::logic));
    return hash_text(XXH64(logic.data(), logic.size(), 0));
}

}  // namespace waymark::detail

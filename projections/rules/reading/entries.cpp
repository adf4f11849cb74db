#include "projections/rules/reading/entries.hpp"

#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

void add_stack(const Fields& fields, const Node& member, bool is_goods, std::vector<Stack>& stacks) {
    fields.draft().mentions.push_back({Kind::item, member.key, member.line, is_goods});
    const std::int64_t count = fields.convert(member.key, member, read_count).value_or(0);
    if (count > 0) stacks.push_back({{member.key}, count});
}

std::vector<Stack> read_stacks(const Fields& fields, std::string_view key) {
    std::vector<Stack> stacks;
    for (const Node* member : fields.members(key)) add_stack(fields, *member, false, stacks);
    return stacks;
}

Goods read_goods(const Fields& fields, std::string_view key, const CurrencyIds& currencies) {
    Goods goods;
    for (const Node* member : fields.members(key)) {
        if (!currencies.contains(member->key)) {
            add_stack(fields, *member, true, goods.items);
            continue;
        }
        fields.draft().mentions.push_back({Kind::currency, member->key, member->line});
        const Amount amount = fields.convert(member->key, *member, read_amount).value_or(0);
        if (!amount.is_zero()) goods.currencies.push_back({{member->key}, amount});
    }
    return goods;
}

Unlocks read_unlocks(const Fields& entry) {
    const Node* table = entry.find("unlocks");
    if (table == nullptr) return {};
    const Fields fields(*table, table_keys().at("unlocks"), entry.draft());
    return {fields.refs("generators", Kind::generator), fields.refs("flags", Kind::flag),
            fields.refs("knowledge", Kind::knowledge)};
}

Ref read_skill(const Fields& fields) { return fields.ref("skill", Kind::knowledge); }

}  // namespace

void read_identity(const Fields& fields, Entry& entry) {
    Draft& draft = fields.draft();
    if (draft.kind) fields.require("id");
    entry.line = draft.line;
    entry.self.id = fields.read("id", read_id).value_or("");
    entry.name = fields.read("name", read_string).value_or("");
    const bool has_families = draft.kind == Kind::flag || draft.kind == Kind::knowledge;
    std::set<std::string> seen{entry.self.id};
    for (const Node& element : fields.list("was")) {
        auto id = fields.convert("was", element, read_id);
        if (!id || !seen.insert(*id).second) continue;
        if (has_families && id->ends_with('*') != entry.is_family()) {
            fields.reject(
                "was", element,
                invalid_input(excerpt(*id) + " cannot become this id, since only one of the two is a family"));
        } else {
            entry.was.push_back(std::move(*id));
        }
    }
    draft.identity.id = entry.self.id;
    draft.identity.was = entry.was;
}

void read_entry(const Fields& fields, CurrencyRule& currency) {
    currency.start = fields.read("start", read_amount).value_or(0);
}

void read_entry(const Fields& fields, GeneratorRule& generator) {
    generator.starts_unlocked = fields.read("starts_unlocked", read_boolean).value_or(true);
    generator.starts_available = fields.read("starts_available", read_boolean).value_or(true);
}

void read_entry(const Fields& fields, KnowledgeRule& knowledge) {
    for (const Node& step : fields.list("steps"))
        knowledge.steps.push_back(fields.convert("steps", step, read_string).value_or(""));
}

void read_entry(const Fields& fields, GoalRule& goal) {
    goal.conditions = read_conditions(fields, "requires");
    if (goal.conditions.empty()) {
        const Node* empty_list = fields.find("requires");
        fields.draft().reject(empty_list != nullptr ? empty_list->line : goal.line,
                              "it has no conditions; a goal needs at least one in \"requires\"");
    }
    goal.unlocks = read_unlocks(fields);
    goal.chapter = fields.read("chapter", read_boolean);
    goal.keep = fields.read("keep", read_boolean).value_or(false);
}

void read_entry(const Fields& fields, ResetRule& reset) {
    reset.currencies = fields.refs("currencies", Kind::currency);
    reset.generators = fields.refs("generators", Kind::generator);
    reset.goals = fields.refs("goals", Kind::goal);
}

void read_entry(const Fields& fields, ItemRule& item) {
    item.installable = fields.read("installable", read_boolean).value_or(false);
    item.socket = fields.read("slot", read_id).value_or("");
    item.conditions = read_conditions(fields, "requires");
    item.skill = read_skill(fields);
}

void read_entry(const Fields& fields, PlaceRule& place) {
    place.region = fields.read("region", read_id).value_or("");
    place.conditions = read_conditions(fields, "requires");
    place.items = read_stacks(fields, "items");
    place.storage = fields.read("storage", read_boolean).value_or(false);
}

void read_entry(const Fields& fields, RouteRule& route) {
    fields.require("from");
    fields.require("to");
    route.from = fields.ref("from", Kind::place);
    route.to = fields.ref("to", Kind::place);
    route.one_way = fields.read("one_way", read_boolean).value_or(false);
    route.conditions = read_conditions(fields, "requires");
    route.skill = read_skill(fields);
    fields.draft().identity.from = route.from.id;
    fields.draft().identity.to = route.to.id;
}

void read_entry(const Fields& fields, RecipeRule& recipe, const CurrencyIds& currencies) {
    fields.forbid_misspelling("takes");  // Or the recipe would be free.
    recipe.at = fields.refs("at", Kind::place);
    recipe.takes = read_goods(fields, "takes", currencies);
    recipe.gives = read_goods(fields, "gives", currencies);
    recipe.unlocks = read_unlocks(fields);
    recipe.conditions = read_conditions(fields, "requires");
    recipe.once = fields.read("once", read_boolean).value_or(false);
    recipe.skill = read_skill(fields);
}

void read_entry(const Fields& fields, WorldRule& world) {
    fields.forbid_misspelling("start");
    world.start = fields.ref("start", Kind::place);
    world.carrying = read_stacks(fields, "carrying");
    world.capacity = fields.read("capacity", read_count);
    world.skill = read_skill(fields);
}

}  // namespace waymark::detail

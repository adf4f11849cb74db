#include "projections/rules/reading/entries.hpp"

#include <set>

#include "projections/rules/refs.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/spelling.hpp"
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

Unlocks read_unlocks(const Fields& entry, std::string_view key = "unlocks") {
    const Node* table = entry.find(key);
    if (table == nullptr) return {};
    const Fields fields(*table, table_keys().at("unlocks"), entry.draft());
    return {fields.refs("generators", Kind::generator), fields.refs("flags", Kind::flag),
            fields.refs("knowledge", Kind::knowledge)};
}

Result<std::string> read_data(const Node& node) {
    std::string json = to_json(node);
    // It is written three levels down in a compiled file.
    if (const auto parsed = parse_json("[[[" + json + "]]]"); !parsed)
        return invalid_input("it cannot be handed back as JSON: " + parsed.error().message);
    return json;
}

Result<std::string> read_data_json(const Node& node) {
    const auto text = read_string(node);
    const auto parsed = text ? parse_json(*text) : text.error();
    return parsed ? read_data(*parsed) : parsed.error();
}

Result<Combine> read_combine(const Node& node) {
    static const Keys names(combine_names.begin(), combine_names.end());
    const auto name = std::ranges::find(names, node.text);
    if (name != names.end()) return static_cast<Combine>(name - names.begin());
    Error error = wrong_type(R"("sum", "max", "min" or "last")", node);
    error.message += did_you_mean(node.text, names);
    return error;
}

void read_rewind(const Fields& fields, Entry& entry) {
    entry.survives_rewind = !fields.read("rewind", read_boolean).value_or(true);
}

/// Notes a key that says the opposite of what `shared = true` implies.
void overrule(const Fields& fields, std::string_view key, bool implied) {
    const Node* member = fields.find(key);
    if (member == nullptr || member->is_true() == implied) return;
    fields.draft().notes.push_back({member->line, in_quotes(key) +
                                                      " is ignored, since nothing takes back what is shared. "
                                                      "Remove it, or remove `shared = true`"});
}

void read_rewind_and_shared(const Fields& fields, Entry& entry) {
    read_rewind(fields, entry);
    entry.is_shared = fields.read("shared", read_boolean).value_or(false);
    if (!entry.is_shared) return;
    overrule(fields, "rewind", false);
    entry.survives_rewind = true;
}

/// Says what to write in place of a `shared` that this kind of entry cannot have.
void explain_unshared(const Fields& fields, std::string_view advice) {
    for (Remark& note : fields.draft().notes) {
        if (note.unknown_key == "shared")
            note.text = R"("shared" is ignored, since only what grows can be shared. )" + std::string(advice);
    }
}

void require_conditions(const Fields& fields, const Conditions& conditions, const char* what) {
    if (!conditions.empty()) return;
    const Node* empty_list = fields.find("requires");
    fields.draft().reject(empty_list != nullptr ? empty_list->line : fields.draft().line,
                          std::string("it has no conditions; ") + what + " needs at least one in \"requires\"");
}

Ref read_skill(const Fields& fields) { return fields.ref("skill", Kind::knowledge); }

/// A list of a kind that has no families, with each prefix replaced by the ids that start so.
std::vector<Ref> read_written_out(const Fields& fields, std::string_view key, Kind kind, DeclaredIds& declared) {
    const std::set<std::string>& ids = declared.by_kind[kind];
    std::vector<Mention>& mentions = fields.draft().mentions;
    std::size_t next_mention = mentions.size();
    std::vector<Ref> all;
    std::set<std::string> seen;
    for (Ref& ref : fields.refs(key, kind)) {
        Mention& mention = mentions[next_mention++];
        mention.is_prefix = is_prefix(ref.id) && !ids.contains(ref.id);
        if (!mention.is_prefix) {
            if (seen.insert(ref.id).second) all.push_back(std::move(ref));
            continue;
        }
        const int line = mention.line;
        ref.id.pop_back();
        for (auto id = ids.lower_bound(ref.id); id != ids.end() && id->starts_with(ref.id); ++id) {
            if (++declared.matches > DeclaredIds::most_matches) {
                fields.draft().reject(line, "the resets' prefixes match more than " +
                                                std::to_string(DeclaredIds::most_matches) + " ids in all");
                return {};
            }
            if (!seen.insert(*id).second) continue;
            all.push_back({*id});
            mentions.push_back({kind, *id, line});
        }
    }
    return all;
}

}  // namespace

void read_identity(const Fields& fields, Entry& entry) {
    Draft& draft = fields.draft();
    if (draft.kind) fields.require("id");
    entry.line = draft.line;
    entry.self.id = fields.read("id", read_id).value_or("");
    entry.name = fields.read("name", read_string).value_or("");
    entry.data = fields.read("data", read_data).value_or(fields.read("data_json", read_data_json).value_or(""));
    std::set<std::string> seen{entry.self.id};
    for (const Node& element : fields.list("was")) {
        auto id = fields.convert("was", element, read_id);
        if (!id || !seen.insert(*id).second) continue;
        if (draft.kind && has_families(*draft.kind) && id->ends_with('*') != entry.is_family()) {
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
    currency.debt = fields.read("debt", read_boolean).value_or(false);
    currency.finite = fields.read("finite", read_boolean).value_or(false);
    currency.start = fields.read("start", currency.debt ? read_signed_amount : read_amount).value_or(0);
    read_rewind(fields, currency);
    explain_unshared(fields, "Note what is earned in a [[stat]] that has `shared = true`, or write `rewind = false`");
    const Node* max = fields.find("max");
    if (max == nullptr) return;
    Bound bound = read_max(fields, *max);
    if (bound.quantity.empty() && bound.amount.is_negative() && !currency.debt)
        fields.reject("max", *max, invalid_input(R"(it is negative, and the currency has no "debt")"));
    currency.max = bound.amount;
    currency.conditions = std::move(bound.quantity);
}

void read_entry(const Fields& fields, FlagRule& flag) { read_rewind_and_shared(fields, flag); }

void read_entry(const Fields& fields, ValueRule& value) {
    read_rewind(fields, value);
    explain_unshared(fields, "Set the value in the profile, which all slots have in common");
}

void read_entry(const Fields& fields, StatRule& stat) {
    fields.forbid_misspelling("combine");  // Or a record would add up.
    stat.combine = fields.read("combine", read_combine).value_or(Combine::sum);
    read_rewind_and_shared(fields, stat);
    if (!stat.is_shared || stat.combine != Combine::last) return;
    fields.reject("shared", *fields.find("shared"),
                  invalid_input(R"(two slots have no last note in common. Write combine = "sum", "max" or "min", or )"
                                "keep it as a value in the profile"));
}

void read_entry(const Fields& fields, NamedCondition& named) {
    named.conditions = read_conditions(fields, "requires");
    require_conditions(fields, named.conditions, "a named condition");
}

void read_entry(const Fields& fields, GeneratorRule& generator) {
    generator.starts_unlocked = fields.read("starts_unlocked", read_boolean).value_or(true);
    generator.starts_available = fields.read("starts_available", read_boolean).value_or(true);
}

void read_entry(const Fields& fields, KnowledgeRule& knowledge) {
    read_rewind_and_shared(fields, knowledge);
    for (const Node& step : fields.list("steps")) knowledge.steps.push_back(read_step(fields, step));
}

void read_entry(const Fields& fields, GoalRule& goal, const CurrencyIds& currencies) {
    goal.conditions = read_conditions(fields, "requires");
    if (const Node* on = fields.find("on")) goal.on = read_trigger(*on, fields.draft());
    if (!goal.on) require_conditions(fields, goal.conditions, "a goal");
    goal.unlocks = read_unlocks(fields);
    goal.chapter = fields.read("chapter", read_boolean);
    goal.is_derived = fields.read("derived", read_boolean).value_or(false);
    goal.keep = fields.read("keep", read_boolean).value_or(false);
    goal.description = fields.read("description", read_string).value_or("");
    goal.icon = fields.read("icon", read_string).value_or("");
    goal.hidden = fields.read("hidden", read_boolean).value_or(false);
    read_rewind_and_shared(fields, goal);
    if (goal.is_shared) overrule(fields, "keep", true);
    goal.keep = goal.keep || goal.is_shared;
    for (const Node* member : fields.members("gives")) {
        fields.draft().mentions.push_back({Kind::currency, member->key, member->line});
        const Amount amount = fields.convert(member->key, *member, read_amount).value_or(0);
        if (!amount.is_zero()) goal.gives.push_back({{member->key}, amount});
        const auto currency = currencies.find(member->key);
        if (currency == currencies.end() || currency->second == goal.survives_rewind) continue;
        const std::string name = excerpt(member->key);
        fields.reject(
            "gives", *member,
            invalid_input(goal.is_shared
                              ? "a rewind would take back the reward of a shared goal for good. Give the currency " +
                                    name + " `rewind = false`"
                              : "the goal and the currency " + name +
                                    R"( must agree on "rewind", or a rewind would repeat the reward or lose it)"));
    }
}

void read_entry(const Fields& fields, ResetRule& reset, DeclaredIds& declared) {
    reset.currencies = read_written_out(fields, "currencies", Kind::currency, declared);
    reset.generators = read_written_out(fields, "generators", Kind::generator, declared);
    reset.goals = read_written_out(fields, "goals", Kind::goal, declared);
    std::vector<Mention>& mentions = fields.draft().mentions;
    visit_cleared(reset, [&](Kind kind, std::vector<Ref>& refs) { refs = fields.refs(list_key(kind), kind, true); });
    // One broken goal must not take prestige with it.
    for (Mention& mention : mentions) mention.is_optional = mention.kind == Kind::goal || mention.is_prefix;
    reset.conditions = read_conditions(fields, "requires");
    reset.includes = fields.refs("includes", Kind::reset);
    for (Mention& mention : std::span(mentions).last(reset.includes.size())) mention.part_at = 0;
    reset.world = fields.read("world", read_boolean).value_or(false);
}

void read_entry(const Fields& fields, ItemRule& item) {
    item.installable = fields.read("installable", read_boolean).value_or(false);
    item.socket = fields.read("slot", read_id).value_or("");
    item.conditions = read_conditions(fields, "requires");
    item.skill = read_skill(fields);
}

void read_entry(const Fields& fields, PlaceRule& place) {
    place.region = fields.read("region", read_id).value_or("");
    place.area = fields.read("area", read_id).value_or("");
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
    route.fatal = fields.read("fatal", read_boolean).value_or(false);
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
    recipe.locks = read_unlocks(fields, "locks");
    recipe.conditions = read_conditions(fields, "requires");
    recipe.once = fields.read("once", read_boolean).value_or(false);
    recipe.fatal = fields.read("fatal", read_boolean).value_or(false);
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

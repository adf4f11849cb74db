#include "store/debugger/status_text.hpp"

#include "events/utf8.hpp"
#include "projections/goals/conditions.hpp"
#include "projections/goals/requirements.hpp"
#include "store/debugger/event_text.hpp"

namespace waymark::detail {
namespace {

std::string generator_status(const Generator& generator) {
    std::string text = generator.unlocked ? "unlocked" : "locked";
    if (generator.unlocked != generator.available)
        text += generator.available ? " but available" : " but not available";
    if (generator.owned == 0 && generator.purchased_count == 0) return text;
    return text + ", " + std::to_string(generator.owned) + " owned, " + std::to_string(generator.purchased_count) +
           " purchased";
}

std::string item_status(const State& state, Ordinal item) {
    std::string text = state.installed[item] != 0 ? "installed" : "";
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
    if (state.carried[item] > 0) add(std::to_string(state.carried[item]) + " carried");
    if (text.empty()) add("not carried");
    for (const auto& [where, pile] : state.piles) {
        if (where.second != item || where.first == no_ordinal || pile.count == 0) continue;
        add(std::to_string(pile.count) + " lying at " + state.names[Kind::place][where.first]);
    }
    return text;
}

std::string recipe_status(const State& state, Ordinal recipe) {
    if (state.working[recipe] != 0) return "begun";
    const RecipeRule* rule = state.rules->recipe(recipe);
    if (rule != nullptr && !rule->once) return "repeatable";
    return state.used[recipe] != 0 ? "used up" : "not used yet";
}

}  // namespace

bool is_attained(const State& state, Kind kind, Ordinal ordinal) {
    if (ordinal >= state.names[kind].size()) return false;
    switch (kind) {
        case Kind::generator: return state.generators[ordinal].unlocked && state.generators[ordinal].available;
        case Kind::flag: return state.flags[ordinal] != 0;
        case Kind::knowledge: return state.knowledge[ordinal] != 0;
        case Kind::goal: return state.goals[ordinal] != 0;
        case Kind::item: return state.carried[ordinal] + state.installed[ordinal] > 0;
        case Kind::place: return state.visited[ordinal] != 0;
        case Kind::recipe: return state.used[ordinal] != 0;
        case Kind::value: return !state.values[ordinal].json.empty();
        case Kind::stat: return state.stats[ordinal].has_value();
        default: return false;
    }
}

std::string rate_text(const State& state, Kind kind, Ordinal ordinal) {
    const Rate* rate = state.rates.find(kind, ordinal);
    if (rate == nullptr) return {};
    const bool falls = rate->per_second.is_negative();
    return (falls ? ", falling by " : ", rising by ") + (falls ? -rate->per_second : rate->per_second).to_string() +
           " a second" + (rate->limit ? (falls ? " down to " : " up to ") + rate->limit->to_string() : "");
}

std::string status_text(const State& state, Kind kind, Ordinal ordinal) {
    const bool attained = is_attained(state, kind, ordinal);
    switch (kind) {
        case Kind::currency:
            return "at " + state.currency(ordinal).balance.to_string() + rate_text(state, kind, ordinal);
        case Kind::generator: return generator_status(state.generators[ordinal]);
        case Kind::flag: return attained ? "set" : "not set";
        case Kind::knowledge: return attained ? "known" : "not known";
        case Kind::goal: return attained ? "completed" : "open";
        case Kind::item: return item_status(state, ordinal);
        case Kind::place: return state.place == ordinal ? "where the player is" : attained ? "visited" : "not visited";
        case Kind::recipe: return recipe_status(state, ordinal);
        case Kind::value: return attained ? shortened(state.values[ordinal].json.text(201), 200) : "absent";
        case Kind::stat:
            return attained ? "at " + state.stat(ordinal)->to_string() + rate_text(state, kind, ordinal) : "not noted";
        default: return "defined";
    }
}

const char* fate_text(Fate fate) {
    if (fate == Fate::kept) return ", and kept through a rewind";
    return fate == Fate::abandoned ? ", in play that a rewind undid" : "";
}

std::string obstacle_text(const State& state, const Conditions& conditions) {
    if (state.goals_suspended) return "No goal completes until the game opens this save with readable rules.";
    for (const Condition& condition : conditions) {
        if (const Condition* unknown = unknown_quantity(state, condition))
            return "Part of the history is missing, so " + in_quotes(quantity_text(*unknown)) + " is unknown.";
    }
    return {};
}

Verbs verbs_for(Kind kind) {
    switch (kind) {
        case Kind::generator: return {"Unlocked", "Locked again"};
        case Kind::knowledge: return {"Learned", "Forgotten"};
        case Kind::goal: return {"Completed", "Open again"};
        case Kind::item: return {"Obtained", "The last one left the player's hands"};
        case Kind::place: return {"First visited", ""};
        case Kind::recipe: return {"Used", ""};
        case Kind::value: return {"Given a value", "Removed"};
        case Kind::stat: return {"First noted", "Cleared"};
        default: return {"Set", "Cleared"};
    }
}

}  // namespace waymark::detail

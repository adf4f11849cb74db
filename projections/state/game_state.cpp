#include <algorithm>
#include <utility>
#include <waymark/game_state.hpp>

#include "projections/goals/conditions.hpp"
#include "projections/goals/forecast.hpp"
#include "projections/goals/requirements.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/state_json.hpp"
#include "projections/text/parse.hpp"

namespace waymark {
namespace {

using detail::no_ordinal;
using detail::Ordinal;
using detail::State;

template <class List>
const auto& look_up(const State& state, const List& things, Kind kind, std::string_view id) {
    static const std::remove_cvref_t<decltype(things[0])> nothing{};
    const Ordinal ordinal = state.names[kind].find(id);
    return ordinal == no_ordinal ? nothing : things[ordinal];
}

/// The state before the first event has no rules.
const detail::BoundRules& rules_of(const State& state) {
    static const detail::BoundRules none;
    return state.rules ? *state.rules : none;
}

std::shared_ptr<const State> empty_state() noexcept {
    static const State empty;
    return {std::shared_ptr<void>(), &empty};
}

}  // namespace

GameState::GameState(const GameState& other) : state_(std::make_shared<const State>(*other.state_)) {}

GameState& GameState::operator=(const GameState& other) {
    if (this != &other) *this = GameState(other);
    return *this;
}

GameState::GameState(GameState&& other) noexcept : state_(std::exchange(other.state_, empty_state())) {}

GameState& GameState::operator=(GameState&& other) noexcept {
    state_ = std::exchange(other.state_, empty_state());
    return *this;
}

Seq GameState::seq() const { return state_->seq; }
GameTime GameState::time() const { return state_->time; }
const std::string& GameState::game_id() const { return rules_of(*state_).game_id; }
const std::string& GameState::game_version() const { return rules_of(*state_).version; }

Currency GameState::currency(std::string_view id) const {
    const Ordinal ordinal = state_->names[Kind::currency].find(id);
    return ordinal == no_ordinal ? Currency{} : state_->currency(ordinal);
}

Amount GameState::rate(std::string_view id, Kind kind) const {
    const detail::Rate* found = state_->rates.find(kind, state_->names[kind].find(id));
    return found != nullptr ? found->per_second : Amount();
}

std::optional<Amount> GameState::cap(std::string_view currency) const {
    const auto* rule = rules_of(*state_).currency(state_->names[Kind::currency].find(currency));
    return rule != nullptr ? detail::cap_of(*state_, *rule) : std::nullopt;
}

std::optional<GameTime> GameState::time_until(std::string_view currency, Amount amount) const {
    const Ordinal ordinal = state_->names[Kind::currency].find(currency);
    if (ordinal == no_ordinal) return std::nullopt;
    return detail::time_until(*state_, {{Measure::balance, {{}, ordinal}, amount}});
}

std::optional<GameTime> GameState::time_until_next_goal() const { return detail::time_until_next_goal(*state_); }

Generator GameState::generator(std::string_view id) const {
    return look_up(*state_, state_->generators, Kind::generator, id);
}
bool GameState::flag(std::string_view id) const { return look_up(*state_, state_->flags, Kind::flag, id) != 0; }
bool GameState::knows(std::string_view id) const {
    return look_up(*state_, state_->knowledge, Kind::knowledge, id) != 0;
}
bool GameState::completed(std::string_view goal) const {
    return look_up(*state_, state_->goals, Kind::goal, goal) != 0;
}

std::optional<Amount> GameState::stat(std::string_view id) const {
    const detail::NameTable& names = state_->names[Kind::stat];
    const Ordinal ordinal = names.find(id);
    if (ordinal != no_ordinal) return detail::level(*state_, Measure::stat, ordinal);
    if (!detail::is_prefix(id)) {
        const auto* rule = static_cast<const detail::StatRule*>(rules_of(*state_).entry(Kind::stat, ordinal, id));
        return rule != nullptr && rule->combine == detail::Combine::sum ? std::optional<Amount>(0) : std::nullopt;
    }
    if (const auto family = rules_of(*state_).family_prefixes(Kind::stat).find(id); family != detail::no_family)
        return state_->family_sum(family, no_ordinal, state_->time);
    Amount sum;
    for (Ordinal member = 0; member < names.size(); ++member) {
        if (state_->stat_infos[member].is_active && detail::in_family(names[member], id))
            sum += state_->stat(member).value_or(0);
    }
    return sum;
}

bool GameState::redeemed(std::string_view receipt) const { return state_->sharing.has_redeemed(receipt); }

std::map<std::string, Seq> GameState::checkpoints() const {
    return {state_->checkpoints.begin(), state_->checkpoints.end()};
}

std::optional<std::string> GameState::json(std::string_view key) const {
    const detail::JsonValue& json = look_up(*state_, state_->values, Kind::value, key).json;
    return json.empty() ? std::nullopt : std::optional{json.text()};
}

const Packed* GameState::packed(std::string_view key) const {
    return look_up(*state_, state_->values, Kind::value, key).json.packed();
}

std::optional<Amount> GameState::number(std::string_view key) const {
    return look_up(*state_, state_->values, Kind::value, key).number;
}

std::optional<std::string> GameState::text(std::string_view key) const {
    const detail::JsonValue& json = look_up(*state_, state_->values, Kind::value, key).json;
    if (json.text(1) != "\"") return std::nullopt;
    const auto value = detail::parse_json(json.text());
    return value ? std::optional{value->text} : std::nullopt;
}

Result<GoalProgress> GameState::progress(std::string_view goal) const {
    const auto ordinal = detail::resolve(*state_, Kind::goal, goal);
    if (!ordinal) return ordinal.error();
    return detail::progress(*state_, *state_->rules->goal(*ordinal));
}

Result<GoalProgress> GameState::progress(Kind kind, std::string_view id) const {
    if (kind == Kind::goal) return progress(id);
    const auto ordinal = detail::resolve(*state_, kind, id);
    if (!ordinal) return ordinal.error();
    const detail::BoundRules& rules = *state_->rules;
    GoalProgress result{std::string(id), name(kind, id)};
    result.data = data(kind, id).value_or("");
    detail::add_requirements(*state_,
                             kind == Kind::reset    ? rules.reset(*ordinal)->conditions
                             : kind == Kind::recipe ? preconditions(rules, *rules.recipe(*ordinal))
                             : kind == Kind::place  ? rules.place(*ordinal)->conditions
                             : kind == Kind::item   ? rules.item(*ordinal)->conditions
                                                    : detail::Conditions{},
                             result);
    return result;
}

std::vector<GoalProgress> GameState::unlocked_by(Kind kind, std::string_view id) const {
    std::vector<GoalProgress> goals;
    for (const detail::GoalRule& goal : rules_of(*state_).goals) {
        const auto lists = [&](Kind its_kind, const std::vector<detail::Ref>& refs) {
            return kind == its_kind && std::ranges::count(refs, id, &detail::Ref::id) > 0;
        };
        if (lists(Kind::generator, goal.unlocks.generators) || lists(Kind::flag, goal.unlocks.flags) ||
            lists(Kind::knowledge, goal.unlocks.knowledge)) {
            goals.push_back(detail::progress(*state_, goal));
        }
    }
    return goals;
}

std::vector<Chapter> GameState::chapters() const { return detail::chapters_of(*state_); }
int GameState::chapters_completed() const {
    return static_cast<int>(std::ranges::count(chapters(), true, &Chapter::completed));
}

std::string GameState::place() const {
    return state_->is_active(Kind::place, state_->place) ? state_->names[Kind::place][state_->place] : "";
}
bool GameState::visited(std::string_view place) const {
    return look_up(*state_, state_->visited, Kind::place, place) != 0;
}
std::int64_t GameState::carried(std::string_view item) const {
    return look_up(*state_, state_->carried, Kind::item, item);
}
bool GameState::installed(std::string_view item) const {
    return look_up(*state_, state_->installed, Kind::item, item) != 0;
}
bool GameState::used(std::string_view recipe) const {
    return look_up(*state_, state_->used, Kind::recipe, recipe) != 0;
}
bool GameState::working(std::string_view recipe) const {
    return look_up(*state_, state_->working, Kind::recipe, recipe) != 0;
}

std::map<std::string, std::int64_t> GameState::lying(std::string_view place) const {
    std::map<std::string, std::int64_t> items;
    const Ordinal ordinal = state_->names[Kind::place].find(place);
    for (const detail::ItemRule& item : rules_of(*state_).items) {
        if (const std::int64_t count = state_->lying(ordinal, item.self.ordinal); count > 0)
            items[item.self.id] = count;
    }
    return items;
}

std::vector<std::string> GameState::ids(Kind kind) const {
    std::vector<std::string> ids;
    const detail::NameTable& names = state_->names[kind];
    std::vector<bool> listed(names.size());
    detail::visit_sections(
        [&](Kind section, const auto& entries) {
            for (const detail::Entry& entry : entries) {
                if (section != kind || entry.self.ordinal == no_ordinal) continue;
                ids.push_back(entry.self.id);
                listed[entry.self.ordinal] = true;
            }
        },
        rules_of(*state_));
    for (Ordinal ordinal = 0; ordinal < names.size(); ++ordinal) {
        const bool removed_value = kind == Kind::value && state_->values[ordinal].json.empty();
        if (!listed[ordinal] && !removed_value && state_->is_active(kind, ordinal)) ids.push_back(names[ordinal]);
    }
    return ids;
}

std::string GameState::name(Kind kind, std::string_view id) const {
    const detail::Entry* entry = rules_of(*state_).entry(kind, state_->names[kind].find(id), id);
    return entry != nullptr && !entry->name.empty() ? entry->name : std::string(id);
}

std::optional<std::string> GameState::data(std::string_view section, std::string_view id) const {
    const detail::Entry* found = nullptr;
    const detail::BoundRules& rules = rules_of(*state_);
    detail::visit_sections(
        [&](Kind kind, const auto&) {
            if (name_of(kind) == section) found = rules.entry(kind, state_->names[kind].find(id), id);
        },
        rules);
    // Routes, named conditions and families have no ordinal.
    detail::visit_lists(
        [&](std::string_view key, const auto& entries) {
            if (key != section || (found != nullptr && !detail::is_prefix(id))) return;
            for (const detail::Entry& entry : entries) found = entry.self.id == id ? &entry : found;
        },
        rules);
    return found == nullptr || found->data.empty() ? std::nullopt : std::optional(found->data);
}

std::string GameState::digest() const { return detail::digest(*state_); }
std::string GameState::to_json() const { return detail::to_json(detail::state_to_node(*state_)); }

}  // namespace waymark

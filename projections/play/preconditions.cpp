#include "projections/play/preconditions.hpp"

#include <algorithm>

#include "events/amount_parts.hpp"
#include "events/limits.hpp"
#include "projections/goals/conditions.hpp"
#include "projections/goals/requirements.hpp"
#include "projections/text/node.hpp"
#include "projections/text/spelling.hpp"

namespace waymark::detail {

Result<Ordinal> resolve(const Catalog& catalog, Kind kind, std::string_view id) {
    const Ordinal ordinal = catalog.names[kind].find(id);
    if (!catalog.is_active(kind, ordinal)) return unknown_id(catalog, kind, id);
    return ordinal;
}

Error unknown_id(const Catalog& catalog, Kind kind, std::string_view id) {
    const std::string shown = in_quotes(id.substr(0, limits::id_bytes));
    const std::string message = "unknown " + std::string(name_of(kind)) + " " + shown;
    if (catalog.names[kind].find(id) != no_ordinal)
        return {ErrorCode::unknown_id, message + ": the rules no longer name it"};
    std::vector<std::string> known;
    for (Ordinal ordinal = 0; ordinal < catalog.names[kind].size(); ++ordinal) {
        const std::string& name = catalog.names[kind][ordinal];
        const Entry* entry = catalog.rules->entry(kind, ordinal, name);
        if (entry != nullptr && std::ranges::count(entry->was, id) > 0)
            return {ErrorCode::unknown_id, message + ", which was renamed (did you mean " + in_quotes(name) + "?)"};
        if (entry != nullptr) known.push_back(name);
    }
    return {ErrorCode::unknown_id, message + did_you_mean(id, known)};
}

Status check_count(std::int64_t count, std::int64_t held) {
    if (count < 1) return Error{ErrorCode::invalid_input, "the count must be at least 1, not " + std::to_string(count)};
    if (count > limits::count - held) return Error{ErrorCode::too_large, "a count must stay below 1e18"};
    return {};
}

Error bad_amount(std::string_view id, Amount amount) {
    return {ErrorCode::invalid_input,
            "the amount of " + in_quotes(id) +
                (amount.valid() ? " is negative: " + amount.to_string() : " is not a finite number")};
}

Amount reach_of(const Amount& per_second) {
    return std::max(per_second, -per_second) * Amount(limits::time).scaled(-3);
}

Amount reach_of(const State& state, Kind kind, Ordinal ordinal) {
    const Rate* rate = state.rates.find(kind, ordinal);
    return rate != nullptr ? reach_of(rate->per_second) : Amount();
}

// Anything smaller is rounded away next to a number that is about to overflow.
Status check_range(const State& state, Ordinal currency, Amount amount) {
    if (!is_near_overflow(amount)) return {};
    const Currency now = state.currency(currency);
    if ((std::max({now.balance, -now.balance, now.earned, now.spent}) + amount +
         reach_of(state, Kind::currency, currency))
            .valid())
        return {};
    return Error{ErrorCode::too_large,
                 in_quotes(state.names[Kind::currency][currency]) + " would pass 1e9000000000000000"};
}

std::shared_ptr<const std::vector<Requirement>> unmet_requirements(const State& state, const Conditions& conditions) {
    auto unmet = std::make_shared<std::vector<Requirement>>();
    for (const Condition& condition : conditions) {
        if (!holds(state, condition)) unmet->push_back(progress(state, condition));
    }
    return unmet;
}

Status check_requirements(const State& state, const Conditions& conditions, const std::string& what) {
    if (holds(state, conditions)) return {};
    auto unmet = unmet_requirements(state, conditions);
    return Error{ErrorCode::locked, what + " requires: " + unmet->front().to_string(), {}, std::move(unmet)};
}

Status check_affordable(const State& state, const Goods& price) {
    Error error{ErrorCode::insufficient, {}};
    const auto need = [&](const Ref& what, Amount needed, Amount held) {
        if (held >= needed) return;
        error.missing.push_back({what.id, needed - held});
        error.message += (error.message.empty() ? "not enough " : "; not enough ") + in_quotes(what.id) + ": " +
                         (needed - held).to_string() + " missing (has " + held.to_string() + ", needs " +
                         needed.to_string() + ")";
    };
    for (const Stack& stack : price.items) need(stack.item, stack.count, state.carried[stack.item.ordinal]);
    for (const Sum& sum : price.currencies) {
        const CurrencyRule* rule = state.rules->currency(sum.currency.ordinal);
        if (rule == nullptr || !rule->debt)
            need(sum.currency, sum.amount, state.currency(sum.currency.ordinal).balance);
    }
    if (!error.missing.empty()) return error;
    for (const Sum& sum : price.currencies) {
        if (Status in_range = check_range(state, sum.currency.ordinal, sum.amount); !in_range) return in_range;
    }
    return {};
}

void decide_unlocks(const Progress& state, const Unlocks& unlocks, Ordinal goal, std::vector<Event>& out) {
    const auto add = [&](EventType type, const Ref& what) {
        out.push_back({.type = type, .subject = what.ordinal, .object = goal});
    };
    for (const Ref& generator : unlocks.generators) {
        const Generator& now = state.generators[generator.ordinal];
        if (!now.unlocked || !now.available) add(EventType::generator_unlocked, generator);
    }
    for (const Ref& flag : unlocks.flags) {
        if (state.flags[flag.ordinal] == 0) add(EventType::flag_set, flag);
    }
    for (const Ref& knowledge : unlocks.knowledge) {
        if (state.knowledge[knowledge.ordinal] == 0) add(EventType::learned, knowledge);
    }
}

void decide_locks(const State& state, const Unlocks& locks, const Unlocks& unlocks, std::vector<Event>& out) {
    const auto add = [&](EventType type, const Ref& what, bool holds_now, const std::vector<Ref>& unlocked) {
        if (state.is_shared(*subject_kind(type), what.ordinal)) return;
        if (holds_now || std::ranges::count(unlocked, what.ordinal, &Ref::ordinal) > 0)
            out.push_back({.type = type, .subject = what.ordinal});
    };
    for (const Ref& generator : locks.generators) {
        const Generator& now = state.generators[generator.ordinal];
        add(EventType::generator_locked, generator, now.unlocked || now.available, unlocks.generators);
    }
    for (const Ref& flag : locks.flags)
        add(EventType::flag_cleared, flag, state.flags[flag.ordinal] != 0, unlocks.flags);
    for (const Ref& known : locks.knowledge) add(EventType::forgotten, known, true, unlocks.knowledge);
}

}  // namespace waymark::detail

#include <map>

#include "events/limits.hpp"
#include "projections/play/decide.hpp"
#include "projections/play/preconditions.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

Status check_survives(const State& state, const Action& deed) {
    if (!is_known(deed.verb)) return Error{ErrorCode::invalid_input, "the action has no known verb"};
    const auto kind = info_of(deed.verb).kind;
    const std::string cause = "a receipt survives rewinds, so its action may only change things that do";
    const bool can_survive = kind == Kind::currency || kind == Kind::stat || kind == Kind::flag ||
                             kind == Kind::knowledge || kind == Kind::value;
    if (!can_survive)
        return Error{ErrorCode::not_allowed, cause + ", which " + in_quotes(name_of(deed.verb)) + " does not"};
    const Entry* entry = state.rules->entry(*kind, state.names[*kind].find(deed.id), deed.id);
    if (entry == nullptr && kind != Kind::value) return unknown_id(state, *kind, deed.id);
    if (entry != nullptr && entry->survives_rewind) return {};
    return Error{ErrorCode::not_allowed, cause + ": give the " + std::string(name_of(*kind)) + " " +
                                             in_quotes(deed.id) + " `rewind = false` in the rules"};
}

/// Of a stat that `decided` may be the first to name.
Ordinal ordinal_of_stat(const State& state, std::string_view id, const EventBatch& decided) {
    for (const Event& event : decided.events) {
        if (subject_kind(event.type) == Kind::stat && decided.texts[event.name] == id) return event.subject;
    }
    return state.names[Kind::stat].find(id);
}

}  // namespace

bool notes_shared_sum(const State& state, const Action& action) {
    if (action.verb != Verb::note && action.verb != Verb::track) return false;
    return state.info_of_stat(state.names[Kind::stat].find(action.id), action.id).is_shared_sum();
}

Status decide_receipt(State& state, const Action& action, EventBatch& out) {
    if (Status named = check_new_id(action.receipt); !named)
        return Error{named.error().code, "the receipt: " + named.error().message};
    if (state.sharing.has_redeemed(action.receipt))
        return Error{ErrorCode::already_exists, "the receipt " + in_quotes(action.receipt) + " is redeemed already"};
    Action plain = action;
    plain.receipt.clear();
    plain.time.reset();
    const std::span deeds = plain.verb == Verb::group ? std::span(plain.actions) : std::span(&plain, 1);
    for (const Action& deed : deeds) {
        if (Status survives = check_survives(state, deed); !survives) return survives;
        if (deed.receipt == action.receipt)
            return Error{ErrorCode::invalid_input, "a group and one of its actions have the same receipt"};
    }
    Action kept = plain;
    std::erase_if(kept.actions, [](const Action& member) { return !member.receipt.empty(); });
    const std::string line = kept.to_json();
    if (line.size() > limits::receipt_bytes) {
        return Error{ErrorCode::too_large,
                     "the action of a receipt may have at most " + std::to_string(limits::receipt_bytes) + " bytes"};
    }

    // Two devices may each be sent the receipt, so its notes go under a writer of its own.
    const WriterId writer = writer_named("receipt " + action.receipt);
    std::map<std::string, Amount> noted;
    for (Action& deed : deeds) {
        if (!deed.receipt.empty() || !notes_shared_sum(state, deed) || deed.amount <= 0) continue;
        if (state.sharing.has_contribution(state.names[Kind::stat].find(deed.id), writer)) {
            deed.amount = 0;
        } else {
            noted[deed.id] += deed.amount;
        }
    }
    if (Status decided = decide(state, plain, out); !decided) return decided;

    const Boundary ends = out.empty() ? Boundary::none : std::exchange(out.events.back().ends, Boundary::none);
    for (const auto& [id, amount] : noted) {
        const Contribution part{writer, amount};
        out.events.push_back({.type = EventType::stat_credited,
                              .subject = ordinal_of_stat(state, id, out),
                              .data = out.texts.add(contributions_text({&part, 1})),
                              .amount = amount});
    }
    out.events.push_back({.type = EventType::receipt_kept,
                          .ends = ends,
                          .name = out.texts.add(action.receipt),
                          .data = out.texts.add(line)});
    return {};
}

}  // namespace waymark::detail

#include "projections/play/restoration.hpp"

#include <set>

#include "projections/play/decide.hpp"
#include "projections/play/packed_change.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail {

namespace {

/// What a state has no room for yet is as it starts.
template <class List>
const auto& element(const List& list, Ordinal ordinal) {
    static const std::remove_cvref_t<decltype(list[0])> nothing{};
    return ordinal < list.size() ? list[ordinal] : nothing;
}

class Restoration {
public:
    Restoration(const State& now, const State& past, Scope scope, EventBatch& out)
        : now_(now), past_(past), scope_(std::move(scope)), out_(out) {
        for (const GoalRule& goal : now.rules->goals) {
            if (!goal.survives_rewind) continue;
            visit_unlocks(goal.unlocks, [&](Kind kind, const Ref& ref) {
                // An earlier rewind may have kept what this one does not.
                scope_.add(kind, ref.ordinal);
                if (now.goals[goal.self.ordinal] != 0) kept_unlocks_.emplace(kind, ref.ordinal);
            });
        }
    }

    void numbers() {
        using enum EventType;
        field(balance_set, &Progress::currencies, &Currency::balance);
        field(earned_set, &Progress::currencies, &Currency::earned);
        field(spent_set, &Progress::currencies, &Currency::spent);
        field(owned_set, &Progress::generators, &Generator::owned);
        field(purchased_set, &Progress::generators, &Generator::purchased_count);
        field(unlocked_set, &Progress::generators, &Generator::unlocked);
        field(available_set, &Progress::generators, &Generator::available);
        for (const Ordinal stat : in_scope(Kind::stat)) {
            const std::optional<Amount>& wanted = element(past_.stats, stat);
            if (wanted != now_.stats[stat])
                add({.type = wanted ? stat_set : stat_cleared, .subject = stat, .amount = wanted.value_or(0)});
        }
    }

    /// What a rate had brought and not recorded is unrecorded again, so its number is exactly that of the moment.
    void rates(GameTime time) {
        for (const auto& [thing, rate] : now_.rates) {
            if (!past_.rates.contains(thing)) add(rate_setting(thing.first, thing.second, 0));
        }
        for (const auto& [thing, wanted] : past_.rates) {
            const Rate* rate = now_.rates.find(thing.first, thing.second);
            const GameTime has_run = wanted.run_by(past_.time);
            if (rate != nullptr && rate->per_second == wanted.per_second && rate->limit == wanted.limit &&
                rate->run_by(time) == has_run && rate->why == wanted.why)
                continue;
            Event setting = rate_setting(thing.first, thing.second, wanted.per_second);
            setting.total = has_run;
            setting.why = out_.texts.add(wanted.why);
            add(setting);
            if (wanted.limit || (rate != nullptr && rate->limit)) add(limit_setting(thing.second, wanted.limit));
        }
    }

    void marks(Marks Progress::* list, EventType on, EventType off) {
        const Kind kind = *subject_kind(on);
        for (const Ordinal ordinal : in_scope(kind)) {
            const std::uint8_t wanted = element(past_.*list, ordinal);
            if (wanted != (now_.*list)[ordinal] && (wanted != 0 || !kept_unlocks_.contains({kind, ordinal})))
                add({.type = wanted != 0 ? on : off, .subject = ordinal});
        }
    }

    void goals() {
        for (Ordinal goal = 0; goal < now_.goals.size(); ++goal) {
            if (now_.goals[goal] == past_.goals[goal] && now_.prepaid[goal] == past_.prepaid[goal]) continue;
            const EventType type = past_.goals[goal] != 0 ? EventType::goal_restored : EventType::goal_undone;
            add({.type = type, .subject = goal, .amount = past_.prepaid[goal] != 0 ? 1 : 0});
        }
    }

    void values() {
        for (const Ordinal key : in_scope(Kind::value)) {
            const JsonValue& wanted = element(past_.values, key).json;
            const JsonValue& present = now_.values[key].json;
            if (present == wanted || now_.survives_rewind(Kind::value, key)) continue;
            if (const Packed* packed = wanted.packed()) {
                add(packed_change(key, present, packed->encoding, packed->bytes, out_.texts));
            } else if (!add_patches(key, present, wanted, out_)) {
                add({.type = EventType::value_set, .subject = key, .data = out_.texts.add(wanted.text())});
            }
        }
    }

    void counts(Measure measure) {
        const Kind kind = has_subject(measure) ? kind_measured_by(measure) : Kind::reset;
        const Ordinal subjects = has_subject(measure) ? now_.names[kind].size() : 1;
        for (const Ordinal subject : (kind == Kind::stat ? scope_ : Scope::everything()).ordinals(kind, subjects)) {
            for (const Count& count : now_.counts.of(measure, subject)) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"  // GCC 12 reports the copy of an empty optional.
                const Count wanted{count.since, past_.counts.value(measure, subject, count.since)};
#pragma GCC diagnostic pop
                if (wanted != count) add(Counts::setting(measure, subject, wanted));
            }
        }
    }

    void migrators() {
        for (const std::string& name : now_.migrators) {
            if (!past_.migrators.contains(name))
                add({.type = EventType::migrator_undone, .name = out_.texts.add(name)});
        }
        for (const std::string& name : past_.migrators) {
            if (!now_.migrators.contains(name)) add({.type = EventType::migrator_ran, .name = out_.texts.add(name)});
        }
    }

private:
    [[nodiscard]] std::vector<Ordinal> in_scope(Kind kind) const {
        return scope_.ordinals(kind, now_.names[kind].size());
    }

    /// Unless its subject survives rewinds.
    void add(const Event& event) {
        const auto kind = subject_kind(event.type);
        if (!kind || !now_.survives_rewind(*kind, event.subject)) out_.events.push_back(event);
    }

    template <class Thing, class Number>
    void field(EventType type, std::vector<Thing> Progress::* list, Number Thing::* member) {
        for (Ordinal ordinal = 0; ordinal < (now_.*list).size(); ++ordinal) {
            const Number& wanted = (past_.*list)[ordinal].*member;
            if (wanted == (now_.*list)[ordinal].*member) continue;
            if constexpr (std::same_as<Number, bool>) {
                if (wanted || !kept_unlocks_.contains({Kind::generator, ordinal}))
                    add({.type = type, .subject = ordinal, .amount = wanted ? 1 : 0});
            } else {
                add({.type = type, .subject = ordinal, .amount = wanted});
            }
        }
    }

    const State& now_;
    const State& past_;
    Scope scope_;
    EventBatch& out_;
    /// Of the completed goals that survive rewinds.
    std::set<std::pair<Kind, Ordinal>> kept_unlocks_;
};

void restore_marks(const Marks& now, const Marks& target, EventType on, EventType off, std::vector<Event>& out) {
    for (Ordinal ordinal = 0; ordinal < now.size(); ++ordinal) {
        if (now[ordinal] == target[ordinal]) continue;
        const bool is_on = target[ordinal] != 0;
        out.push_back({.type = is_on ? on : off, .subject = ordinal, .amount = on == off && is_on ? 1 : 0});
    }
}

void restore_pile(std::pair<Ordinal, Ordinal> where, const Pile& now, const Pile& target, std::vector<Event>& out) {
    const auto [place, item] = where;
    if (now.count != target.count || now.untouched != target.untouched) {
        out.push_back({.type = EventType::pile_set,
                       .subject = item,
                       .object = place,
                       .amount = target.count,
                       .total = target.untouched});
    }
    if (now.allotted != target.allotted)
        out.push_back({.type = EventType::allotted_set, .subject = item, .object = place, .amount = target.allotted});
}

}  // namespace

void restore_world(const Progress& now, const Progress& target, std::vector<Event>& out) {
    using enum EventType;
    if (now.place != target.place) out.push_back({.type = place_set, .object = target.place});
    restore_marks(now.visited, target.visited, visited_set, visited_set, out);
    restore_marks(now.installed, target.installed, installed_set, installed_set, out);
    restore_marks(now.used, target.used, used_set, used_set, out);
    restore_marks(now.working, target.working, began, cancelled, out);
    for (Ordinal item = 0; item < now.carried.size(); ++item) {
        if (now.carried[item] != target.carried[item])
            out.push_back({.type = carried_set, .subject = item, .amount = target.carried[item]});
    }
    for (const auto& [where, pile] : now.piles) {
        const auto wanted = target.piles.find(where);
        restore_pile(where, pile, wanted == target.piles.end() ? Pile{} : wanted->second, out);
    }
    for (const auto& [where, pile] : target.piles) {
        if (!now.piles.contains(where)) restore_pile(where, {}, pile, out);
    }
}

void restore(const State& now, const State& past, const Scope& scope, GameTime time, EventBatch& out) {
    Restoration restoration(now, past, scope, out);
    restoration.numbers();
    restoration.rates(time);
    restoration.marks(&Progress::flags, EventType::flag_set, EventType::flag_cleared);
    restoration.marks(&Progress::knowledge, EventType::learned, EventType::forgotten);
    restoration.goals();
    restoration.values();
    restore_world(now, past, out.events);
    for (const Measure measure : Counts::measures) restoration.counts(measure);
    restoration.migrators();
}

}  // namespace waymark::detail

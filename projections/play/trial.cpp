#include "projections/play/trial.hpp"

#include "projections/state/apply.hpp"

namespace waymark::detail {

Trial::~Trial() {
    if (stands_) return;
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
    state_.seq = seq_;
    state_.time = time_;
    state_.format = format_;
}

template <class T>
void Trial::keep(T& part) {
    undo_.emplace_back([&part, before = part]() mutable { part = std::move(before); });
}

template <class T>
void Trial::keep(std::vector<T>& list, Ordinal ordinal) {
    undo_.emplace_back([&list, ordinal, before = list[ordinal]]() mutable { list[ordinal] = std::move(before); });
}

void Trial::keep_counts(Measure measure, Ordinal subject) {
    const auto counts = state_.counts.of(measure, subject);
    if (counts.empty()) return;
    undo_.emplace_back([this, measure, subject, before = std::vector(counts.begin(), counts.end())] {
        std::ranges::copy(before, state_.counts.of(measure, subject).begin());
    });
}

void Trial::keep_rate(Kind kind, Ordinal subject) {
    const Rate* rate = state_.rates.find(kind, subject);
    undo_.emplace_back(
        [this, thing = std::pair(kind, subject), before = rate != nullptr ? std::optional(*rate) : std::nullopt] {
            if (before) {
                state_.rates[thing] = *before;
            } else {
                state_.rates.erase(thing);
            }
        });
}

void Trial::keep_what_has_no_ordinal(const Event& event) {
    using enum EventType;
    switch (event.type) {
        case moved:
        case place_set: return keep(state_.place);
        case time_count_set: return keep_counts(Measure::time, 0);
        case wall_clock_set: return keep(state_.wall_clock);
        case rewound: return keep(state_.has_rewinds);
        case migrator_ran:
        case migrator_undone: return keep(state_.migrators);
        case goals_suspended:
        case goals_resumed:
            keep(state_.judged_at);
            keep(state_.judged_without);
            return keep(state_.goals_suspended);
        default: return;
    }
}

void Trial::prepare_for(const Event& event) {
    const auto kind = subject_kind(event.type);
    const Ordinal subject = event.subject;
    keep_what_has_no_ordinal(event);
    if (has_trait(event.type, EventInfo::shares) && !std::exchange(has_kept_sharing_, true)) keep(state_.sharing);
    if (!kind || subject > state_.names[*kind].size()) return;
    if (has_trait(event.type, EventInfo::sets_rate) || state_.rates.find(*kind, subject) != nullptr)
        keep_rate(*kind, subject);
    if (subject == state_.names[*kind].size()) {
        undo_.emplace_back([this, kind, subject] {
            if (state_.names[*kind].size() > subject) state_.drop_last_name(*kind);
        });
        return;
    }
    if (!state_.members.empty()) undo_.emplace_back([this, kind, subject] { state_.recount(*kind, subject); });
    switch (*kind) {
        case Kind::currency:
            keep_counts(Measure::earned, subject);
            keep_counts(Measure::spent, subject);
            return keep(state_.currencies, subject);
        case Kind::generator: keep_counts(Measure::purchased, subject); return keep(state_.generators, subject);
        case Kind::stat:
            if (const std::string_view origin = state_.sharing.origin(Kind::stat, subject); !origin.empty()) {
                undo_.emplace_back([this, subject, was = std::string(origin)] {
                    state_.sharing.set_origin(Kind::stat, subject, was);
                });
            }
            keep_counts(Measure::stat, subject);
            return keep(state_.stats, subject);
        case Kind::flag: return keep(state_.flags, subject);
        case Kind::knowledge: return keep(state_.knowledge, subject);
        case Kind::goal: keep(state_.prepaid, subject); return keep(state_.goals, subject);
        case Kind::reset:
            for (const Restart& count : restarts_by(state_, state_.rules->with_included(subject))) {
                if (count.measure == Measure::stat)
                    undo_.emplace_back([this, stat = count.subject] { state_.recount(Kind::stat, stat); });
                keep_counts(count.measure, count.subject);
            }
            return keep_counts(Measure::resets, subject);
        case Kind::place: return keep(state_.visited, subject);
        case Kind::value: return kept_values_.insert(subject).second ? keep(state_.values.edit(subject)) : void();
        case Kind::recipe: keep(state_.used, subject); return keep(state_.working, subject);
        case Kind::item: break;
    }
    keep(state_.carried, subject);
    keep(state_.installed, subject);
    const std::pair where{event.object, subject};
    if (const auto pile = state_.piles.find(where); pile != state_.piles.end()) return keep(pile->second);
    undo_.emplace_back([this, where] { state_.piles.erase(where); });
}

bool Trial::fold_income_before(const Event& event) {
    bool folded = true;
    state_.each_income_before(event, [&](const Event& income, const Rate&) {
        prepare_for(income);
        folded = folded && apply(state_, income, {});
    });
    return folded;
}

bool Trial::fold(std::span<const Event> events, const TextTable& texts) {
    for (Event event : events) {
        event.time = state_.time;
        if (!fold_income_before(event)) return false;
        prepare_for(event);
        if (!apply(state_, event, texts)) return false;
    }
    return true;
}

}  // namespace waymark::detail

#include "store/debugger/closest_moments.hpp"

#include <algorithm>
#include <utility>

#include "projections/goals/conditions.hpp"
#include "projections/goals/requirements.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail {
namespace {

Amount share_of(const std::optional<Amount>& now, Compare comparison, const std::optional<Amount>& edge) {
    if (!now || !edge) return 0;
    if (compares(now, comparison, edge)) return 1;
    static const Amount almost = Amount(1) - Amount(1).scaled(-18);
    const auto [low, high] = std::minmax(*now, *edge);
    return std::min(almost, high > 0 && (low > 0 || *now < *edge) ? low / high : 1 / (high - low + 1));
}

/// `size` is that of the action at hand.
Amount score_of(const State& state, const Condition& condition, int sign, const Amount& size) {
    if (condition.measure == Measure::negation) return holds(state, condition) ? 1 : 0;
    const auto now = condition.measure == Measure::action ? size : level(state, condition);
    if (sign != 0) return !now ? Waiters::lowest : sign > 0 ? *now : -*now;
    Amount share = 1;
    for (const Bound& bound : condition.bounds)
        share = std::min(share, share_of(now, bound.comparison, limit(state, bound)));
    return share;
}

std::string quantity_key(const Condition& quantity) {
    std::string key = std::string(name_of(quantity.measure)) + in_quotes(quantity.subject.id) +
                      in_quotes(quantity.since.id) + in_quotes(quantity.place.id) + in_quotes(quantity.named) + "(";
    // After a rename an id may name another thing.
    for (const Ref* ref : {&quantity.subject, &quantity.since, &quantity.place}) {
        if (!is_prefix(ref->id)) key += std::to_string(ref->ordinal) + " ";
    }
    for (const Condition& part : quantity.parts) key += key_of(part);
    return key + ")";
}

Instant later(Instant one, Instant other) {
    return std::tie(one.seq, one.time) < std::tie(other.seq, other.time) ? other : one;
}

}  // namespace

std::string key_of(const Condition& condition) {
    std::string key = quantity_key(condition);
    (void)condition.all_bounds([&](const Bound& bound) {
        key.append(name_of(bound.comparison)).append(bound.amount.to_string()).append(" ");
        for (const Condition& quantity : bound.quantity) key += quantity_key(quantity);
        return true;
    });
    return key + ";";
}

ClosestMoments::ClosestMoments(std::span<const Aim> aims) {
    std::map<std::pair<Occasion*, std::string>, Gauge*> known;
    for (const Aim& aim : aims) {
        Search& search = searches_.emplace_back(Search{aim.conditions, &occasion_for(aim.trigger)});
        for (const Condition& condition : aim.conditions) add_parts(condition, search, known);
        if (aim.trigger == nullptr || aim.trigger->bounds.empty()) continue;
        search.size = Condition{.measure = Measure::action, .bounds = aim.trigger->bounds};
        add_parts(*search.size, search, known);
    }
    rounds_.resize(parts_.size());
    watches_.emplace(gauges_.size(), no_ordinal);
}

ClosestMoments::Occasion& ClosestMoments::occasion_for(const Trigger* trigger) {
    if (trigger == nullptr) return between_actions_;
    const auto& [id, ordinal] = trigger->subject;
    if (is_prefix(id)) prefix_sizes_.insert(id.size() - 1);
    return triggers_[{trigger->verb, ordinal, ordinal == no_ordinal ? id : ""}];
}

void ClosestMoments::add_parts(const Condition& condition, Search& search,
                               std::map<std::pair<Occasion*, std::string>, Gauge*>& known) {
    if (is_list(condition)) {
        for (const Condition& part : condition.parts) add_parts(part, search, known);
        return;
    }
    Bound bound =
        condition.bounds.empty() ? Bound{Compare::at_least, condition.threshold, {}} : condition.bounds.front();
    int sign = is_upper_bound(bound.comparison) ? -1 : 1;
    if (condition.is_logical() || condition.bounds.size() > 1 || !bound.quantity.empty() ||
        bound.comparison == Compare::exactly) {
        sign = 0;
        bound = {Compare::at_least, 1, {}};
    }
    Gauge*& gauge =
        known[{search.occasion, sign == 0 ? key_of(condition) : std::to_string(sign) + quantity_key(condition)}];
    if (gauge == nullptr)
        gauge =
            &gauges_.emplace_back(Gauge{&condition, search.occasion, static_cast<std::uint32_t>(gauges_.size()), sign});
    const bool is_strict = bound.comparison == Compare::above || bound.comparison == Compare::below;
    search.parts.push_back(&parts_.emplace_back(
        Part{&condition, &search, gauge, static_cast<std::uint32_t>(parts_.size()),
             is_strict ? Compare::above : Compare::at_least, sign < 0 ? -bound.amount : bound.amount}));
}

void ClosestMoments::begin(std::size_t aim) {
    Search& search = searches_[aim];
    search.stage = Search::Stage::beginning;
    search.closest = {};
    search.occasion->beginning.push_back(&search);
    for (Part* part : search.parts) {
        ++part->gauge->users;
        if (!std::exchange(part->gauge->is_read, true)) search.occasion->stale.push_back(part->gauge);
    }
}

bool ClosestMoments::was_met(std::size_t aim) {
    Search& search = searches_[aim];
    if (search.stage == Search::Stage::awake) look(search);
    return search.stage == Search::Stage::met;
}

ClosestMoments::Finding ClosestMoments::end(std::size_t aim) {
    Search& search = searches_[aim];
    const bool met = was_met(aim);
    Finding finding{search.closest.since, met};
    if (!finding.met) release(search);
    search.stage = Search::Stage::idle;
    if (finding.met || finding.closest.seq == 0) return finding;
    for (const Part* part : std::span(search.parts).first(search.parts.size() - (search.size ? 1 : 0))) {
        const bool has_value = part->record != Waiters::lowest;
        const bool ever =
            compares(part->record, part->comparison, part->edge) || (has_value && !part->record.is_zero());
        finding.best.push_back({part->condition, part->record_at, ever});
    }
    return finding;
}

void ClosestMoments::release(Search& search) {
    for (Part* part : search.parts) --part->gauge->users;
}

void ClosestMoments::notice(const State& state, const RecordedAction& action) {
    const auto try_subject = [&](Ordinal ordinal, std::string_view text) {
        const auto found = triggers_.find(std::tuple{action.verb, ordinal, text});
        if (found != triggers_.end()) read(found->second, state, {state.seq + 1, state.time}, action.size);
    };
    try_subject(no_ordinal, "");
    const auto kind = kind_acted_on(action.verb);
    if (!kind && !action.name.empty()) try_subject(no_ordinal, action.name);
    if (!kind || action.subject >= state.names[*kind].size()) return;
    try_subject(action.subject, "");
    const std::string& id = state.names[*kind][action.subject];
    for (const std::size_t size : prefix_sizes_) {
        if (size <= id.size()) try_subject(no_ordinal, id.substr(0, size) + "*");
    }
}

void ClosestMoments::notice(const State& state, const Event& event) { watches_->notice(state, event); }

void ClosestMoments::resume(const State& state) {
    watches_.emplace(gauges_.size(), state.place);
    for (Gauge& gauge : gauges_) gauge.occasion->stale.clear();
    for (Gauge& gauge : gauges_) gauge.occasion->stale.push_back(&gauge);
}

void ClosestMoments::measure_stale(Occasion& occasion, const State& state, const Amount& size) {
    watches_->notice_time(state);
    for (const std::uint32_t gauge : watches_->woken) gauges_[gauge].occasion->stale.push_back(&gauges_[gauge]);
    watches_->woken.clear();
    changes_.clear();
    std::erase_if(occasion.stale, [&](Gauge* gauge) {
        gauge->is_read = gauge->users > 0;
        if (!gauge->is_read) return true;
        const Amount score = score_of(state, *gauge->condition, gauge->sign, size);
        if (score != gauge->score) changes_.emplace_back(gauge, score);
        if (gauge->condition->measure == Measure::action) return false;
        watches_->wait_for_change(state, *gauge->condition, watches_->renew(gauge->number));
        return true;
    });
}

void ClosestMoments::read(Occasion& occasion, const State& state, Instant now, const Amount& size) {
    using enum Search::Stage;
    measure_stale(occasion, state, size);
    for (const auto& [gauge, score] : changes_) {
        if (score > gauge->score) continue;
        for (Part* part : std::exchange(gauge->rising, {})) {
            part->is_listed = false;
            if (part->search->stage == awake) look(*part->search);
        }
    }
    for (const auto& [gauge, score] : changes_) {
        gauge->score = score;
        gauge->since = now;
        gauge->waiters.wake(score, [&](const Ticket& ticket) { reached_.push_back(ticket); });
    }
    for (const Ticket& ticket : reached_) {
        Part& part = parts_[ticket.goal];
        if (ticket.round != rounds_[ticket.goal]) continue;
        if (part.search->stage == awake) wait_for_turn(part, now);
        if (part.search->stage == asleep) wake(*part.search, now);
    }
    reached_.clear();
    for (Search* search : occasion.beginning) {
        if (search->stage != beginning) continue;
        search->began = now;
        wake(*search, now);
        look(*search);
    }
    occasion.beginning.clear();
}

void ClosestMoments::wake(Search& search, Instant now) {
    search.stage = Search::Stage::awake;
    for (Part* part : search.parts) wait_for_turn(*part, now);
    list_as_rising(search);
}

void ClosestMoments::list_as_rising(Search& search) {
    for (Part* part : search.parts) {
        if (!std::exchange(part->is_listed, true)) part->gauge->rising.push_back(part);
    }
}

void ClosestMoments::wait(Part& part, Compare comparison, const Amount& score) {
    part.gauge->waiters.add(comparison, score, {part.number, ++rounds_[part.number]}, rounds_);
}

void ClosestMoments::wait_for_turn(Part& part, Instant now) {
    part.turned = now;
    const Compare opposite = part.comparison == Compare::above ? Compare::at_most : Compare::below;
    wait(part, compares(part.gauge->score, part.comparison, part.edge) ? opposite : part.comparison, part.edge);
}

bool ClosestMoments::Nearness::beats(const Nearness& other) const {
    const auto [own, theirs] = std::ranges::mismatch(lacking, other.lacking);
    return theirs != other.lacking.end() && (own == lacking.end() || *own > *theirs);
}

/// Takes the parts of `condition` off the front of `parts`. An `any` counts as its nearest part.
void ClosestMoments::add_nearness(const Condition& condition, std::span<Part*>& parts, Nearness& nearness) {
    if (condition.measure == Measure::all) {
        for (const Condition& part : condition.parts) add_nearness(part, parts, nearness);
    } else if (condition.measure == Measure::any) {
        Nearness best{{Waiters::lowest}};
        for (const Condition& part : condition.parts) {
            Nearness own;
            add_nearness(part, parts, own);
            std::ranges::sort(own.lacking);
            if (own.beats(best) || (own.lacking == best.lacking && own.since.seq < best.since.seq)) best = own;
        }
        nearness.lacking.insert(nearness.lacking.end(), best.lacking.begin(), best.lacking.end());
        nearness.since = later(nearness.since, best.since);
    } else {
        const Part& part = *parts.front();
        const Gauge& gauge = *part.gauge;
        parts = parts.subspan(1);
        const bool met = compares(gauge.score, part.comparison, part.edge);
        nearness.since = later(nearness.since, met ? part.turned : gauge.since);
        if (met) return;
        nearness.lacking.push_back(gauge.score == Waiters::lowest ? gauge.score
                                   : gauge.sign < 0               ? share_of(-gauge.score, Compare::below, -part.edge)
                                                                  : share_of(gauge.score, Compare::above, part.edge));
    }
}

void ClosestMoments::look(Search& search) {
    nearness_.lacking.clear();
    nearness_.since = search.began;
    std::span<Part*> parts = search.parts;
    for (const Condition& condition : search.conditions) add_nearness(condition, parts, nearness_);
    if (search.size) add_nearness(*search.size, parts, nearness_);
    std::ranges::sort(nearness_.lacking);
    const bool is_first = search.closest.since.seq == 0;
    const bool is_closest = is_first || nearness_.beats(search.closest);
    if (is_closest) std::swap(search.closest, nearness_);
    if (search.closest.lacking.empty()) {
        search.stage = Search::Stage::met;
        return release(search);
    }

    const auto to_beat = [](const Part* part) {
        return compares(part->at_closest, part->comparison, part->edge) ? part->record : part->at_closest;
    };
    bool is_ahead = false;
    for (Part* part : search.parts) {
        const Gauge& gauge = *part->gauge;
        if (is_closest) part->at_closest = gauge.score;
        if (is_first || gauge.score > part->record) {
            part->record = gauge.score;
            part->record_at = later(search.began, gauge.since);
        }
        is_ahead = is_ahead || gauge.score > to_beat(part);
    }
    if (is_ahead) return list_as_rising(search);
    search.stage = Search::Stage::asleep;
    for (Part* part : search.parts) wait(*part, Compare::above, to_beat(part));
}

}  // namespace waymark::detail

#include "store/debugger/closest_moment.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"
#include "projections/goals/requirements.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/state_json.hpp"
#include "store/debugger/moment.hpp"

namespace waymark::detail {
namespace {

Amount bound_share(const State& state, const std::optional<Amount>& now, const Bound& bound) {
    const auto edge = limit(state, bound);
    if (!now || !edge) return 0;
    if (compares(now, bound.comparison, edge)) return 1;
    static const Amount almost = Amount(1) - Amount(1).scaled(-18);
    const auto [low, high] = std::minmax(*now, *edge);
    return std::min(almost, high > 0 && (low > 0 || *now < *edge) ? low / high : 1 / (high - low + 1));
}

Amount leaf_share(const State& state, const Condition& leaf) {
    if (leaf.measure == Measure::negation) return holds(state, leaf) ? 1 : 0;
    const auto now = level(state, leaf);
    Amount share = 1;
    (void)leaf.all_bounds([&](const Bound& bound) {
        share = std::min(share, bound_share(state, now, bound));
        return true;
    });
    return share;
}

bool is_threshold(const Condition& condition) { return condition.parts.empty() && condition.bounds.empty(); }

/// Appends the shares of what must hold for `condition`: all parts of an `all`, and the nearest part of an `any`.
void add_shares(const State& state, const Condition& condition, std::vector<Amount>& shares) {
    if (condition.measure == Measure::all) {
        for (const Condition& part : condition.parts) add_shares(state, part, shares);
    } else if (condition.measure == Measure::any) {
        std::vector<Amount> best;
        for (const Condition& part : condition.parts) {
            std::vector<Amount> own;
            add_shares(state, part, own);
            std::ranges::sort(own);
            if (own > best) best = std::move(own);
        }
        shares.insert(shares.end(), best.begin(), best.end());
    } else {
        shares.push_back(leaf_share(state, condition));
    }
}

void list(const Requirement& requirement, const std::string& indent, Report& report) {
    const std::string mark = indent + (requirement.met ? "[x] " : "[ ] ");
    const bool has_lines = requirement.measure == Measure::any || requirement.measure == Measure::all;
    if (!has_lines) return report.say(mark + requirement.to_string());
    report.say(mark + (requirement.id.empty() ? "" : "condition " + requirement.id + ": ") +
               std::string(name_of(requirement.measure)) + " of");
    for (const Requirement& part : requirement.parts) list(part, indent + "    ", report);
}

}  // namespace

Report checklist(const State& state, const Conditions& conditions) {
    Report report{.json = Node::array()};
    for (const Condition& condition : conditions) {
        const Requirement requirement = progress(state, condition);
        list(requirement, "", report);
        report.json.push(requirement_to_node(requirement));
    }
    return report;
}

Report checklist(const State& state, const Conditions& conditions, const Trigger& trigger,
                 const RecordedAction& action) {
    Report report = checklist(state, conditions);
    Requirement on = progress(state, trigger);
    on.current = action.size;
    for (Limit& limit : on.limits) limit.met = compares(action.size, limit.comparison, limit.amount);
    on.met = std::ranges::all_of(on.limits, &Limit::met);
    list(on, "", report);
    if (!on.limits.empty()) report.lines.back() += "; it was " + action.size.to_string();
    report.json.push(requirement_to_node(on));
    return report;
}

ClosestMoment::ClosestMoment(const Conditions& conditions, const Trigger* trigger)
    : conditions_(conditions), trigger_(trigger) {
    add_records(conditions);
    bool are_own_events = true;
    visit_leaves(conditions, [&](const Condition& leaf) {
        are_own_events = are_own_events && has_subject(leaf.measure) && !leaf.is_family() && leaf.since.id.empty() &&
                         kind_measured_by(leaf.measure) != Kind::place && leaf.measure != Measure::resets;
        subjects_.emplace_back(kind_measured_by(leaf.measure), leaf.subject.ordinal);
    });
    if (!are_own_events) subjects_.clear();
}

void ClosestMoment::add_records(const Conditions& conditions) {
    for (const Condition& condition : conditions) {
        if (is_list(condition)) {
            add_records(condition.parts);
        } else {
            records_.push_back({condition});
        }
    }
}

void ClosestMoment::notice(const State& state, const RecordedAction& action) {
    if (trigger_ == nullptr || action.verb != trigger_->verb || !action.has_subject(state, *trigger_)) return;
    Amount share = 1;
    for (const Bound& bound : trigger_->bounds) share = std::min(share, bound_share(state, action.size, bound));
    if (look(state, state.seq + 1, share)) at_trigger_ = checklist(state, conditions_, *trigger_, action);
}

void ClosestMoment::notice(const State& state, const Event& event) {
    if (trigger_ != nullptr) return;
    const auto kind = subject_kind(event.type);
    stale_ =
        stale_ || subjects_.empty() || (kind && std::ranges::count(subjects_, std::pair(*kind, event.subject)) > 0);
    if (stale_ && event.ends == Boundary::action) look(state, state.seq, 1);
}

void ClosestMoment::restart() {
    for (Record& record : records_) record.best.reset();
    nearest_ = 0;
    stale_ = true;
}

bool ClosestMoment::look(const State& state, Seq seq, const Amount& trigger_share) {
    stale_ = false;
    for (Record& record : records_) {
        const bool is_plain = is_threshold(record.condition);
        const auto now = is_plain ? level(state, record.condition) : leaf_share(state, record.condition);
        if (!now || (record.best && *now <= *record.best)) continue;
        record.best = now;
        if (!is_plain) record.then = progress(state, record.condition);
        record.seq = seq;
        record.time = state.time;
    }
    shares_.assign(1, trigger_share);
    for (const Condition& condition : conditions_) add_shares(state, condition, shares_);
    // Branches of an `any` differ in length, and a shorter one lacks nothing that it does not list.
    shares_.resize(records_.size() + 1, 1);
    std::ranges::sort(shares_);
    if (nearest_ != 0 && shares_ <= best_shares_) return false;
    best_shares_ = shares_;
    nearest_ = seq;
    nearest_time_ = state.time;
    return true;
}

std::vector<Seq> ClosestMoment::record_moments() const {
    std::vector<Seq> moments;
    moments.reserve(records_.size());
    for (const Record& record : records_) moments.push_back(record.best ? record.seq : nearest_);
    return moments;
}

Report ClosestMoment::records() const {
    Report report{.json = Node::array()};
    for (const Record& record : records_) {
        const Condition& leaf = record.condition;
        const Requirement best = !is_threshold(leaf) ? record.then
                                                     : Requirement{.measure = leaf.measure,
                                                                   .id = leaf.subject.id,
                                                                   .needed = leaf.threshold,
                                                                   .current = record.best.value_or(0),
                                                                   .met = record.best >= leaf.threshold,
                                                                   .has_value = record.best.has_value(),
                                                                   .since = leaf.since.id,
                                                                   .detail = leaf.place.id};
        const bool ever = record.best && (best.met || !record.best->is_zero());
        report.say((best.met ? "[x] " : "[ ] ") + best.to_string() +
                   (ever ? ", at " + moment_text(record.seq, record.time) : ", throughout"));
        report.json.push(Node::object({{"measure", name_of(leaf.measure)},
                                       {"id", leaf.subject.id},
                                       {"text", best.to_string()},
                                       {"needed", best.needed},
                                       {"best", best.has_value ? Node(best.current) : Node{}},
                                       {"met", best.met},
                                       {"seq", record.seq},
                                       {"time", record.time}}));
    }
    return report;
}

}  // namespace waymark::detail

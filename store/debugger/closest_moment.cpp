#include "store/debugger/closest_moment.hpp"

#include <algorithm>

#include "projections/goals/conditions.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/state_json.hpp"
#include "store/debugger/moment.hpp"

namespace waymark::detail {
namespace {

Amount leaf_share(const State& state, const Condition& leaf) {
    const auto now = level(state, leaf.measure, leaf.subject.ordinal);
    if (!now) return 0;
    if (*now >= leaf.threshold) return 1;
    static const Amount almost = Amount(1) - Amount(1).scaled(-18);
    return std::min(almost, leaf.threshold > 0 ? *now / leaf.threshold : 1 / (leaf.threshold - *now + 1));
}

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
    if (requirement.parts.empty()) return report.say(mark + requirement.to_string());
    report.say(mark + std::string(name_of(requirement.measure)) + " of");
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

ClosestMoment::ClosestMoment(const Conditions& conditions) : conditions_(conditions) {
    visit_leaves(conditions,
                 [&](const Condition& leaf) { records_.push_back({leaf, kind_measured_by(leaf.measure)}); });
}

void ClosestMoment::notice(const State& state, const Event& event) {
    const auto kind = subject_kind(event.type);
    stale_ = stale_ || std::ranges::any_of(records_, [&](const Record& record) {
                 return record.kind == kind && (record.leaf.subject.ordinal == event.subject || kind == Kind::place);
             });
    if (stale_ && event.ends == Boundary::action) look(state);
}

void ClosestMoment::restart() {
    for (Record& record : records_) record.best.reset();
    nearest_ = 0;
    stale_ = true;
}

void ClosestMoment::look(const State& state) {
    stale_ = false;
    for (Record& record : records_) {
        const auto now = level(state, record.leaf.measure, record.leaf.subject.ordinal);
        if (!now || (record.best && *now <= *record.best)) continue;
        record.best = now;
        record.seq = state.seq;
        record.time = state.time;
    }
    shares_.clear();
    for (const Condition& condition : conditions_) add_shares(state, condition, shares_);
    // Branches of an `any` differ in length, and a shorter one lacks nothing that it does not list.
    shares_.resize(records_.size(), 1);
    std::ranges::sort(shares_);
    if (nearest_ != 0 && shares_ <= best_shares_) return;
    best_shares_ = shares_;
    nearest_ = state.seq;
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
        const Condition& leaf = record.leaf;
        const bool met = record.best && *record.best >= leaf.threshold;
        const Requirement best{leaf.measure, leaf.subject.id, leaf.threshold, record.best.value_or(0), met};
        const bool ever = record.best && (met || !record.best->is_zero());
        list(best, "", report);
        report.lines.back() += ever ? ", at " + moment_text(record.seq, record.time) : ", throughout";
        report.json.push(Node::object({{"measure", name_of(leaf.measure)},
                                       {"id", leaf.subject.id},
                                       {"needed", leaf.threshold},
                                       {"best", record.best ? Node(*record.best) : Node{}},
                                       {"met", met},
                                       {"seq", record.seq},
                                       {"time", record.time}}));
    }
    return report;
}

}  // namespace waymark::detail

#include "migrate/join.hpp"

#include <algorithm>
#include <map>

#include "migrate/past_notes.hpp"
#include "migrate/version.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail {
namespace {

const Marks& marks_of(const State& state, Kind kind) {
    return kind == Kind::flag ? state.flags : kind == Kind::knowledge ? state.knowledge : state.goals;
}

bool has_mark(const State& state, Kind kind, Ordinal ordinal) {
    return ordinal < marks_of(state, kind).size() && marks_of(state, kind)[ordinal] != 0;
}

const Entry* entry_for(const State& state, Kind kind, const std::string& id) {
    return state.rules->entry(kind, state.names[kind].find(id), id);
}

/// Whether the goal's reward has been paid in this save, or is owed to it.
bool is_rewarded(const State& state, Ordinal goal) {
    if (goal >= state.goals.size()) return false;
    if (state.goals[goal] == 0) return state.prepaid[goal] != 0;
    const auto unpaid = state.sharing.unpaid.find(goal);
    return unpaid == state.sharing.unpaid.end() || unpaid->second == Unpaid::owed;
}

/// How much more the contributions come to than the sum that they make.
Amount overlap_of(const std::vector<Contribution>& parts) {
    const std::vector<Contribution> once = counted_once(parts);
    Amount overlap;
    for (std::size_t index = 0; index < parts.size(); ++index) overlap += parts[index].amount - once[index].amount;
    return overlap;
}

}  // namespace

Join::Join(Game& game, const State& other, std::string source, Cause cause)
    : game_(game),
      own_(game.state()),
      other_(other),
      source_(std::move(source)),
      cause_(cause),
      keeps_dormant_(cause == Cause::fork && compare_versions(other.rules->version, own_.rules->version) >= 0) {}

void Join::take_everything() {
    // Goals come first, so that what they unlock is recorded as their doing.
    for (const Kind kind : {Kind::goal, Kind::flag, Kind::knowledge, Kind::stat}) {
        for (Ordinal theirs = 0; theirs < other_.names[kind].size(); ++theirs) take(kind, theirs);
    }
}

void Join::take(Kind kind, Ordinal theirs) {
    if (kind == Kind::stat ? !other_.stats[theirs] : !has_mark(other_, kind, theirs)) return;
    const std::string id = own_id(kind, other_.names[kind][theirs]);
    if (!is_wanted(kind, theirs, id)) return;
    if (kind == Kind::goal) return take_goal(theirs, id);
    if (kind == Kind::stat) return take_stat(theirs, id);
    if (has_mark(own_, kind, own_.names[kind].find(id))) return;
    const std::string why = origin(other_.sharing.origin(kind, theirs));
    emit({.type = kind == Kind::flag ? EventType::flag_set : EventType::learned, .data = game_.text(why)}, id, why);
}

void Join::name_profile(std::string_view name) {
    if (own_.sharing.profile != name) begin(name);
}

std::string Join::own_id(Kind kind, const std::string& id) {
    if (entry_for(own_, kind, id) != nullptr) return id;
    if (!renamed_) renamed_.emplace(*own_.rules);
    if (auto present = renamed_->find(kind, id); present && *present != id) return std::move(*present);
    const Entry* theirs = entry_for(other_, kind, id);
    if (theirs == nullptr) return id;
    for (std::string earlier : theirs->was) {
        if (declares_family(kind, *theirs)) earlier.replace(earlier.size() - 1, 1, id, theirs->self.id.size() - 1);
        if (entry_for(own_, kind, earlier) != nullptr || own_.names[kind].find(earlier) != no_ordinal) return earlier;
    }
    return id;
}

bool Join::is_wanted(Kind kind, Ordinal theirs, const std::string& id) const {
    const Entry* entry = entry_for(own_, kind, id);
    if (entry != nullptr && entry->is_shared) return true;
    // What an earlier fork left dormant in the other save is passed on.
    const bool was_kept =
        !other_.is_active(kind, theirs) &&
        (!other_.sharing.origin(kind, theirs).empty() || (kind == Kind::stat && other_.sharing.sums.contains(theirs)));
    return keeps_dormant_ && (other_.is_shared(kind, theirs) || was_kept);
}

bool Join::lacks_reward() {
    if (own_.sharing.is_profile || other_.sharing.is_profile) return false;
    return std::ranges::any_of(other_.rules->goals, [&](const GoalRule& goal) {
        const Ordinal theirs = goal.self.ordinal;
        if (!goal.is_shared || goal.gives.empty() || !has_mark(other_, Kind::goal, theirs)) return false;
        const std::string id = own_id(Kind::goal, goal.self.id);
        return is_rewarded(other_, theirs) && is_wanted(Kind::goal, theirs, id) &&
               !is_rewarded(own_, own_.names[Kind::goal].find(id));
    });
}

void Join::take_goal(Ordinal theirs, const std::string& id) {
    const Ordinal ours = own_.names[Kind::goal].find(id);
    const bool is_new = !has_mark(own_, Kind::goal, ours);
    const bool was_paid = is_rewarded(own_, ours);
    const bool is_due = cause_ == Cause::fork && !own_.sharing.is_profile && !other_.sharing.is_profile && !was_paid &&
                        is_rewarded(other_, theirs);
    const GoalRule* rule = own_.rules->goal(ours);
    const bool can_pay = rule != nullptr && rule->is_shared;
    if (!is_new && (!is_due || (can_pay && rule->gives.empty()))) return;
    emit({.type = EventType::goal_taken,
          .amount = was_paid || (is_due && can_pay) ? 1 : 0,
          .total = is_due && !can_pay ? 1 : 0},
         id, origin(other_.sharing.origin(Kind::goal, theirs)));
    if (is_new && rule != nullptr) game_.unlock(rule->unlocks, ours);
    if (is_due && can_pay) game_.pay(*rule);
}

void Join::take_stat(Ordinal theirs, const std::string& id) {
    const Ordinal ours = own_.names[Kind::stat].find(id);
    const StatInfo mine = own_.info_of_stat(ours, id);
    const StatInfo& its = other_.stat_infos[theirs];
    if (mine.is_active && its.is_active && mine.combine != its.combine) return;
    const StatInfo& known = mine.is_active ? mine : its;
    if (known.is_active ? known.combine == Combine::sum : other_.sharing.sums.contains(theirs))
        return take_sum(theirs, id);
    const auto before = ours != no_ordinal ? own_.stats[ours] : std::nullopt;
    // Neither save's rules say which of two dormant records is the better.
    if (!known.is_active && before) return;
    const Amount best = combined(known.combine, before, *other_.stats[theirs]);
    if (best == before) return;
    emit({.type = EventType::stat_taken, .amount = best, .total = best}, id,
         origin(other_.sharing.origin(Kind::stat, theirs)));
}

void Join::take_sum(Ordinal theirs, const std::string& id) {
    struct Gain {
        std::vector<Contribution> parts;
        Amount rise;
    };
    std::vector<Contribution> known = contributions_to(own_, own_.names[Kind::stat].find(id));
    std::map<SourceRef, Gain> gains;
    auto same = known.begin();
    for (const Contribution& part : contributions_to(other_, theirs)) {
        while (same != known.end() && same->writer < part.writer) ++same;
        const Amount had = same != known.end() && same->writer == part.writer ? same->amount : Amount();
        if (part.amount <= had) continue;
        gains[part.source].parts.push_back(part);
        gains[part.source].rise += part.amount - had;
    }
    for (auto& [source, gain] : gains) {
        std::vector<Contribution> joined;
        std::ranges::set_union(gain.parts, known, std::back_inserter(joined), {}, &Contribution::writer,
                               &Contribution::writer);
        gain.rise = std::max(gain.rise - (overlap_of(joined) - overlap_of(known)), Amount());
        known = std::move(joined);
        const Ordinal ours = own_.names[Kind::stat].find(id);
        const Amount total = (ours != no_ordinal ? own_.stat(ours).value_or(0) : Amount()) + gain.rise;
        if (!total.valid()) return;
        emit({.type = EventType::stat_taken,
              .data = game_.text(contributions_text(gain.parts)),
              .amount = gain.rise,
              .total = total},
             id, origin(other_.sharing.source(source)));
    }
}

/// A thing keeps the origin that the other save knows of.
std::string Join::origin(std::string_view theirs) const {
    constexpr std::string_view elsewhere = " on another device";
    if (theirs.empty()) return source_;
    const bool crosses = cause_ == Cause::fork && own_.sharing.is_profile && !theirs.ends_with(elsewhere);
    return std::string(theirs).append(crosses ? elsewhere : "");
}

void Join::begin(std::string_view profile) {
    if (std::exchange(has_begun_, true)) return;
    game_.emit({.type = EventType::joined,
                .why = game_.text(source_),
                .name = game_.text(profile),
                .amount = cause_ == Cause::opening ? 0 : 1});
}

void Join::emit(Event event, const std::string& id, std::string_view why) {
    begin();
    const NameTable& names = own_.names[*subject_kind(event.type)];
    event.subject = names.find(id);
    if (event.subject == no_ordinal) {
        event.subject = names.size();
        event.name = game_.text(id);
    }
    event.why = game_.text(why);
    game_.emit(event);
}

}  // namespace waymark::detail

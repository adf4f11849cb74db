#include "migrate/timeline.hpp"

#include <algorithm>
#include <map>

#include "migrate/walk.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/take_rules.hpp"

namespace waymark::detail {

namespace {

/// The events from which a thing outlasts rewinds, then does not, then does again, and so on.
using Switches = std::vector<Seq>;

bool is_switched_on(const Switches& switches, Seq seq) {
    return (std::ranges::upper_bound(switches, seq) - switches.begin()) % 2 == 1;
}

Seq whole_seq(const Amount& amount) {
    return static_cast<Seq>(std::max<std::int64_t>(amount.to_integer().value_or(0), 0));
}

}  // namespace

struct Timeline::Data {
    using Key = std::pair<Kind, Ordinal>;

    Seq end = 0;
    std::vector<Rewind> rewinds;
    std::vector<Skipped> gaps;
    /// Only of the things that have ever outlasted rewinds.
    std::map<Key, Switches> switches;
    std::map<Key, std::shared_ptr<const BoundRules>> dormant;
    std::map<Key, std::vector<std::string>> earlier_ids;
    std::vector<Grant> grants;
    std::map<Ordinal, Seq> last_revocations;

    [[nodiscard]] const Switches& switches_of(Kind kind, Ordinal ordinal) const {
        static const Switches none;
        const auto found = switches.find({kind, ordinal});
        return found == switches.end() ? none : found->second;
    }

    /// Follows the history back from its end, through the rewinds that a thing with these switches did not outlast.
    [[nodiscard]] const std::vector<const Rewind*>& way_back(const Switches& its_switches) {
        const auto [entry, is_new] = abandoned_.try_emplace(its_switches);
        std::vector<const Rewind*>& taken = entry->second;
        Seq reached = end;
        for (auto rewind = rewinds.rbegin(); is_new && rewind != rewinds.rend(); ++rewind) {
            if (rewind->first > reached || is_switched_on(its_switches, rewind->first)) continue;
            taken.push_back(&*rewind);
            reached = rewind->target;
        }
        return taken;
    }

    [[nodiscard]] bool leads_to_end(Seq seq, const Switches& its_switches) {
        const auto& taken = way_back(its_switches);
        const auto next = std::ranges::partition_point(taken, [&](const Rewind* one) { return one->target >= seq; });
        return next == taken.end() || seq > (*next)->last;
    }

private:
    /// The rewinds on the way back, the latest first.
    std::map<Switches, std::vector<const Rewind*>> abandoned_;
};

/// A lens and its visitor at once.
class Timeline::Reader final : public Visitor {
public:
    explicit Reader(Data& data) : data_(data) {}

    [[nodiscard]] bool fold(const Event& event, const TextTable& texts) {
        if (!is_common(event.type)) note(event);
        if (event.type != EventType::rules_adopted) return apply_to_catalog(state, event, texts);
        note_switches();
        ++state.seq;
        std::vector<Naming> replaced;
        if (!take_rules(state, texts[event.data], &replaced)) return false;
        for (Naming& old : replaced) data_.earlier_ids[{old.kind, old.ordinal}].push_back(std::move(old.id));
        note_removals();
        return true;
    }

    void skip_to(const State& moment) {
        note_switches();
        for (std::size_t number = 0; number < kind_count; ++number) {
            const auto kind = static_cast<Kind>(number);
            const NameTable& old = state.names[kind];
            for (Ordinal ordinal = 0; ordinal < std::min(old.size(), moment.names[kind].size()); ++ordinal) {
                if (old.view(ordinal) != moment.names[kind].view(ordinal))
                    data_.earlier_ids[{kind, ordinal}].push_back(old[ordinal]);
            }
        }
        state = moment;
        note_removals();
    }

    void after_gap(const Skipped& skipped) { data_.gaps.push_back(skipped); }

    /// Call once the present rules have met all the things that they will.
    void note_switches() {
        if (!state.rules) return;
        const auto note_kind = [&](Kind kind, const auto& entries, const auto& earlier) {
            const auto is_alike = [](const Entry& left, const Entry& right) {
                return left.self.id == right.self.id && left.survives_rewind == right.survives_rewind;
            };
            const Ordinal count = state.names[kind].size();
            const Ordinal known = std::exchange(known_[static_cast<std::size_t>(kind)], count);
            for (Ordinal ordinal = std::ranges::equal(entries, earlier, is_alike) ? known : 0; ordinal < count;
                 ++ordinal) {
                const bool outlasted = data_.switches_of(kind, ordinal).size() % 2 == 1;
                if (state.survives_rewind(kind, ordinal) != outlasted && state.is_active(kind, ordinal))
                    data_.switches[{kind, ordinal}].push_back(ordinal < known ? state.adopted_at : 0);
            }
        };
        visit_sections(note_kind, *state.rules, *noted_rules_);
        noted_rules_ = state.rules;
    }

    State state;

private:
    void note(const Event& event) {
        const Seq seq = state.seq + 1;
        if (event.type == EventType::rewound) data_.rewinds.push_back(rewind_at(event, seq));
        if (event.type == EventType::goal_granted) data_.grants.push_back({whole_seq(event.amount), event.subject});
        if (event.type == EventType::goal_revoked) data_.last_revocations[event.subject] = seq;
    }

    void note_removals() {
        std::erase_if(data_.dormant,
                      [&](const auto& one) { return state.is_active(one.first.first, one.first.second); });
        const auto note_kind = [&](Kind kind, const auto& entries) {
            for (const Entry& entry : entries) {
                if (!state.is_active(kind, entry.self.ordinal))
                    data_.dormant[{kind, entry.self.ordinal}] = noted_rules_;
            }
        };
        note_kind(Kind::currency, noted_rules_->currencies);
        note_kind(Kind::generator, noted_rules_->generators);
        note_kind(Kind::goal, noted_rules_->goals);
    }

    Data& data_;
    /// The rules whose switches were noted last, and by kind, how many things they had met.
    std::shared_ptr<const BoundRules> noted_rules_ = std::make_shared<const BoundRules>();
    std::array<Ordinal, kind_count> known_{};
};

bool apply_to_catalog(State& state, const Event& event, const TextTable& texts) {
    ++state.seq;
    if (event.type == EventType::rules_adopted) return take_rules(state, texts[event.data]);
    const auto kind = event.name == 0 ? std::nullopt : subject_kind(event.type);
    if (kind && event.subject == state.names[*kind].size()) state.names[*kind].assign(event.subject, texts[event.name]);
    return true;
}

Timeline::Timeline() : data_(std::make_shared<Data>()) {}

Result<Timeline> Timeline::of(const EventSource& history, Seq end) {
    Timeline timeline;
    Reader reader(*timeline.data_);
    if (const Status read = walk(history, reader, reader, end); !read) return read.error();
    reader.note_switches();
    timeline.data_->end = end;
    std::ranges::stable_sort(timeline.data_->grants, {}, &Grant::earned);
    return timeline;
}

Timeline::Rewind Timeline::rewind_at(const Event& event, Seq seq) {
    return {seq, seq + whole_seq(event.total), std::min(whole_seq(event.amount), seq - 1)};
}

const std::vector<Timeline::Rewind>& Timeline::rewinds() const { return data_->rewinds; }
const std::vector<Skipped>& Timeline::gaps() const { return data_->gaps; }
const std::vector<Timeline::Grant>& Timeline::grants() const { return data_->grants; }

bool Timeline::survives(Seq seq) const { return data_->rewinds.empty() || data_->leads_to_end(seq, {}); }

bool Timeline::stands(Seq seq, Kind kind, Ordinal ordinal) const {
    return data_->rewinds.empty() || data_->leads_to_end(seq, data_->switches_of(kind, ordinal));
}

bool Timeline::stands(const Rewind& rewind, Kind kind, Ordinal ordinal) const {
    return std::ranges::binary_search(data_->way_back(data_->switches_of(kind, ordinal)), rewind.first, std::greater(),
                                      &Rewind::first);
}

Fate Timeline::fate(Seq seq, const Event& event) const {
    using enum EventType;
    if (data_->rewinds.empty()) return Fate::survived;
    const auto rewind = std::ranges::lower_bound(data_->rewinds, seq, {}, &Rewind::last);
    if (rewind != data_->rewinds.end() && rewind->first <= seq) return Fate::restoring;
    const bool survived = survives(seq);
    const auto kind = subject_kind(event.type);
    const bool unlocks = event.type == generator_unlocked || event.type == flag_set || event.type == learned;
    const bool is_done = event.type == rules_adopted || (kind ? stands(seq, *kind, event.subject) : survived) ||
                         (unlocks && event.object != no_ordinal && stands(seq, Kind::goal, event.object));
    return !is_done ? Fate::abandoned : survived ? Fate::survived : Fate::kept;
}

bool Timeline::outlasts(Seq seq, Kind kind, Ordinal ordinal) const {
    return is_switched_on(data_->switches_of(kind, ordinal), seq);
}

bool Timeline::always_outlasts(Kind kind, Ordinal ordinal) const {
    const Switches& switches = data_->switches_of(kind, ordinal);
    return switches.size() == 1 && switches.front() == 0;
}

const BoundRules* Timeline::last_rules_with(Kind kind, Ordinal ordinal) const {
    const auto found = data_->dormant.find({kind, ordinal});
    return found == data_->dormant.end() ? nullptr : found->second.get();
}

std::span<const std::string> Timeline::earlier_ids(Kind kind, Ordinal ordinal) const {
    const auto found = data_->earlier_ids.find({kind, ordinal});
    return found == data_->earlier_ids.end() ? std::span<const std::string>() : found->second;
}

bool Timeline::is_revoked_after(Seq seq, Ordinal goal) const {
    const auto found = data_->last_revocations.find(goal);
    return found != data_->last_revocations.end() && found->second > seq;
}

}  // namespace waymark::detail

#include "migrate/trim_notes.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "migrate/moments.hpp"
#include "migrate/past_notes.hpp"
#include "migrate/walk.hpp"
#include "projections/goals/conditions.hpp"

namespace waymark::detail {
namespace {

class NoteTaker final : public Visitor {
public:
    NoteTaker(const State& state, const Timeline& timeline, std::span<const Seq> moments,
              const std::function<void(const State&, TrimNote)>& keep)
        : state_(state), past_(timeline), wanted_(moments), keep_(keep) {}

    void while_steady(GameTime until, const Event&) { look_at_rates(until); }

    bool after(const Event& event, const TextTable& texts) {
        using enum EventType;
        notes_.after(state_, event, texts);
        is_for_rules_ = false;
        const auto kind = subject_kind(event.type);
        if (kind == Kind::currency || kind == Kind::stat) changed_.emplace_back(*kind, event.subject);
        if (event.type == goal_completed || event.type == goal_granted || event.type == goal_imported)
            set({Kind::goal, event.subject}, {.seq = state_.seq, .time = state_.time});
        if (event.type == migrator_undone) undone_.emplace(texts[event.name]);
        if (event.type == rewound) go_back(Timeline::rewind_at(event, state_.seq).target);
        if (checks_goals(event.ends)) end_action();
        return true;
    }

    void after_gap(const Skipped& skipped) {
        notes_.after_gap(state_, skipped);
        is_for_rules_ = skipped.note && skipped.note->is_for_rules;
        if (skipped.note || state_.has_rewinds) forget(false);
        if (skipped.note) {
            undone_.insert(skipped.note->undone_migrators.begin(), skipped.note->undone_migrators.end());
            for (const auto& [kind, subject, amount] : skipped.note->peaks) set({kind, subject}, {amount});
            for (const auto& [goal, seq, time] : skipped.note->completions) set({Kind::goal, goal}, {{}, seq, time});
        }
        change_all();
        end_action();
    }

private:
    using Key = std::pair<Kind, Ordinal>;
    /// The peak of a currency or a stat, or when a goal was last completed.
    struct Fact {
        std::optional<Amount> peak{};
        Seq seq = 0;
        GameTime time = 0;
        bool operator==(const Fact&) const = default;
    };
    static constexpr std::array kinds{Kind::currency, Kind::stat, Kind::goal};

    std::vector<Fact>& facts_of(Kind kind) { return facts_[static_cast<std::size_t>(kind)]; }
    Fact& fact(const Key& key) {
        std::vector<Fact>& facts = facts_of(key.first);
        if (key.second >= facts.size()) facts.resize(std::size_t{key.second} + 1);
        return facts[key.second];
    }
    void set(const Key& key, const Fact& value) {
        past_.touch(key, fact(key));
        fact(key) = value;
    }

    [[nodiscard]] std::optional<Amount> level_of(const Key& key, GameTime time) const {
        return key.first == Kind::stat ? state_.stat(key.second, time) : state_.currency(key.second, time).balance;
    }
    void look_at(const Key& key, GameTime time) {
        if (const auto now = level_of(key, time); now > fact(key).peak && now->valid()) set(key, {now});
    }
    void look_at_rates(GameTime time) {
        for (const auto& [thing, rate] : state_.rates) look_at(thing, time);
    }
    void change_all() {
        for (const Kind kind : {Kind::currency, Kind::stat}) {
            for (Ordinal ordinal = 0; ordinal < state_.names[kind].size(); ++ordinal)
                changed_.emplace_back(kind, ordinal);
        }
    }

    /// Even a number that outlasts rewinds loses the peaks of the play that is abandoned, since those would not prove
    /// a goal that the rewind undoes.
    [[nodiscard]] bool outlasts(const Key& key) const {
        return key.first == Kind::goal && state_.survives_rewind(key.first, key.second);
    }

    void forget(bool by_rewind) {
        for (const Kind kind : kinds) {
            for (Ordinal ordinal = 0; ordinal < facts_of(kind).size(); ++ordinal) {
                if (!by_rewind || !outlasts({kind, ordinal})) set({kind, ordinal}, {});
            }
        }
    }

    void go_back(Seq target) {
        const auto then = past_.go_back(target, [this](const Key& key) { return fact(key); });
        if (!then) {
            forget(true);
            return change_all();
        }
        for (const auto& [key, value] : *then) {
            if (!outlasts(key)) set(key, value);
            if (key.first != Kind::goal) changed_.push_back(key);
        }
    }

    void end_action() {
        for (const Key& key : changed_) look_at(key, state_.time);
        changed_.clear();
        look_at_rates(state_.time);
        past_.pass(state_.seq, [this](const Key& key) { return fact(key); });
        for (; !wanted_.empty() && wanted_.front() <= state_.seq; wanted_ = wanted_.subspan(1)) {
            if (wanted_.front() == state_.seq) keep_(state_, note());
        }
    }

    TrimNote note() {
        TrimNote note{.is_for_rules = is_for_rules_};
        if (wanted_.size() == 1) notes_.add_to(note, state_);
        for (const Kind kind : kinds) {
            for (Ordinal ordinal = 0; ordinal < facts_of(kind).size(); ++ordinal) {
                const auto& [peak, seq, time] = facts_of(kind)[ordinal];
                if (seq != 0 && state_.goals[ordinal] != 0) note.completions.push_back({ordinal, seq, time});
                if (peak && peak > level_of({kind, ordinal}, state_.time)) note.peaks.push_back({kind, ordinal, *peak});
            }
        }
        std::ranges::set_difference(undone_, state_.migrators, std::back_inserter(note.undone_migrators));
        std::ranges::sort(note.completions, {}, [](const auto& done) { return std::tie(done.seq, done.goal); });
        return note;
    }

    const State& state_;
    Moments<Key, Fact> past_;
    std::span<const Seq> wanted_;
    const std::function<void(const State&, TrimNote)>& keep_;
    std::array<std::vector<Fact>, kind_count> facts_;
    std::set<std::string> undone_;
    PastNotes notes_;
    /// Whether the state is that of a snapshot which was kept only for its rules.
    bool is_for_rules_ = false;
    /// By the present action.
    std::vector<Key> changed_;
};

}  // namespace

Status take_trim_notes(const EventSource& history, const Timeline& timeline, std::span<const Seq> moments,
                       const std::function<void(const State&, TrimNote)>& keep) {
    State state;
    AsRecorded lens{state};
    NoteTaker taker(state, timeline, moments, keep);
    return walk(history, lens, taker, moments.back());
}

std::vector<const GoalRule*> proved_by_peaks(const TrimNote& note, std::span<const GoalRule> goals) {
    std::map<std::pair<Measure, Ordinal>, Amount> peaks;
    for (const auto& [kind, subject, amount] : note.peaks)
        peaks[{kind == Kind::stat ? Measure::stat : Measure::balance, subject}] = amount;
    std::vector<const GoalRule*> proved;
    for (const GoalRule& goal : goals) {
        if (goal.on || goal.conditions.size() != 1) continue;
        const Condition* only = &goal.conditions.front();
        while ((only->measure == Measure::all || only->measure == Measure::any) && only->parts.size() == 1)
            only = &only->parts.front();
        const auto peak = peaks.find({only->measure, only->subject.ordinal});
        if (peak == peaks.end() || only->is_family() || !only->since.id.empty()) continue;
        const auto is_reached = [&](const Bound& bound) {
            return bound.quantity.empty() &&
                   (bound.comparison == Compare::at_least || bound.comparison == Compare::above) &&
                   compares(peak->second, bound.comparison, bound.amount);
        };
        if (only->all_bounds(is_reached)) proved.push_back(&goal);
    }
    return proved;
}

}  // namespace waymark::detail

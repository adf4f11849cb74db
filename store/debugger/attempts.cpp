#include "store/debugger/attempts.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "migrate/hindsight.hpp"
#include "migrate/known_ids.hpp"
#include "projections/rules/refs.hpp"
#include "store/debugger/things.hpp"

namespace waymark::detail {
namespace {

class Examiner final : public Visitor {
public:
    Examiner(State& state, std::span<const Question> questions)
        : answers(questions.size()), state_(state), questions_(questions), order_(questions.size()) {
        std::iota(order_.begin(), order_.end(), std::size_t{0});
        std::ranges::sort(order_, {}, [&](std::size_t number) { return questions[number].seq; });
        open_ = order_;
    }

    void while_steady(GameTime until, const Event& next) {
        for (const std::size_t number : open_) {
            const auto& [aim, seq, is_completion, time] = questions_[number];
            if (seq > state_.seq + 1) break;
            if (!time || *time > until || (*time == next.time && !is_completion) || aim.trigger != nullptr) continue;
            state_.time = *time;
            answers[number] = checklist(state_, aim.conditions);
        }
    }

    void before_action(std::span<const Event> rest, const TextTable& texts, Boundary ended) {
        if (ended == Boundary::action) action_end_ = state_.seq + to_end_of_action(rest).size();
        for (const std::size_t number : open_) {
            const auto& [aim, seq, is_completion, time] = questions_[number];
            if (seq > action_end_) break;
            if (aim.trigger == nullptr || (!is_completion && seq != state_.seq + 1)) continue;
            const auto action = recorded_action(rest, texts);
            if (!action || action->verb != aim.trigger->verb || !action->has_subject(state_, *aim.trigger)) continue;
            Checklist& answer = answers[number];
            if (!answer.empty() && is_all_met(answer)) continue;
            answer = checklist(state_, aim.conditions);
            answer.push_back(progress(state_, *aim.trigger, *action));
        }
    }

    bool after(const Event&, const TextTable&) { return answer_those_due(); }
    void after_gap(const Skipped&) { answer_those_due(); }

    std::vector<Checklist> answers;

private:
    bool answer_those_due() {
        for (; !open_.empty() && questions_[open_.front()].seq <= state_.seq; open_ = open_.subspan(1)) {
            const Question& question = questions_[open_.front()];
            Checklist& answer = answers[open_.front()];
            if (answer.empty() && question.seq == state_.seq) answer = checklist(state_, question.aim.conditions);
        }
        return !open_.empty();
    }

    State& state_;
    std::span<const Question> questions_;
    std::vector<std::size_t> order_;
    std::span<const std::size_t> open_;
    Seq action_end_ = 0;
};

/// The moment inside or at the end of a rewind is its target again.
Seq origin_of(const Timeline& timeline, Seq seq) {
    const auto& rewinds = timeline.rewinds();
    while (true) {
        const auto rewind = std::ranges::lower_bound(rewinds, seq, {}, &Timeline::Rewind::last);
        if (rewind == rewinds.end() || rewind->first > seq) return seq;
        seq = rewind->target;
    }
}

/// A goal that the aim reads, and that an update took back after event `seq`. Empty if there is none.
std::string taken_back_after(Seq seq, const Aim& aim, const Timeline& timeline) {
    std::string goal;
    for (const Condition& condition : aim.conditions) {
        visit_leaves(condition, [&](const Condition& leaf) {
            if (leaf.measure == Measure::goal && timeline.is_revoked_after(seq, leaf.subject.ordinal))
                goal = leaf.subject.id;
        });
    }
    return goal;
}

/// An attempt without the values at its moments.
struct Sketch {
    Attempt attempt;
    ClosestMoments::Finding finding{};
};

std::vector<Aim> aims_of(std::span<const Pursuit> pursuits) {
    std::vector<Aim> aims;
    aims.reserve(pursuits.size());
    for (const Pursuit& pursuit : pursuits) aims.push_back(pursuit.aim);
    return aims;
}

/// Cuts each pursuit into attempts.
class Follower final : public Visitor {
public:
    Follower(Hindsight& past, const State& now, std::span<const Pursuit> pursuits, Attempts wanted)
        : past_(past),
          rules_(*now.rules),
          pursuits_(pursuits),
          wanted_(wanted),
          closest_(aims_of(pursuits)),
          known_(now),
          sketches_(pursuits.size()) {
        std::set<Ordinal> waiting;
        for (const std::uint32_t goal : known_.waiting()) waiting.insert(rules_.goals[goal].self.ordinal);
        for (std::size_t number = 0; number < pursuits.size(); ++number) {
            const Pursuit& pursuit = pursuits[number];
            has_triggers_ = has_triggers_ || pursuit.aim.trigger != nullptr;
            if (pursuit.until != 0) {
                starts_.emplace(pursuit.from, number);
            } else if (waiting.contains(pursuit.goal)) {
                barred_.emplace(pursuit.goal, number);
            } else {
                begin(number, {});
            }
        }
    }

    /// What is steady is at its best at one end of the stretch.
    void while_steady(GameTime until, const Event& next) {
        if (has_trait(next.type, EventInfo::steady) || next.type == EventType::ticked) return;
        const GameTime last = std::min(until, next.time - 1);
        if (std::exchange(state_.time, last) < last) closest_.look_before_action(state_);
    }

    void before_action(std::span<const Event> rest, const TextTable& texts, Boundary) {
        if (const auto action = has_triggers_ ? recorded_action(rest, texts) : std::nullopt)
            closest_.notice(state_, *action);
    }

    bool after(const Event& event, const TextTable&) {
        closest_.notice(state_, event);
        if (event.type == EventType::rewound) {
            for (const Event& setting : past_.restored_counts()) closest_.notice(state_, setting);
        }
        if (event.type == EventType::rules_adopted) follow_rules(state_.seq == 1);
        if (event.type == EventType::reset) follow_reset(event.subject);
        if (event.type == EventType::goal_reopened) {
            for (const std::size_t number : running_[event.subject]) restart(number, Attempt::Start::reopening);
        }
        if (event.ends == Boundary::action) end_action();
        return true;
    }

    void after_gap(const Skipped& skipped) {
        closest_.resume(state_);
        follow_rules(skipped.first == 1);
        end_action();
    }

    std::vector<std::vector<Sketch>> finish() && {
        for (const auto& [goal, numbers] : running_) {
            for (const std::size_t number : numbers) end(number);
        }
        return std::move(sketches_);
    }

private:
    /// The first rules that are known have no past to leave out.
    void follow_rules(bool are_first) {
        const auto or_history = [&](Attempt attempt) { return are_first ? Attempt{} : std::move(attempt); };
        for (const auto& [position, kind, id] : known_.adopt(past_.then())) {
            const auto [first, last] = barred_.equal_range(rules_.goals[position].self.ordinal);
            for (auto entry = first; entry != last; ++entry)
                begin(entry->second, or_history({Attempt::Start::new_id, state_.seq, kind, id}));
        }
        for (; !starts_.empty() && starts_.begin()->first <= state_.seq; starts_.erase(starts_.begin())) {
            const std::size_t number = starts_.begin()->second;
            begin(number, or_history({Attempt::Start::new_rules, state_.seq}));
            stops_.emplace(pursuits_[number].until, number);
        }
    }

    /// By today's rules a reset reopens goals that were not yet in the rules of its time, or were not completed by
    /// them.
    void follow_reset(Ordinal reset) {
        for (const ResetRule* rule : past_.resets_for(reset)) {
            for (const Ref& goal : rule->goals) {
                if (goal.ordinal == no_ordinal) continue;
                for (const std::size_t number : running_[goal.ordinal]) {
                    if (pursuits_[number].until == 0 && closest_.was_met(number))
                        restart(number, Attempt::Start::reset);
                }
            }
        }
    }

    void restart(std::size_t number, Attempt::Start start) {
        end(number);
        const auto& [last, finding] = sketches_[number].back();
        if (last.start == Attempt::Start::reset && finding.closest.seq == 0) sketches_[number].pop_back();
        begin(number, {.start = start, .from = state_.seq});
    }

    void end_action() {
        closest_.look_between_actions(state_);
        for (; !stops_.empty() && stops_.begin()->first <= state_.seq; stops_.erase(stops_.begin())) {
            const std::size_t number = stops_.begin()->second;
            end(number);
            running_[pursuits_[number].goal].erase(number);
        }
    }

    void begin(std::size_t number, Attempt attempt) {
        if (wanted_ == Attempts::last) sketches_[number].clear();
        sketches_[number].push_back({std::move(attempt)});
        running_[pursuits_[number].goal].insert(number);
        closest_.begin(number);
    }

    void end(std::size_t number) { sketches_[number].back().finding = closest_.end(number); }

    Hindsight& past_;
    State& state_ = past_.state;
    const BoundRules& rules_;
    std::span<const Pursuit> pursuits_;
    Attempts wanted_;
    ClosestMoments closest_;
    KnownIds known_;
    bool has_triggers_ = false;
    std::vector<std::vector<Sketch>> sketches_;
    /// Pursuits by their goals, and by when they start and stop.
    std::map<Ordinal, std::set<std::size_t>> running_;
    std::multimap<Ordinal, std::size_t> barred_;
    std::multimap<Seq, std::size_t> starts_, stops_;
};

}  // namespace

Result<std::vector<Checklist>> checklists_at(const Retrospect& past, std::span<const Question> questions) {
    if (questions.empty()) return std::vector<Checklist>{};
    Hindsight lens(past.now, past.timeline);
    Examiner examiner(lens.state, questions);
    if (const Status read = walk(past.history, lens, examiner, past.now.seq); !read) return read.error();
    return std::move(examiner.answers);
}

std::string Attempt::since_text() const {
    switch (start) {
        case Start::reopening: return "since it reopened at";
        case Start::reset: return "since the reset at";
        case Start::new_rules: return "since the rules came to ask this at";
        case Start::new_id: return "since the save came to know the " + label(kind, id) + " at";
        default: return {};
    }
}

std::string Attempt::bar_text() const {
    std::string text;
    if (start == Start::new_id) {
        text = "Play from before the rules had the " + label(kind, id) +
               " does not count toward it, as nobody can tell how that stood.";
    }
    if (taken_back.empty()) return text;
    return text + (text.empty() ? "" : " ") + "An update took back the " + label(Kind::goal, taken_back) +
           ", so the time when the player had that does not count.";
}

Result<std::vector<std::vector<Attempt>>> find_attempts(const Retrospect& past, std::span<const Pursuit> pursuits,
                                                        Attempts wanted) {
    std::vector<std::vector<Attempt>> attempts(pursuits.size());
    if (pursuits.empty()) return attempts;
    Hindsight lens(past.now, past.timeline);
    Follower follower(lens, past.now, pursuits, wanted);
    if (const Status read = walk(past.history, lens, follower, past.now.seq); !read) return read.error();
    auto sketches = std::move(follower).finish();

    std::vector<Question> questions;
    for (std::size_t number = 0; number < pursuits.size(); ++number) {
        const Aim& aim = pursuits[number].aim;
        for (const auto& [attempt, finding] : sketches[number]) {
            questions.push_back({aim, finding.closest.seq, false, finding.closest.time});
            for (const auto& best : finding.best)
                questions.push_back({{{best.condition, 1}, aim.trigger}, best.when.seq, false, best.when.time});
        }
    }
    auto answers = checklists_at(past, questions);
    if (!answers) return answers.error();
    auto answer = answers->begin();
    for (std::size_t number = 0; number < pursuits.size(); ++number) {
        for (auto& [attempt, finding] : sketches[number]) {
            attempt.closest = finding.closest;
            attempt.is_abandoned = is_abandoned(past.timeline, origin_of(past.timeline, finding.closest.seq));
            attempt.met = finding.met;
            if (finding.met && pursuits[number].until == 0)
                attempt.taken_back = taken_back_after(finding.closest.seq, pursuits[number].aim, past.timeline);
            attempt.checklist = std::move(*answer++);
            for (const auto& best : finding.best)
                attempt.best.push_back({std::move(answer++->at(0)), best.when, best.ever});
            attempts[number].push_back(std::move(attempt));
        }
    }
    return attempts;
}

}  // namespace waymark::detail

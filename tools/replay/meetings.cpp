#include "tools/replay/meetings.hpp"

#include "store/debugger/closest_moment.hpp"
#include "tools/replay/look_back.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

class MeetingFinder final : public PastObserver {
public:
    explicit MeetingFinder(std::map<Seq, Node>& checklists) : checklists_(checklists) {}

    /// By the event at which each was met.
    std::multimap<Seq, Completion> wanted;

    void between_actions(const State& state, std::span<const Event> next) override {
        for (; !wanted.empty() && wanted.begin()->first <= state.seq; wanted.erase(wanted.begin())) {
            const Completion& completion = wanted.begin()->second;
            if (checklists_.contains(completion.seq)) continue;
            checklists_[completion.seq] = checklist(state, state.rules->goal(completion.goal)->conditions).json;
        }
        action_end_ = state.seq + next.size();
    }

    void before(const State& state, const RecordedAction& action) override {
        for (auto entry = wanted.begin(); entry != wanted.end() && entry->first <= action_end_; ++entry) {
            const GoalRule& goal = *state.rules->goal(entry->second.goal);
            if (!goal.on || action.verb != goal.on->verb || !action.has_subject(state, *goal.on)) continue;
            Node list = checklist(state, goal.conditions, *goal.on, action).json;
            if (is_all_met(list)) checklists_.try_emplace(entry->second.seq, std::move(list));
        }
    }

private:
    std::map<Seq, Node>& checklists_;
    Seq action_end_ = 0;
};

}  // namespace

Result<std::map<Seq, Node>> find_meetings(const EventSource& history, const Survey& survey) {
    std::map<Seq, Node> checklists;
    for (const State& version : survey.versions) {
        MeetingFinder finder(checklists);
        for (const Completion& completion : survey.completions) {
            if (completion.seq < version.adopted_at || completion.seq > version.seq) continue;
            const GoalRule* goal = version.rules->goal(completion.goal);
            if (goal != nullptr && (goal->on || completion.met != completion.seq)) {
                finder.wanted.emplace(completion.met, completion);
            }
        }
        if (finder.wanted.empty()) continue;
        if (const Status read = look_back(history, version, survey.timeline, finder); !read) return read.error();
    }
    return checklists;
}

}  // namespace waymark::replay

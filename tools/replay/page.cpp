#include "tools/replay/page.hpp"

#include <algorithm>

#include "events/utf8.hpp"
#include "migrate/narrate.hpp"
#include "tools/replay/curves.hpp"
#include "tools/replay/event_list.hpp"
#include "tools/replay/frames.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

/// A bug report is mostly about the end of a history, so that is listed whole.
constexpr Seq ending_events = 500;
constexpr std::size_t cast_bytes = 300'000;

/// What carries over from one pass to the next. With the cast and the template, the budgets come to 4.8 MB.
struct Plan {
    Budget curves{700'000};
    Budget ending{100'000};
    Sampler frames{900'000};
    Sampler events{400'000};
    Sampler milestones{2'300'000};
    /// Events whose action gets a frame in any case, in order.
    std::vector<Seq> pinned;

    /// Returns whether another pass is needed.
    bool next_pass() {
        milestones.budget.share_rest(events.budget, frames.budget);
        const bool tighter = std::ranges::count(std::array{curves.next_pass(), frames.next_pass(), events.next_pass(),
                                                           milestones.next_pass()},
                                                true) > 0;
        ending.next_pass();
        return tighter;
    }
};

std::size_t group_of(const Event& event) {
    return (std::size_t{event.subject} + 1) * event_type_count + static_cast<std::size_t>(event.type);
}

/// Flags and knowledge that the game gives out itself can be numberless, so they share a group.
std::size_t milestone_group(const Event& event) {
    const bool given = event.type == EventType::flag_set || event.type == EventType::learned;
    return given && event.object == no_ordinal ? static_cast<std::size_t>(event.type) : group_of(event);
}

/// Reasons can be numberless too, so they are hashed into a fixed number of groups.
std::size_t event_group(const DecodedEvent& decoded) {
    constexpr std::size_t groups = 1021;
    return (group_of(decoded.event) ^ std::hash<std::string_view>{}(decoded.past.why)) % groups;
}

std::string share(std::uint64_t kept, std::uint64_t all) { return std::to_string(kept) + " of " + std::to_string(all); }

/// One reading of the history, keeping what the plan allows.
class Pass {
public:
    Pass(Plan& plan, const Cast& cast, const State& start, const State& end)
        : plan_(plan),
          cast_(cast),
          end_(end),
          first_(start.seq + 1),
          action_start_(first_),
          marker_(start),
          curves_(start, end, cast.count(Kind::currency), plan.curves),
          frames_(cast) {}

    void notice(const DecodedEvent& decoded) {
        const Event& event = decoded.event;
        curves_.notice(decoded.state, event);
        frames_.notice(decoded.state, event);
        const Mark mark = marker_.mark(decoded);
        if (mark != Mark::none) {
            ++milestone_count_;
            action_is_marked_ = true;
            if (plan_.milestones.picks(milestone_group(event))) milestones_.add(decoded, mark, plan_.milestones.budget);
        } else if (end_.seq - decoded.past.seq < ending_events && !plan_.ending.overrun()) {
            events_.add(decoded, mark, plan_.ending);
        } else if (plan_.events.picks(event_group(decoded))) {
            events_.add(decoded, mark, plan_.events.budget);
        }
        if (event.ends == Boundary::action) end_action(decoded.state);
    }

    void finish() {
        curves_.finish();
        plan_.pinned = curves_.peaks();
    }

    [[nodiscard]] Page page() const {
        Page page{std::string(page_template()), thinning()};
        const Node about = Node::object({{"game", shortened(end_.rules->game_id, 120)},
                                         {"first", first_},
                                         {"last", end_.seq},
                                         {"thinning", Node::array(page.thinning)}});
        page.html.replace(page.html.find(data_marker), data_marker.size(),
                          "{\"about\":" + embeddable(about) + ",\"things\":" + cast_.to_json() +
                              ",\"curves\":" + curves_.to_json() + ",\"frames\":" + frames_.to_json() +
                              ",\"events\":" + events_.to_json() + ",\"milestones\":" + milestones_.to_json() + "}");
        return page;
    }

private:
    void end_action(const State& state) {
        ++action_count_;
        const auto pin = std::ranges::lower_bound(plan_.pinned, action_start_);
        const bool pinned = pin != plan_.pinned.end() && *pin <= state.seq && !plan_.frames.budget.overrun();
        const bool picked = plan_.frames.picks(action_is_marked_ ? 1 : 0);
        if (picked || pinned || state.seq == end_.seq) frames_.add(state, action_start_, plan_.frames.budget);
        action_start_ = state.seq + 1;
        action_is_marked_ = false;
    }

    [[nodiscard]] std::vector<std::string> thinning() const {
        std::vector<std::string> notes;
        const std::uint64_t listed = events_.size() + milestones_.size();
        const std::uint64_t all = end_.seq + 1 - first_;
        if (listed < all) {
            notes.push_back("The list has " + share(listed, all) + " events; frequent kinds are sampled.");
            notes.push_back(milestones_.size() == milestone_count_
                                ? "All " + std::to_string(milestone_count_) + " milestones are there."
                                : "It has " + share(milestones_.size(), milestone_count_) +
                                      " milestones; the most repeated are sampled.");
        }
        if (frames_.size() < action_count_) {
            notes.push_back("The scrubber stops at " + share(frames_.size(), action_count_) + " actions.");
        }
        if (curves_.thinned())
            notes.emplace_back("The curves keep the highest, lowest and last balance of each short stretch.");
        if (cast_.left_out() > 0) {
            notes.push_back("The state shows " + share(cast_.size(), cast_.size() + cast_.left_out()) + " things.");
        }
        return notes;
    }

    Plan& plan_;
    const Cast& cast_;
    const State& end_;
    Seq first_;
    Seq action_start_;
    bool action_is_marked_ = false;
    std::uint64_t action_count_ = 0;
    std::uint64_t milestone_count_ = 0;
    Marker marker_;
    Curves curves_;
    Frames frames_;
    EventList events_;
    EventList milestones_;
};

}  // namespace

Result<Page> make_page(const Archive& archive, const State& start, const State& end) {
    if (start.seq >= end.seq) return Error{ErrorCode::invalid_input, "there are no events between those two moments"};
    const Cast cast(end, cast_bytes);
    Plan plan;
    while (true) {
        Pass pass(plan, cast, start, end);
        State state = start;
        const Status read = narrate(state, archive, [&](const PastEvent& past, const Event& event) {
            pass.notice({past, event, state});
            return past.seq < end.seq;
        });
        if (!read) return read.error();
        pass.finish();
        if (!plan.next_pass()) return pass.page();
    }
}

}  // namespace waymark::replay

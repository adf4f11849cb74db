#include <waymark/history.hpp>
#include <waymark/last_winnable.hpp>

#include "projections/journey/last_winnable.hpp"
#include "projections/state/handles.hpp"
#include "store/debugger/bisect.hpp"
#include "store/debugger/diff.hpp"
#include "store/debugger/event_reader.hpp"
#include "store/debugger/fork.hpp"
#include "store/debugger/moment.hpp"
#include "store/debugger/why.hpp"
#include "store/session/session.hpp"

namespace waymark {
namespace {

Explanation publish(detail::Report report) { return {std::move(report.lines), detail::to_json(report.json)}; }

}  // namespace

Result<History> History::open(const std::filesystem::path& save) {
    auto archive = detail::Archive::open(save);
    if (!archive) return archive.error();
    return History(save, std::move(*archive));
}

Seq History::last_seq() const { return archive_->last_seq(); }

Result<Seq> History::seq_at(GameTime time) const { return detail::seq_at(*archive_, time); }

Result<GameState> History::state_at(Seq seq) const {
    auto state = detail::state_at(*archive_, seq);
    if (!state) return state.error();
    return detail::as_game_state(std::move(*state));
}

Status History::for_each_event(const EventFilter& filter, const std::function<bool(const PastEvent&)>& visit) const {
    if (!visit) return Error{ErrorCode::invalid_input, "there is no function to visit the events with"};
    auto reader = detail::EventReader::start(*archive_, filter);
    if (!reader) return reader.error();
    const bool wants_gaps = filter.types.empty() && filter.ids.empty() && filter.why.empty();
    return reader->read(
        *archive_, last_seq(), [&](const detail::DecodedEvent& decoded) { return visit(decoded.past); },
        [&](const Gap& lost) {
            return !wants_gaps || visit({.seq = lost.first, .type = "missing", .amount = lost.last + 1 - lost.first});
        });
}

Result<Explanation> History::why(std::string_view id) const {
    const auto now = detail::latest_state(*archive_);
    if (!now) return now.error();
    auto report = detail::why(*archive_, *now, id);
    if (!report) return report.error();
    return publish(std::move(*report));
}

Result<Explanation> History::diff(Seq from, Seq to) const {
    auto before = detail::state_at(*archive_, from);
    if (!before) return before.error();
    auto after = detail::state_at(*archive_, to);
    if (!after) return after.error();
    return publish(detail::diff_moments(std::move(*before), std::move(*after)));
}

Result<std::optional<Seq>> History::bisect(std::string_view condition, const BisectOptions& options) const {
    const auto found = detail::bisect(*archive_, condition, options);
    if (!found) return found.error();
    return found->seq;
}

Status History::fork(Seq seq, const std::filesystem::path& folder, Store store) const {
    return detail::fork(*archive_, save_, seq, folder, store);
}

namespace {

Result<std::optional<Seq>> way_back(const detail::State& now, const detail::Past& past, const SearchBudget& budget) {
    return detail::journey::last_winnable(past.events, budget,
                                          [&](Seq seq) { return detail::state_after_rewind(now, past, seq); });
}

}  // namespace

Result<std::optional<Seq>> last_winnable(const std::filesystem::path& save, const SearchBudget& budget) {
    const auto archive = detail::Archive::open(save);
    if (!archive) return archive.error();
    const auto now = (*archive)->state_at((*archive)->last_seq());
    if (!now) return now.error();
    return way_back(*now, {**archive, [&](Seq seq) { return (*archive)->state_at(seq); }}, budget);
}

Result<Seq> rewind_to_winnable(Save& save, const SearchBudget& budget) {
    using namespace detail;
    const State& now = inside(save.state());
    if (now.rules->win.id.empty()) return Error{ErrorCode::invalid_input, "the rules have no `win`"};
    Result<std::optional<Seq>> found = std::optional<Seq>();
    const Status read = Handles::session_of(save).with_past([&](const Past& past) {
        found = way_back(now, past, budget);
        return Status();
    });
    if (!read) return read.error();
    if (!found) return found.error();
    if (!*found) return Error{ErrorCode::not_found, "no moment was found from which the game can be won"};
    const Seq seq = **found;
    const Status rewound = seq == now.seq ? Status() : save.rewind_to(seq);
    return rewound ? Result(seq) : rewound.error();
}

}  // namespace waymark

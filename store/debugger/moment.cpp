#include "store/debugger/moment.hpp"

#include <algorithm>
#include <charconv>

#include "events/limits.hpp"
#include "projections/text/duration.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

std::string padded(GameTime number, std::size_t digits) {
    const std::string text = std::to_string(number);
    return std::string(digits - text.size(), '0') + text;
}

Error past_the_end(const Archive& archive, const std::string& wanted) {
    const auto last = latest_state(archive);
    if (!last) return last.error();
    return {ErrorCode::not_found, wanted + " is past the end: the history has " + std::to_string(last->seq) +
                                      " events and ends at " + clock_text(last->time)};
}

class ArchiveWithoutSnapshots final : public Archive {
public:
    explicit ArchiveWithoutSnapshots(const Archive& whole) : whole_(whole) {}
    [[nodiscard]] Status scan(Seq after, const BatchVisitor& visit) const override { return whole_.scan(after, visit); }
    [[nodiscard]] Seq last_seq() const override { return whole_.last_seq(); }
    [[nodiscard]] Seq sealed_seq() const override { return whole_.sealed_seq(); }
    [[nodiscard]] Result<State> snapshot(Seq, GameTime) const override { return State{}; }

private:
    const Archive& whole_;
};

}  // namespace

Result<Moment> Moment::parse(std::string_view text) {
    std::int64_t seq = -1;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), seq);
    if (failure == std::errc{} && end == text.data() + text.size() && seq >= 0) return Moment{Scale::event, seq};

    const auto time = text.find(':') == std::string_view::npos ? read_duration(text) : read_clock(text);
    if (time && *time <= limits::time) return Moment{Scale::time, time->floor().to_integer().value_or(0)};
    return Error{ErrorCode::invalid_input,
                 excerpt(text) + " is neither an event's number nor a game time such as 1500ms, 90s, 1h30m or 1:02:03"};
}

std::string clock_text(GameTime time) {
    time = std::max<GameTime>(time, 0);
    return std::to_string(time / 3'600'000) + ":" + padded(time / 60'000 % 60, 2) + ":" + padded(time / 1000 % 60, 2) +
           "." + padded(time % 1000, 3);
}

std::string moment_text(Seq seq, GameTime time) {
    return "event " + std::to_string(seq) + " (" + clock_text(time) + ")";
}

Result<Seq> seq_at(const Archive& archive, GameTime time) {
    const auto start = archive.snapshot(archive.last_seq(), time);
    if (!start) return start.error();
    Seq reached = start->seq;
    const Status scanned = archive.scan(reached, [&](std::span<const Event> events, const TextTable&, Seq) {
        bool begins_action = true;
        for (const Event& event : events) {
            if (begins_action && event.time > time) return false;
            begins_action = event.ends == Boundary::action;
            ++reached;
        }
        return true;
    });
    if (!scanned) return scanned.error();
    return reached;
}

Result<State> state_at(const Archive& archive, Seq seq) {
    if (seq > archive.last_seq()) return past_the_end(archive, "event " + std::to_string(seq));
    return archive.state_at(seq);
}

Result<State> state_at(const Archive& archive, Moment moment) {
    if (moment.scale == Moment::Scale::event) return state_at(archive, static_cast<Seq>(moment.position));
    const auto seq = seq_at(archive, moment.position);
    if (!seq) return seq.error();
    auto state = archive.state_at(*seq);
    const bool too_late = state && state->seq == archive.last_seq() && state->time < moment.position;
    if (too_late) return past_the_end(archive, "the time " + clock_text(moment.position));
    if (state && !state->rates.empty()) state->time = std::max(state->time, moment.position);
    return state;
}

Result<State> latest_state(const Archive& archive) { return archive.state_at(archive.last_seq()); }

Result<Timeline> whole_timeline(const Archive& archive, const State& moment) {
    auto whole = Timeline::of(archive, archive.last_seq());
    return whole || moment.seq == archive.last_seq() ? std::move(whole) : Timeline::of(archive, moment.seq);
}

bool is_abandoned(const Timeline& timeline, Seq seq) {
    return timeline.fate(seq, {.type = EventType::ticked}) == Fate::abandoned;
}

std::unique_ptr<Archive> without_snapshots(const Archive& archive) {
    return std::make_unique<ArchiveWithoutSnapshots>(archive);
}

}  // namespace waymark::detail

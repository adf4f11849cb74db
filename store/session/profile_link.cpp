#include "store/session/profile_link.hpp"

#include "migrate/join.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/node.hpp"
#include "store/session/profile.hpp"

namespace waymark::detail {
namespace {

// Each gift is an event in the profile, so a stat that changes all the time is given only now and then.
constexpr GameTime between_looks = 5000;
constexpr int most_prompt_notes = 32;

}  // namespace

ProfileLink::ProfileLink(const Path& profile, const Path& slot, const Storage& storage, bool has_current_rules)
    : profile_(Profile::at(profile, storage)),
      source_(from_slot(slot)),
      has_current_rules_(has_current_rules),
      prompt_notes_(most_prompt_notes) {}

void ProfileLink::take(Game& game, std::vector<Warning>& warnings) {
    const auto turn = profile_->lock();
    const Status opened = guarded([&] { or_throw(profile_->open(game.state(), has_current_rules_, warnings)); });
    has_failed_ = !opened;
    if (!opened) {
        warnings.push_back({"this slot is played without the profile " + in_quotes(utf8_of(profile_->path())) +
                            ", and keeps its shared things until that can be used: " + opened.error().message});
        return;
    }
    const auto session = profile_->session();
    Join join(game, inside(session->state()), "from the profile", Join::Cause::opening);
    join.name_profile(utf8_of(profile_->path().filename()));
    join.take_everything();
}

bool ProfileLink::is_due(const State& slot, std::span<const Event> recorded) {
    bool has_news = false;
    bool has_note = false;
    for (const Event& event : recorded) {
        const auto kind = subject_kind(event.type);
        if (kind == Kind::stat) {
            has_note = has_note || (!is_merged(event.type) && slot.stat_infos[event.subject].is_shared);
        } else if ((kind == Kind::flag || kind == Kind::knowledge || kind == Kind::goal) && !has_failed_ &&
                   slot.is_shared(*kind, event.subject)) {
            has_news = true;
            new_marks_.emplace_back(*kind, event.subject);
            if (kind == Kind::goal && !slot.rules->goal(event.subject)->gives.empty()) waits_for_disk_ = true;
        }
    }
    if (slot.time >= next_look_) {
        const GameTime looks = (slot.time - next_look_) / between_looks + 1;
        prompt_notes_ = static_cast<int>(std::min<GameTime>(most_prompt_notes, prompt_notes_ + looks));
        next_look_ = slot.time + between_looks;
        return true;
    }
    if (has_news || !has_note || prompt_notes_ == 0) return has_news;
    --prompt_notes_;
    return true;
}

void ProfileLink::offer_news(Join& join, const State& slot, bool is_first) {
    if (is_first) join.take_everything();
    for (const auto& [kind, ordinal] : std::exchange(new_marks_, {})) join.take(kind, ordinal);
    given_stats_.resize(slot.stats.size());
    for (Ordinal stat = 0; stat < slot.stats.size(); ++stat) {
        if (!slot.stat_infos[stat].is_shared) continue;
        const auto now = slot.stat(stat);
        if (std::exchange(given_stats_[stat], now) != now && !is_first) join.take(Kind::stat, stat);
    }
}

void ProfileLink::give(const State& slot) {
    if (has_failed_) return;
    const auto turn = profile_->lock();
    if (std::vector<Warning> unheard; !profile_->session())
        has_failed_ = !guarded([&] { or_throw(profile_->open(slot, has_current_rules_, unheard)); });
    const auto session = profile_->session();
    if (has_failed_ || session->state().game_id() != slot.rules->game_id) return;
    const bool is_first = std::exchange(receiver_, session).lock() != session;
    waits_for_disk_ = false;
    const Status given = guarded([&] {
        or_throw(session->receive([&](Game& game) {
            Join join(game, slot, source_, Join::Cause::gift);
            offer_news(join, slot, is_first);
        }));
    });
    if (!given) receiver_.reset();
    if (!has_threads) (void)session->flush();
}

void ProfileLink::give_and_flush(const State& slot, bool retry) {
    if (retry && std::exchange(has_failed_, false)) receiver_.reset();
    give(slot);
    const auto turn = profile_->lock();
    if (const auto session = profile_->session()) (void)session->flush();
}

}  // namespace waymark::detail

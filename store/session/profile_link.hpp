#pragma once

#include <memory>
#include <span>

#include "projections/play/game.hpp"
#include "store/log/storage.hpp"

namespace waymark::detail {

class Join;
class Profile;
class Session;

/// One slot's dealings with its profile: what it takes on opening, and what it has yet to give.
class ProfileLink {
public:
    /// `has_current_rules` is false for a slot that is opened on its own copy of them.
    ProfileLink(const Path& profile, const Path& slot, const Storage& storage, bool has_current_rules);

    /// Emits what the profile has and the slot lacks. Trouble with the profile is only a warning.
    void take(Game& game, std::vector<Warning>& warnings);

    /// Call after each action. Returns whether it is time to give.
    [[nodiscard]] bool notice(const State& slot, std::span<const Event> recorded) {
        return (!recorded.empty() || slot.time >= next_look_) && is_due(slot, recorded);
    }
    /// Whether a reward must be on the slot's disk first. If the profile had the goal and a crash took it from the
    /// slot, it would come back unpaid.
    [[nodiscard]] bool waits_for_disk() const { return waits_for_disk_; }
    /// The profile's listeners are called from here.
    void give(const State& slot);
    /// The same, and waits until it is on disk. With `retry`, it opens a profile that has failed before.
    void give_and_flush(const State& slot, bool retry);

private:
    [[nodiscard]] bool is_due(const State& slot, std::span<const Event> recorded);
    void offer_news(Join& join, const State& slot, bool is_first);

    std::shared_ptr<Profile> profile_;
    std::string source_;
    bool has_current_rules_;
    bool has_failed_ = false;
    /// The session that has been given everything.
    std::weak_ptr<Session> receiver_;
    std::vector<std::pair<Kind, Ordinal>> new_marks_;
    std::vector<std::optional<Amount>> given_stats_;
    bool waits_for_disk_ = true;
    GameTime next_look_ = 0;
    /// How many more notes are given at once, and not at the next look.
    int prompt_notes_;
};

}  // namespace waymark::detail

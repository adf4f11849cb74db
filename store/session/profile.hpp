#pragma once

#include <memory>
#include <mutex>

#include "store/session/session.hpp"

namespace waymark::detail {

/// No slot can have this name.
inline constexpr std::string_view usual_profile_name = ".profile.waymark";

/// The profile at one path, for all of this process's slots that use it. They reach it through the game's own `Save` of
/// it, if there is one. Otherwise it is opened for as long as one of them is open.
///
/// While another process has it, they share a stand-in, which whoever next holds the profile takes in.
class Profile : public std::enable_shared_from_this<Profile> {
public:
    Profile(Path path, Storage storage) : path_(std::move(path)), storage_(std::move(storage)) {}
    Profile(const Profile&) = delete;
    Profile& operator=(const Profile&) = delete;
    ~Profile();

    [[nodiscard]] static std::shared_ptr<Profile> at(const Path& path, const Storage& storage);
    /// Lets go of the profile at `path`, if it is open only for slots, so that the game can open it.
    static void make_way(const Path& path, const Storage& storage);

    [[nodiscard]] const Path& path() const { return path_; }
    /// Hold this while using the session. A listener of the profile may call back into a slot.
    [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(mutex_); }

    /// Null unless it is open.
    [[nodiscard]] std::shared_ptr<Session> session() const;
    /// Makes or mends the profile if need be, under the rules of `slot`. One that exists adopts those only if they are
    /// `current`. It fails where not even a stand-in can be had.
    [[nodiscard]] Status open(const State& slot, bool current, std::vector<Warning>& warnings);
    /// Slots reach it through this from now on.
    void held_by_game(Session& session);

private:
    [[nodiscard]] Result<Save> open_at(const Path& path, const LoadedRules* rules) const;
    [[nodiscard]] Result<Save> open_or_mend(const RuleSet& rules, bool current) const;
    [[nodiscard]] Path stand_ins() const;
    void take_stand_ins(Session& session) const;
    void let_go();

    Path path_;
    Storage storage_;
    std::recursive_mutex mutex_;
    std::weak_ptr<Session> games_;
    std::optional<Save> own_;
    bool is_stand_in_ = false;
};

/// Makes a game that has nothing but values a profile.
void mark_as_profile(Game& game);
/// Gives the profile at `path` the shared things of the slots beside it and in their bin.
void rebuild_profile(Game& profile, const Path& path, const Storage& storage);
/// `from the slot "one"`
[[nodiscard]] std::string from_slot(const Path& slot);

}  // namespace waymark::detail

#include "store/session/profile.hpp"

#include <algorithm>
#include <map>

#include "projections/rules/refs.hpp"
#include "projections/state/handles.hpp"
#include "projections/state/state_json.hpp"
#include "projections/text/node.hpp"
#include "store/log/names.hpp"
#include "store/platform/files.hpp"
#include "store/recovery/joining.hpp"
#include "store/session/bin.hpp"
#include "store/session/opening.hpp"

namespace waymark::detail {
namespace {

struct Profiles {
    std::mutex mutex;
    std::map<std::pair<const Disk*, Path>, std::weak_ptr<Profile>> by_place;
};

/// It is never destroyed, since a save may outlive every static object.
Profiles& known_profiles() {
    static auto* const all = new Profiles;
    return *all;
}

Path place_of(const Path& path) { return anchored(path).lexically_normal(); }

/// Nothing unless it is a save of the same game that can be read.
std::optional<State> state_of_same_game(const State& own, const Path& path, const Storage& storage) {
    auto state = guarded([&]() -> std::optional<State> {
        const auto history = open_history(path, storage);
        return history->head().headline.game_id == own.rules->game_id ? present_state(*history) : std::nullopt;
    });
    return state ? std::move(*state) : std::nullopt;
}

/// Leaves out the files that are parts of them.
std::vector<Path> saves_in(Disk& disk, const Path& folder) {
    std::vector<Path> saves;
    if (disk.type_of(folder) != EntryType::folder) return saves;
    for (const FolderEntry& entry : disk.list(folder)) {
        if (owner_of(entry.name).empty() && entry.type != EntryType::other)
            saves.push_back(folder / utf8_path(entry.name));
    }
    std::ranges::sort(saves);
    return saves;
}

/// Whether a profile under the first rules can take all that a slot under the second has to give.
bool shares_alike(const RuleSet& left, const RuleSet& right) {
    const auto is_alike = [](const Entry& one, const Entry& other) {
        return one.self.id == other.self.id && one.is_shared == other.is_shared;
    };
    bool alike = left.game_id == right.game_id && left.version == right.version &&
                 std::ranges::equal(left.stats, right.stats, {}, &StatRule::combine, &StatRule::combine);
    visit_sections([&](Kind, const auto& ours,
                       const auto& theirs) { alike = alike && std::ranges::equal(ours, theirs, is_alike); },
                   left, right);
    return alike;
}

Status take_from_profile(Session& session, const Path& path, const Storage& storage) {
    const auto other = state_of_same_game(inside(session.state()), path, storage);
    if (!other) return Error{ErrorCode::damaged, "it cannot be read"};
    return session.receive(
        [&](Game& game) { Join(game, *other, "from the profile", Join::Cause::gift).take_everything(); });
}

}  // namespace

std::shared_ptr<Profile> Profile::at(const Path& path, const Storage& storage) {
    Profiles& all = known_profiles();
    const std::scoped_lock turn(all.mutex);
    std::erase_if(all.by_place, [](const auto& known) { return known.second.expired(); });
    std::weak_ptr<Profile>& known = all.by_place[{storage.disk, place_of(path)}];
    auto profile = known.lock();
    if (profile) return profile;
    Storage own = storage;
    own.locks.reset();
    known = profile = std::make_shared<Profile>(place_of(path), std::move(own));
    return profile;
}

void Profile::make_way(const Path& path, const Storage& storage) {
    const auto profile = at(path, storage);
    const auto turn = profile->lock();
    profile->let_go();
}

Profile::~Profile() {
    (void)guarded([&] { let_go(); });
}

void Profile::let_go() {
    if (own_ && std::exchange(is_stand_in_, false)) {
        own_.reset();
        if (auto free_again = open_at(path_, nullptr)) own_ = std::move(*free_again);
    }
    if (own_) take_stand_ins(Handles::session_of(*own_));
    own_.reset();
}

std::shared_ptr<Session> Profile::session() const {
    if (own_) return Handles::session_of(*own_).shared_from_this();
    auto held = games_.lock();
    return held && held->journal() != nullptr ? held : nullptr;
}

void Profile::held_by_game(Session& session) {
    const auto turn = lock();
    games_ = session.weak_from_this();
    session.keep_alive(shared_from_this());
    take_stand_ins(session);
}

Result<Save> Profile::open_at(const Path& path, const LoadedRules* rules) const {
    return open_save(path, rules, {.is_profile = true}, {}, {}, Purpose::tool, storage_);
}

// Comparing all of the rules would take as long as the rest of opening.
Result<Save> Profile::open_or_mend(const RuleSet& rules, bool current) const {
    auto save = open_at(path_, nullptr);
    if (save) {
        if (!current || shares_alike(*inside(save->state()).rules, rules)) return save;
        if (const Status closed = save->close(); !closed) return save;
    } else if (save.error().code != ErrorCode::not_found && save.error().code != ErrorCode::damaged) {
        return save;
    }
    const LoadedRules loaded{.rules = rules};
    return open_at(path_, &loaded);
}

Status Profile::open(const State& slot, bool current, std::vector<Warning>& warnings) {
    if (!session()) {
        auto save = open_or_mend(*slot.rules, current);
        const bool is_busy = !save && save.error().code == ErrorCode::in_use;
        if (is_busy) {
            const LoadedRules rules{.rules = *slot.rules};
            save = open_at(stand_ins() / hash_text(random_id()), &rules);
        }
        if (!save) return save.error();
        if (const RepairReport& mended = save->repair_report(); !mended.complete)
            warnings.push_back({"the profile was damaged, and has been rebuilt from the slots. " + mended.to_string()});
        own_ = std::move(*save);
        is_stand_in_ = is_busy;
    }
    const auto open = session();
    if (open->state().game_id() != slot.rules->game_id)
        return Error{ErrorCode::other_game, "it belongs to the game " + in_quotes(open->state().game_id())};
    if (is_stand_in_) (void)take_from_profile(*open, path_, storage_);
    take_stand_ins(*open);
    return {};
}

Path Profile::stand_ins() const { return Path(Path(path_) += aside_suffix) / "waiting"; }

void Profile::take_stand_ins(Session& session) const {
    (void)guarded([&] {
        for (const Path& stand_in : saves_in(*storage_.disk, stand_ins())) {
            std::optional<HeldSave> finished;
            if (!is_stand_in_) (void)guarded([&] { finished.emplace(stand_in, storage_); });
            if (take_from_profile(session, stand_in, storage_) && finished && session.flush())
                finished->backend().remove();
        }
    });
}

void mark_as_profile(Game& game) {
    if (game.state().sharing.is_profile) return;
    if (game.state().adopted_at != 1 || game.recorded().empty()) {
        State bare = game.state();
        for (const Ordinal key : bare.values.ordinals()) bare.values.edit(key) = {};
        if (digest(bare) != digest(Game::start(*bare.rules).state())) return;
    }
    game.emit({.type = EventType::profile_started});
}

void rebuild_profile(Game& profile, const Path& path, const Storage& storage) {
    const std::string name = utf8_of(place_of(path).filename());
    const auto take_from = [&](const Path& slot) {
        const auto state = state_of_same_game(profile.state(), slot, storage);
        if (!state || state->sharing.is_profile) return;
        // Any folder may hold a profile of another name, with saves beside it that are not its own.
        if (state->sharing.profile == name || (state->sharing.profile.empty() && name == usual_profile_name))
            Join(profile, *state, from_slot(slot), Join::Cause::gift).take_everything();
    };
    (void)guarded([&] {
        const Path folder = place_of(path).parent_path();
        for (const Path& slot : saves_in(*storage.disk, folder)) {
            if (slot != place_of(path)) take_from(slot);
        }
        if (storage.disk != &default_disk()) return;
        for (const BinEntry& entry : bin_entries(folder)) {
            if (entry.deleted_at != 0) take_from(entry.save);
        }
    });
}

std::string from_slot(const Path& slot) { return "from the slot " + in_quotes(utf8_of(anchored(slot).filename())); }

}  // namespace waymark::detail

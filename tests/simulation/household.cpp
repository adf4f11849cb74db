#include "tests/simulation/household.hpp"

#include <array>

#include "store/log/export_file.hpp"
#include "store/log/new_history.hpp"
#include "store/recovery/joining.hpp"
#include "store/recovery/recovery.hpp"
#include "store/session/moving.hpp"
#include "store/session/profile.hpp"
#include "store/session/replacing.hpp"
#include "tests/simulation/files.hpp"
#include "tests/simulation/kinds.hpp"
#include "tests/simulation/shared_game.hpp"
#include "tests/store/log/support/player.hpp"

namespace waymark::test::simulation {
namespace {

using namespace detail;
using shared_game::Facts;

void add_to_facts(Facts& facts, const Facts& more) { facts.insert(more.begin(), more.end()); }

/// What is owed to one save, whatever happens.
struct Ledger {
    /// All that it was seen to have once that was on disk.
    Facts has{};
    /// Of those, what came by its own play or a fork. The rest came from a profile, which opening asks again.
    Facts played{};
    /// The rewards that it may have been paid, on disk or not.
    Facts earned{};

    void add(const Ledger& other) {
        add_to_facts(has, other.has);
        add_to_facts(played, other.played);
        add_to_facts(earned, other.earned);
    }
};

struct SlotOnDevice {
    Path path;
    Ledger ledger{};
    std::optional<Save> open{};
    Facts at_opening{};
};

struct Home {
    Home(std::string its_name, std::uint64_t seed, Store store)
        : name(std::move(its_name)), disk(seed), storage(disk.storage(tiny_storage(store))) {
        for (const char* slot : {"a", "b", "c"}) slots.push_back({folder / slot});
    }

    std::string name;
    FragileDisk disk;
    Storage storage;
    Path folder = anchored("/saves");
    Path profile = folder / usual_profile_name;
    int version = 1;
    Facts in_profile;
    std::optional<Save> open_profile;
    std::vector<SlotOnDevice> slots;

    [[nodiscard]] bool has(const Path& save) const {
        return backend_at(save, storage)->holds() == Backend::Holds::save;
    }
};

/// One step's view of the life: the device in hand, a slot on it, and the other device.
struct Turn {
    Life& life;
    Dice dice;
    Home& home;
    Home& away;
    std::size_t index;
    /// How often each reward has been earned, in any save.
    std::map<std::string, int>& earnings;
    SlotOnDevice& slot = home.slots[index];

    void tell(const std::string& deed) const {
        life.tell(std::to_string(life.step) + ". " + home.name + "/" + utf8_of(slot.path.filename()) + " " + deed);
    }

    [[nodiscard]] Facts look(const Save& save) const {
        const auto [facts, miscounted] = shared_game::read(save.state());
        life.expect(miscounted.empty(), "nothing is counted or paid twice", [&text = miscounted] { return text; });
        return facts;
    }

    void expect_all(const Facts& owed, const Facts& found, std::string_view promise) const {
        for (const std::string& fact : owed) {
            life.expect(found.contains(fact) || !shared_game::is_of_version(fact, home.version), promise,
                        [&] { return fact + " is missing"; });
        }
    }

    void note_rewards(const Facts& facts) const {
        for (const std::string& fact : facts) {
            if (fact.starts_with("reward") && slot.ledger.earned.insert(fact).second) ++earnings[fact];
        }
    }

    void note_rewards_on_disk() const {
        const auto state = guarded([&] { return present_state(*open_history(slot.path, home.storage)); });
        if (state && *state) note_rewards(shared_game::read(as_game_state(**state)).facts);
    }

    Save& play() const {
        if (slot.open) return *slot.open;
        const OpenOptions options{.store = home.storage.store, .profile = home.profile};
        auto opened = open_for_game({slot.path, shared_game::rules(home.version), options, {}, home.storage});
        if (!opened && opened.error().code == ErrorCode::newer_game) {
            // It may have joined a conflicted copy before it found the save too new.
            note_rewards_on_disk();
            update();
            return play();
        }
        tell("is opened");
        const Facts found = slot.at_opening = look(slot.open.emplace(or_throw(std::move(opened))));
        expect_all(slot.ledger.has, found, "a save keeps its shared things, rewards and receipts");
        expect_all(home.in_profile, found, "a slot gets what its profile has");
        // Joining two sides may meet a goal that neither had.
        if (!slot.open->repair_report().forks.empty()) note_rewards(found);
        for (const std::string number : {"1", "2", "3"}) {
            const std::string reward = "reward " + number;
            const bool was_earned_here = slot.ledger.earned.contains(reward);
            life.expect(!found.contains(reward) || was_earned_here || !home.in_profile.contains("goal " + number),
                        "a goal from another slot pays nothing", [&] { return reward + " was paid"; });
            life.expect(
                found.contains(reward) || !found.contains("goal " + number) || !was_earned_here || earnings[reward] > 1,
                "a goal is paid where it was earned", [&] { return reward + " is missing"; });
        }
        note_rewards(found);
        return *slot.open;
    }

    void perform(Action action) const {
        Save& save = play();
        action.time = life.clock;
        const Facts before = look(save);
        const Status done = save.perform(action);
        tell(action.to_json() + (done ? "" : ", which is refused: " + done.error().message));
        const Facts after = look(save);
        expect_all(before, after, "no action takes back what is shared");
        note_rewards(after);
    }

    void acknowledge(SlotOnDevice& one) const {
        for (const std::string& fact : look(*one.open)) {
            one.ledger.has.insert(fact);
            if (!one.at_opening.contains(fact)) one.ledger.played.insert(fact);
            if (shared_game::is_shared(fact)) home.in_profile.insert(fact);
        }
    }

    void close(SlotOnDevice& one) const {
        if (!one.open) return;
        or_throw(one.open->close());
        acknowledge(one);
        one.open.reset();
    }

    void quit() const {
        for (SlotOnDevice& one : home.slots) close(one);
        home.open_profile.reset();
    }

    void update() const {
        quit();
        tell("installs version 2");
        home.version = 2;
    }

    /// Quits the other device's game too.
    [[nodiscard]] std::unique_ptr<StoredHistory> from_away(const Path& save) const {
        quit();
        Turn{life, dice, away, home, index, earnings}.quit();
        return away.has(save) ? open_history(save, away.storage) : nullptr;
    }
};

void note_a_kill(Turn& turn) {
    turn.play();
    turn.perform(shared_game::note(turn.home.version, turn.life.step, turn.dice.one_in(3)));
}

void see_something(Turn& turn) { turn.perform({.verb = Verb::flag, .id = "seen_" + std::to_string(turn.life.step)}); }

void set_a_record(Turn& turn) { turn.perform({.verb = Verb::note, .id = "best", .amount = turn.dice.below(96)}); }

void redeem(Turn& turn) {
    turn.play();
    turn.perform(shared_game::purchase(turn.home.version, static_cast<int>(turn.dice.below(shared_game::receipts))));
}

void go_back(Turn& turn) {
    const auto seq = static_cast<Seq>(turn.dice.between(1, static_cast<std::int64_t>(turn.play().state().seq())));
    turn.perform(turn.dice.one_in(4) ? Action{.verb = Verb::reset, .id = "again"}
                                     : Action{.verb = Verb::rewind, .seq = seq});
}

void flush_slot(Turn& turn) {
    or_throw(turn.play().flush());
    turn.tell("is flushed");
    turn.acknowledge(turn.slot);
}

void close_slot(Turn& turn) {
    turn.tell("is closed");
    turn.close(turn.slot);
}

void open_or_close_profile(Turn& turn) {
    Home& home = turn.home;
    if (home.open_profile) return turn.tell("closes the profile"), home.open_profile.reset();
    auto opened =
        open_for_game({home.profile, shared_game::rules(home.version), {.is_profile = true}, {}, home.storage});
    turn.tell("opens the profile");
    const Facts found = turn.look(home.open_profile.emplace(or_throw(std::move(opened))));
    turn.expect_all(home.in_profile, found, "a profile keeps what it was given");
}

void kill_game(Turn& turn) {
    Home& home = turn.home;
    // The profile's writer thread may have run, and the slot's not.
    if (home.open_profile && turn.dice.one_in(2)) or_throw(home.open_profile->flush());
    const auto writes = static_cast<std::uint64_t>(turn.dice.one_in(2) ? 0 : turn.dice.below(30));
    turn.tell("is killed " + std::to_string(writes) + " writes into quitting");
    home.disk.fail_after(writes);
    for (SlotOnDevice& slot : home.slots) slot.open.reset();
    home.open_profile.reset();
    home.disk.stop_failing();
    if (turn.dice.one_in(2)) home.disk.cut_power();
}

void delete_slot(Turn& turn) {
    turn.close(turn.slot);
    if (!turn.home.has(turn.slot.path)) return;
    turn.tell("is deleted");
    HeldSave(turn.slot.path, turn.home.storage).remove_forever();
    turn.slot.ledger = {};
}

void copy_slot(Turn& turn) {
    SlotOnDevice& source = turn.home.slots[(turn.index + 1) % turn.home.slots.size()];
    if (source.open) {
        or_throw(source.open->flush());
        turn.acknowledge(source);
    }
    if (!turn.home.has(source.path)) return;
    delete_slot(turn);
    turn.tell("is copied from " + utf8_of(source.path.filename()));
    const Storage& storage = turn.home.storage;
    backend_at(turn.slot.path, storage)->create(commits_of(*open_history(source.path, storage), storage));
    turn.slot.ledger = source.ledger;
}

void lose_profile(Turn& turn) {
    Home& home = turn.home;
    turn.quit();
    const bool is_spoilt = turn.dice.one_in(2);
    turn.tell(is_spoilt ? "has all of the profile overwritten" : "has the profile deleted");
    for (const Path& file : files_in(home.disk, home.folder)) {
        if (!utf8_of(file.filename()).starts_with(usual_profile_name)) continue;
        is_spoilt ? put_file(home.disk, file, std::string(300, 'x')) : home.disk.remove(file);
    }
    if (home.disk.type_of(home.folder) == EntryType::folder) sync_all(home.disk, home.folder);
    home.in_profile.clear();
    for (const SlotOnDevice& slot : home.slots) {
        // A slot from a newer version has yet to bring the update.
        if (home.has(slot.path) && open_history(slot.path, home.storage)->head().headline.game_version == "2")
            home.version = 2;
        std::ranges::copy_if(slot.ledger.has, std::inserter(home.in_profile, home.in_profile.end()),
                             shared_game::is_shared);
    }
    // What a fork left dormant reaches the profile only when that slot gets the update.
    std::erase_if(home.in_profile, [&](const auto& fact) { return !shared_game::is_of_version(fact, home.version); });
    turn.play();
}

void import_slot(Turn& turn) {
    const auto file = turn.from_away(turn.slot.path);
    if (!file) return;
    Home& home = turn.home;
    Ledger& ledger = turn.slot.ledger;
    const Ledger& theirs = turn.away.slots[turn.index].ledger;
    const Keep keep = turn.dice.pick<Keep>({Keep::save, Keep::file, Keep::restore});
    const auto import = [&] { return import_history(*file, *backend_at(turn.slot.path, home.storage), keep); };
    if (turn.dice.one_in(4)) {
        turn.tell("loses power during an import");
        home.disk.fail_after(static_cast<std::uint64_t>(turn.dice.below(40)));
        (void)guarded(import);
        home.disk.stop_failing();
        home.disk.cut_power();
        ledger.has = ledger.played;
        add_to_facts(ledger.earned, theirs.earned);
        for (const std::string& reward : theirs.earned) ++turn.earnings[reward];
        turn.note_rewards_on_disk();
        return;
    }
    const ImportOutcome outcome = import().outcome;
    turn.tell("imports its other self: " + std::string(name_of(outcome)));
    if (outcome == ImportOutcome::caught_up) ledger.has = ledger.played;
    const bool keeps_own_end = outcome == ImportOutcome::unchanged || outcome == ImportOutcome::mended;
    ledger.add(keeps_own_end ? Ledger{theirs.played, theirs.played, theirs.earned} : theirs);
    turn.note_rewards_on_disk();
}

void import_profile(Turn& turn) {
    Home& home = turn.home;
    const auto file = turn.from_away(home.profile);
    if (!file) return;
    const ImportReport report = import_history(*file, *backend_at(home.profile, turn.home.storage), Keep::undecided);
    turn.tell("imports the other profile: " + std::string(name_of(report.outcome)));
    add_to_facts(home.in_profile, turn.away.in_profile);
}

/// A sync client brings the other device's file beside this one's.
void get_conflicted_copy(Turn& turn) {
    Home& home = turn.home;
    const bool is_of_profile = turn.dice.one_in(2);
    const Path& save = is_of_profile ? home.profile : turn.slot.path;
    const auto file = turn.from_away(save);
    if (!file || !home.has(save)) return;
    const Path copy = Path(save) += " (conflicted copy 2027-01-" + std::to_string(100 + turn.life.step) + ")";
    turn.tell("is sent " + utf8_of(copy.filename()));
    export_history(*file, copy, home.disk, save);
    if (is_of_profile) {
        add_to_facts(home.in_profile, turn.away.in_profile);
    } else {
        const Ledger& theirs = turn.away.slots[turn.index].ledger;
        turn.slot.ledger.has = turn.slot.ledger.played;
        turn.slot.ledger.add({theirs.played, theirs.played, theirs.earned});
    }
    turn.play();
}

void trim_to_present(Turn& turn) {
    Home& home = turn.home;
    const Path& save = turn.dice.one_in(3) ? home.profile : turn.slot.path;
    turn.play();
    turn.quit();
    turn.tell("trims " + utf8_of(save.filename()));
    (void)trim_save(*backend_at(save, home.storage), 0);
}

void install_update(Turn& turn) {
    if (turn.home.version == 1 && turn.life.step > steps_in_life / 4) turn.update();
}

const std::vector<Chance<void(Turn&)>> household_kinds{
    {24, note_a_kill},    {5, see_something},  {2, set_a_record},        {6, redeem},
    {4, go_back},         {4, flush_slot},     {6, close_slot},          {3, open_or_close_profile},
    {5, kill_game},       {2, delete_slot},    {3, copy_slot},           {1, lose_profile},
    {7, import_slot},     {3, import_profile}, {4, get_conflicted_copy}, {2, install_update},
    {3, trim_to_present},
};

}  // namespace

std::vector<Breach> live_with_slots(std::uint64_t seed, const Parts& left_out) {
    Life life;
    std::vector<void (*)(Turn&)> kinds;
    for (const auto& kind : household_kinds) kinds.insert(kinds.end(), kind.weight, kind.happen);
    try {
        const Store second = seed % 16 == 0 && WAYMARK_WITH_ROCKSDB ? Store::folder : Store::file;
        std::array homes{Home("A", seed, Store::file), Home("B", ~seed, second)};
        std::map<std::string, int> earnings;
        const auto turn_for = [&](Dice dice, std::size_t home, std::size_t slot) {
            return Turn{life, dice, homes.at(home), homes.at(1 - home), slot, earnings};
        };
        for (life.step = 0; life.step < steps_in_life; ++life.step) {
            Dice dice(~(seed * parts_of_life + life.step));
            life.clock += dice.pick<GameTime>({1, 400, 6000});
            if (left_out[changes_in_life + life.step]) continue;
            const auto kind = dice.pick(kinds);
            const auto slot = dice.pick<std::size_t>({0, 0, 0, 1, 1, 2});
            Turn turn = turn_for(dice, life.step / 8 % 2, slot);
            kind(turn);
        }
        for (std::size_t place = 0; place < 6; ++place) turn_for(Dice(seed), place / 3, place % 3).play();
    } catch (const std::exception& thrown) {
        life.breach("nothing fails without a cause", thrown.what());
    }
    return life.breaches();
}

}  // namespace waymark::test::simulation

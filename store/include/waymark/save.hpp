#pragma once

#include <boost/signals2/connection.hpp>
#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>
#include <waymark/action.hpp>
#include <waymark/changes.hpp>
#include <waymark/game_state.hpp>
#include <waymark/health.hpp>
#include <waymark/migration.hpp>
#include <waymark/old_save.hpp>
#include <waymark/rules.hpp>
#include <waymark/safekeeping.hpp>

namespace waymark {

struct OpenOptions {
    /// Whether to start a new game where there is no save. A damaged save is never replaced.
    bool create = true;
    /// Accept rules of a lower version than the save has.
    bool allow_downgrade = false;
    /// After a migration that changes the game, search for a way to win, and warn if there is none. It takes about as
    /// long as a first hint. Otherwise opening never searches.
    bool check_winnable = false;
    /// Run in this order, after the rules are adopted.
    std::vector<Migrator> migrators{};
    /// Where there is no save yet and this text is given or this file exists, the new save starts from it.
    std::optional<OldSave> old_save{};
    /// Open a damaged save even if play is lost by mending it. See `Save::repair_report`.
    bool repair = false;
    /// How a new save is kept.
    Store store = Store::standard;
    /// How long `accrue`, `drain`, `track` and `tick` alone may wait for a sync: what a power cut can cost of them.
    std::chrono::milliseconds income_sync_interval = std::chrono::seconds(10);
    /// The player's profile, which is made if the rules share anything. The save takes its shared things now, and
    /// gives it its own as they change. Trouble with it is only a warning. `Slots::open` fills this in.
    std::filesystem::path profile{};
    /// This save is the profile, opened for its values or to show what the player has. It is mended whatever that
    /// costs, and rebuilt from the slots beside it. It and the slots that use it then belong to one thread.
    bool is_profile = false;
    /// In bytes. Whenever an export of the save would be larger, the writer removes its oldest history for good, as
    /// `trim` does. By default all is kept.
    std::optional<std::uint64_t> history_limit{};
};

namespace detail {

class Game;
class Session;
struct State;

std::optional<bool> can_win(const State& state);
Status import_into(Game& game, const OldSave& old_save, MigrationReport& report);

/// The planner and the importer, if some options need them. The choice is inline, so that an optimised game whose
/// options need neither links neither.
struct OptionalParts {
    decltype(&can_win) planner = nullptr;
    decltype(&import_into) importer = nullptr;
};

inline OptionalParts parts_for(const OpenOptions& options) {
    return {options.check_winnable ? can_win : nullptr, options.old_save ? import_into : nullptr};
}

Result<MigrationReport> preview_migration(const std::filesystem::path& save, const Rules& rules,
                                          const OpenOptions& options, OptionalParts parts);

}  // namespace detail

/// What opening a save or an exported file with these rules would do to it. It writes nothing and takes no lock.
/// The migrators in `options` do run.
[[nodiscard]] inline Result<MigrationReport> preview_migration(const std::filesystem::path& save, const Rules& rules,
                                                               const OpenOptions& options = {}) {
    return detail::preview_migration(save, rules, options, detail::parts_for(options));
}

/// As the `import_save` without rules, but a file that these could not open is refused: that of a newer game, for one.
[[nodiscard]] Result<ImportReport> import_save(const std::filesystem::path& file, const std::filesystem::path& save,
                                               const Rules& rules, Keep keep = Keep::undecided,
                                               Store store = Store::standard);
/// The same for the bytes of an export, or a save code.
[[nodiscard]] Result<ImportReport> import_bytes(std::string_view bytes, const std::filesystem::path& save,
                                                const Rules& rules, Keep keep = Keep::undecided,
                                                Store store = Store::standard);

/// An id that one save has looked up, for calls that then need not. See `Save::handle`.
enum class Handle : std::uint32_t { none };

/// One call of a prepared frame: `accrue`, `drain`, `track` or `balance`, and what it is about.
struct FrameCall {
    Verb verb = Verb::accrue;
    Handle subject = Handle::none;
};
using PreparedFrame = std::vector<FrameCall>;

/// An open save. It belongs to one thread. Actions only touch memory: a writer thread writes them within a
/// quarter of a second. Each action is atomic, and one that is refused changes nothing.
class Save {
public:
    using Connection = boost::signals2::connection;

    /// Opens or creates the save at `folder`, which is a file for a one-file save, and migrates it if the rules have
    /// changed. If the rules are unusable, a save that exists opens on its own copy of them and completes no goals
    /// until it meets good ones.
    [[nodiscard]] static Result<Save> open(const std::filesystem::path& folder, const Rules& rules);
    [[nodiscard]] static Result<Save> open(const std::filesystem::path& folder, const Rules& rules,
                                           const OpenOptions& options) {
        return open(folder, rules, options, detail::parts_for(options));
    }
    /// Opens a save that exists, on its own copy of the rules.
    [[nodiscard]] static Result<Save> open(const std::filesystem::path& folder);

    /// A save that was moved from may only be assigned to or destroyed.
    Save(Save&& other) noexcept = default;
    Save& operator=(Save&& other) noexcept;
    /// Closes, and fires no more signals. Call `close` first to learn whether that worked. A save that is still open
    /// when the program exits is closed then.
    ~Save();

    /// Always current. Copy it to keep a moment.
    [[nodiscard]] const GameState& state() const;
    /// What opening did.
    [[nodiscard]] const MigrationReport& migration() const;
    /// What opening mended, took from other files, kept or could not bring back. That is a warning, too.
    [[nodiscard]] const RepairReport& repair_report() const;

    /// The game's clock, which stamps the actions that follow. It starts at the last event and never runs backwards.
    [[nodiscard]] GameTime time() const;
    /// While a rate is set, this earns what the rates bring and completes each goal at its moment, however long the
    /// step. Refused as `too_large` from 2^53 ms on.
    Status set_time(GameTime now);
    /// How far to move the clock for the time that the game was closed, given the wall clock in ms: from 0 to
    /// `longest`. Call it on opening. No stretch of time is given twice, whatever the player does to their clock, as
    /// long as that is not set back by more than `longest`; and a crash before the clock has moved loses none.
    [[nodiscard]] Result<GameTime> time_away(std::int64_t wall_clock, GameTime longest);

    /// `why` is free text for the debugger.
    Status earn(std::string_view currency, Amount amount, std::string_view why = {});
    /// Like `earn`, for income every frame: calls merge into one event per currency and second or minute.
    Status accrue(std::string_view currency, Amount amount, std::string_view why = {});
    Status spend(std::string_view currency, Amount amount, std::string_view why = {});
    /// Like `spend`, and merged like `accrue`.
    Status drain(std::string_view currency, Amount amount, std::string_view why = {});
    /// From now on the balance changes by so much a second, up to its `max` or down to 0. The rate 0 stops it.
    /// Giving the rate that is set records nothing.
    Status set_rate(std::string_view currency, Amount per_second, std::string_view why = {});
    /// The same for a stat that is a sum.
    Status set_stat_rate(std::string_view stat, Amount per_second, std::string_view why = {});
    /// For a game that works out its own numbers: a rise is earned, and a fall spent. It is merged like `accrue`.
    Status set_balance(std::string_view currency, Amount amount, std::string_view why = {});
    /// Gives back what was spent. It does not count as earned.
    Status refund(std::string_view currency, Amount amount, std::string_view why = {});
    /// Combines an amount into a stat. `track` does so every frame, merged like `accrue`.
    Status note(std::string_view stat, Amount amount = 1, std::string_view why = {});
    Status track(std::string_view stat, Amount amount = 1, std::string_view why = {});
    /// Records the clock, so that goals on time are checked. It is merged too.
    Status tick();
    /// `cost` is the price of all `count` together.
    Status buy(std::string_view generator, std::vector<Price> cost = {}, std::int64_t count = 1);
    Status sell(std::string_view generator, std::vector<Price> refund = {}, std::int64_t count = 1);
    Status set_flag(std::string_view flag, bool on = true);
    Status learn(std::string_view knowledge);
    Status reset(std::string_view reset);
    /// The game's own data. Setting the JSON `null` removes it.
    Status set_number(std::string_view key, Amount number);
    Status set_text(std::string_view key, std::string_view text);
    Status set_json(std::string_view key, std::string_view json);
    /// Replaces the part at a JSON Pointer. "/-" appends to a list.
    Status set_part(std::string_view key, std::string_view path, std::string_view json);
    /// A value that the game has turned into bytes itself, which `GameState::packed` gives back. Nothing is parsed.
    /// Only what has changed in a large value is recorded, and nothing at all for the same bytes.
    Status store(std::string_view key, std::string bytes, Encoding encoding = Encoding::bytes);
    /// All of the actions or none. Goals are checked once, at the end.
    Status group(std::vector<Action> actions, std::string_view why = {});
    /// The same, once in this save for each receipt: a second time it is refused as `already_exists`. The actions may
    /// only change things that survive rewinds. `flush` before telling the shop that it is delivered.
    Status redeem(std::string_view receipt, std::vector<Action> actions, std::string_view why = {});
    /// Takes the shared things of another save or export of this game, as from a profile.
    Status take_shared(const std::filesystem::path& save);
    /// Names this moment, in place of an earlier one of that name.
    Status checkpoint(std::string_view name);
    /// Makes the state that of a checkpoint or an event, and erases nothing. Unlike other actions, it reads the save.
    Status rewind(std::string_view checkpoint);
    Status rewind_to(Seq seq);
    /// Any action, those of the world included.
    Status perform(const Action& action);
    /// An action that needs only an id and a number, which is its amount or its count: `perform(Verb::give, "key")`.
    Status perform(Verb verb, std::string_view id, Amount number = 1, std::string_view why = {});

    /// Lasts as long as this save, through resets and rewinds. An id that the rules lack is `unknown_id`.
    [[nodiscard]] Result<Handle> handle(Kind kind, std::string_view id);
    Status perform(Verb verb, Handle subject, Amount number = 1, std::string_view why = {});
    /// Names the calls of every frame once: `prepare_frame({{Verb::accrue, "gold"}, {Verb::track, "speed"}})`.
    [[nodiscard]] Result<PreparedFrame> prepare_frame(const std::vector<std::pair<Verb, std::string>>& calls);
    /// Moves the clock on by `elapsed`, and makes the calls with a number each. They merge, and goals are checked once,
    /// at the end. A drain stops at 0.
    Status perform_frame(std::span<const FrameCall> frame, std::span<const Amount> numbers, GameTime elapsed = 0,
                         std::string_view why = {});
    /// One number of a thing, as a condition sees it, where true is 1. Nothing for a stat or a value that has none, or
    /// if the measure is not of that kind of thing.
    [[nodiscard]] std::optional<Amount> read(Measure measure, Handle subject) const;

    /// Signals fire on this thread, once per change, after the action is whole. A listener may call back into the save:
    /// its action runs at once, and the signals for it queue behind the current ones. What a listener throws becomes a
    /// warning, and the other listeners still run.
    Connection on_currency(std::function<void(const CurrencyChange&)> listener, Hear hear = Hear::since_opening);
    Connection on_generator(std::function<void(const GeneratorChange&)> listener, Hear hear = Hear::since_opening);
    Connection on_stat(std::function<void(const StatChange&)> listener, Hear hear = Hear::since_opening);
    Connection on_flag(std::function<void(const Toggle&)> listener, Hear hear = Hear::since_opening);
    Connection on_knowledge(std::function<void(const Toggle&)> listener, Hear hear = Hear::since_opening);
    Connection on_goal(std::function<void(const Toggle&)> listener, Hear hear = Hear::since_opening);
    Connection on_chapter(std::function<void(const Toggle&)> listener, Hear hear = Hear::since_opening);
    Connection on_value(std::function<void(const ValueChange&)> listener, Hear hear = Hear::since_opening);
    Connection on_place(std::function<void(const PlaceChange&)> listener, Hear hear = Hear::since_opening);
    Connection on_item(std::function<void(const ItemChange&)> listener, Hear hear = Hear::since_opening);
    /// While anyone listens to this, each action looks at every open goal.
    Connection on_progress(std::function<void(const ProgressChange&)> listener);
    Connection on_warning(std::function<void(const Warning&)> listener, Hear hear = Hear::since_opening);
    /// Fires when writing starts to fail and when it works again, from the next action, `set_time` or `flush`.
    Connection on_health(std::function<void(const Health&)> listener);

    [[nodiscard]] Health health() const;
    /// Waits until everything so far is on disk.
    Status flush();
    /// Exports everything so far, also what the save's own disk has refused.
    Result<SaveSummary> export_to(const std::filesystem::path& file,
                                  Overwrite overwrite = Overwrite::unless_play_is_lost);
    Result<SaveSummary> export_to(const std::filesystem::path& file, const ExportOptions& options);
    /// The same in memory: the bytes of an export, and a save code for a player to copy.
    [[nodiscard]] Result<std::string> export_bytes(std::optional<std::uint64_t> limit = {});
    [[nodiscard]] Result<std::string> export_code();
    /// As `waymark::trim`. It flushes, and rewrites the save before it returns.
    Result<TrimReport> trim(std::uint64_t limit);
    /// As `import_save`, while the save stays open and keeps its lock, its handles and its listeners. They hear of all
    /// that differs, and `migration` is then of the file. A file that this game could not open is refused.
    Result<ImportReport> import_from(const std::filesystem::path& file, Keep keep = Keep::undecided);
    /// The same for the bytes of an export, or a save code as a player has pasted it.
    Result<ImportReport> import_bytes(std::string_view bytes, Keep keep = Keep::undecided);
    /// Makes it a new game in the same way. Importing the report's `loser` with `Keep::restore` undoes either.
    Result<ImportReport> start_over();
    /// Flushes and releases the save. If the disk refuses, the save stays open and closing can be tried again.
    /// A save that is `displaced` fails so, and is closed if it has a rescue file.
    /// Once closed, the state can still be read, and actions fail with `closed`.
    Status close();

private:
    friend struct detail::Handles;
    static Result<Save> open(const std::filesystem::path& folder, const Rules& rules, const OpenOptions& options,
                             detail::OptionalParts parts);
    explicit Save(std::shared_ptr<detail::Session> session) : session_(std::move(session)) {}

    std::shared_ptr<detail::Session> session_;
};

}  // namespace waymark

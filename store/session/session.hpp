#pragma once

#include <memory>
#include <waymark/save.hpp>

#include "migrate/migrate.hpp"
#include "migrate/rewind.hpp"
#include "store/session/handle_table.hpp"
#include "store/session/journal.hpp"
#include "store/session/profile_link.hpp"
#include "store/session/signals.hpp"

namespace waymark::detail {

struct Opener;

/// What is behind a `Save`: a game, the journal that it is written to, and its signals.
class Session : public std::enable_shared_from_this<Session> {
public:
    Session(std::unique_ptr<Journal> journal, Game game, SignalledState before_opening, MigrationReport report,
            RepairReport repaired, std::vector<Migrator> migrators);

    [[nodiscard]] const GameState& state() const { return view_; }
    [[nodiscard]] const MigrationReport& migration() const { return report_; }
    [[nodiscard]] const RepairReport& repair_report() const { return repaired_; }
    [[nodiscard]] const EventBatch& open_run() const { return game_.open_run(); }
    [[nodiscard]] Changes& changes() { return changes_; }
    [[nodiscard]] Signals& signals() { return signals_; }
    /// As `Changes::listen`. A listener to health hears of a failure exactly once.
    [[nodiscard]] std::vector<Change> listen(Topic topic, Hear hear);
    [[nodiscard]] GameTime time() const { return std::max(clock_, game_.state().time); }
    Status set_time(GameTime now);
    Result<GameTime> time_away(std::int64_t wall_clock, GameTime longest);

    [[nodiscard]] Result<Handle> handle(Kind kind, std::string_view id) {
        return handles_.handle(game_.state(), kind, id);
    }
    [[nodiscard]] std::optional<Amount> read(Measure measure, Handle handle);
    Status perform(Verb verb, Handle handle, const Amount& number, const std::string_view& why);
    Status perform(Verb verb, std::string_view id, const Amount& number, const std::string_view& why);
    Status perform(const Action& action);
    Status perform_frame(std::span<const FrameCall> calls, std::span<const Amount> numbers, GameTime elapsed,
                         std::string_view why);

    /// Makes one action of whatever `join` emits.
    Status receive(const std::function<void(Game&)>& join);
    /// Gives the profile what it lacks, now and from now on.
    void link(std::shared_ptr<ProfileLink> link);
    void keep_alive(std::shared_ptr<Profile> profile) { as_profile_ = std::move(profile); }

    /// Gives `work` all that has been recorded, written or not.
    Status with_past(const std::function<Status(const Past&)>& work);

    [[nodiscard]] Health health() const;
    Status flush();
    /// Null once closed.
    [[nodiscard]] Journal* journal() { return journal_.get(); }
    Result<SaveSummary> export_to(const Path& file, const ExportOptions& options);
    Result<std::string> export_bytes(const ExportOptions& options);
    Result<TrimReport> trim(std::uint64_t limit);
    Status close();

    // For store/session/replacing.hpp.
    void remember(std::shared_ptr<const Opener> opener) { opener_ = std::move(opener); }
    [[nodiscard]] const std::shared_ptr<const Opener>& opener() const { return opener_; }
    [[nodiscard]] Status check_replaceable() const;
    /// Goes on, once closed, as the same save opened again. Its handles and listeners stay.
    void take_over(Session& reopened, bool is_replaced);

    /// For a `Save` that is being destroyed, perhaps by one of its listeners.
    void abandon() noexcept;

private:
    template <class Deed>
    Status act(const Deed& deed);
    template <class Deed>
    Status record(const Deed& deed);
    Status rewind_to(std::string_view checkpoint, std::string_view why);
    Status perform(Verb verb, const ResolvedId& subject, const Amount& number, const std::string_view& why);
    void undo_half_action();
    void give_to_profile();
    /// Call once the journal is closed.
    void unlink(bool is_on_disk);
    /// Gives `work` a committer that has all so far, synced unless the disk has refused.
    template <class Work>
    auto with_log(const Work& work) -> Result<std::invoke_result_t<Work, Committer&>>;
    /// Collects a change of health, and fires the signals that wait. A listener may destroy the `Save`, so this
    /// must be the last thing that its caller does with the session.
    void announce() {
        if (health_changed() || changes_.waiting() > 0) deliver();
    }
    void deliver();
    [[nodiscard]] bool health_changed() const { return journal_ && journal_->failing() != announced_failing_; }

    std::unique_ptr<Journal> journal_;  ///< Null once closed.
    Game game_;
    GameState view_;
    MigrationReport report_;
    RepairReport repaired_;
    HandleTable handles_;
    /// Of the last frame, for its memory.
    std::vector<ResolvedCall> frame_;
    Changes changes_;
    Signals signals_{changes_};
    /// For a rewind to before them.
    std::vector<Migrator> migrators_;
    /// Null in a tool.
    std::shared_ptr<const Opener> opener_;
    /// Null without a profile, and once closed.
    std::shared_ptr<ProfileLink> link_;
    /// Through which slots find this, if it is a profile.
    std::shared_ptr<Profile> as_profile_;
    RewindCursor cursor_;
    GameTime clock_ = 0;
    bool reads_past_ = false;
    bool announced_failing_ = false;
    /// Memory ran out in an action, and `game_` may hold a part of it.
    bool has_half_action_ = false;
    Health health_at_closing_;
};

}  // namespace waymark::detail

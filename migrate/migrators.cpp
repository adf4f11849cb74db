#include "migrate/migrators.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "events/limits.hpp"
#include "migrate/earlier_runs.hpp"
#include "migrate/hindsight.hpp"
#include "migrate/narrate.hpp"
#include "migrate/pending_history.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

class Context final : public MigratorContext {
public:
    /// `shown` is the state of `game`, or a rerun's view of it.
    Context(Game& game, const State& shown, const EventSource& history, bool is_new_save,
            const std::string& previous_version)
        : now_(game.state()),
          state_(as_game_state(shown)),
          history_(history, game),
          is_new_save_(is_new_save),
          previous_version_(previous_version) {}

    [[nodiscard]] const GameState& state() const override { return state_; }
    [[nodiscard]] bool is_new_save() const override { return is_new_save_; }
    [[nodiscard]] const std::string& previous_version() const override { return previous_version_; }

    [[nodiscard]] std::vector<Gap> gaps() const override {
        std::vector<Gap> gaps;
        if (history_.missing() == 0) return gaps;
        for (const Skipped& skipped : timeline().gaps()) gaps.push_back({skipped.first, skipped.last});
        return gaps;
    }

    void for_each_event(const std::function<void(const PastEvent&)>& visit) const override {
        const Timeline& line = timeline();
        if (!reading_) return;
        State past;
        const auto listen = [&](const PastEvent& event, const Event& stored) {
            const Fate fate = line.fate(event.seq, stored);
            if (fate == Fate::survived || fate == Fate::kept) visit(event);
            return true;
        };
        reading_ = narrate(past, history_, listen, {.later_names = &now_.names});
    }

    [[nodiscard]] const Status& reading() const { return reading_; }

private:
    const Timeline& timeline() const {
        if (timeline_) return *timeline_;
        const auto read = Hindsight::timeline_for(now_, history_);
        if (!read) reading_ = read.error();
        return timeline_.emplace(read ? *read : Timeline());
    }

    const State& now_;
    GameState state_;
    PendingHistory history_;
    bool is_new_save_;
    const std::string& previous_version_;
    mutable std::optional<Timeline> timeline_;
    mutable Status reading_;
};

Result<std::vector<Action>> ask(const Migrator& migrator, const Context& context) {
    try {
        return migrator.run(context);
    } catch (const std::exception& thrown) {
        return Error{ErrorCode::migrator_failed, std::string("it threw: ") + thrown.what()};
    } catch (...) {
        return Error{ErrorCode::migrator_failed, "it threw"};
    }
}

void pass_caps(Action& action) {
    if (action.verb == Verb::earn || action.verb == Verb::accrue) action.force = true;
    for (Action& member : action.actions) pass_caps(member);
}

/// Leaves out the notes that another copy of the save has made for this migrator, and the profile has brought.
void count_once(const State& state, WriterId writer, std::vector<Action>& actions) {
    for (Action& action : actions) {
        count_once(state, writer, action.actions);
        if (notes_shared_sum(state, action) && action.receipt.empty() &&
            state.sharing.has_contribution(state.names[Kind::stat].find(action.id), writer))
            action.amount = 0;
    }
}

Status check_names(std::span<const Migrator> migrators) {
    std::set<std::string_view> names;
    for (const Migrator& migrator : migrators) {
        const bool named = !migrator.name.empty() && migrator.name.size() <= limits::id_bytes;
        if (named && migrator.run && names.insert(migrator.name).second) continue;
        return Error{ErrorCode::invalid_input,
                     "the migrator " + in_quotes(migrator.name) + " needs a function, and a name that no other has"};
    }
    return {};
}

}  // namespace

Status run_migrators(Game& game, const EventSource& history, std::span<const Migrator> migrators, bool is_new_save,
                     MigrationReport& report, std::string_view lineage) {
    if (Status named = check_names(migrators); !named) return named;
    const auto is_due = [&](const Migrator& migrator) { return !game.state().migrators.contains(migrator.name); };
    if (std::ranges::none_of(migrators, is_due)) return {};
    game.cut_run();
    auto earlier = game.state().has_rewinds ? earlier_runs(game.state(), PendingHistory(history, game))
                                            : std::map<std::string, EarlierRuns>();
    if (!earlier) return earlier.error();
    for (const Migrator& migrator : migrators) {
        if (!is_due(migrator)) continue;
        const auto failure = [&](const std::string& cause) {
            return Error{ErrorCode::migrator_failed,
                         "the migrator " + in_quotes(migrator.name) + " failed, so the save is unchanged: " + cause};
        };
        std::optional<Rerun> rerun;
        if (const EarlierRuns& runs = (*earlier)[migrator.name]; !runs.done.empty()) rerun.emplace(game, runs);
        const Context context(game, rerun ? rerun->view() : game.state(), history, is_new_save, report.version_before);
        auto actions = ask(migrator, context);
        if (!context.reading()) return context.reading();
        if (!actions) return failure(actions.error().message);
        if (!lineage.empty()) {
            game.set_writer(writer_named(std::string(lineage) + migrator.name));
            count_once(game.state(), game.writer(), *actions);
        }
        for (Action& action : *actions) {
            if (game.state().sharing.has_redeemed(action.receipt)) continue;
            if (action.why.empty()) action.why = migrator.name;
            pass_caps(action);
            if (const Status done = rerun ? rerun->perform(action) : game.perform(action); !done)
                return failure(done.error().message);
        }
        game.emit({.type = EventType::migrator_ran, .name = game.text(migrator.name)});
        game.end_action();
        report.migrators_run.push_back(migrator.name);
    }
    return {};
}

}  // namespace waymark::detail

#include "migrate/migrators.hpp"

#include <set>

#include "events/limits.hpp"
#include "migrate/hindsight.hpp"
#include "migrate/narrate.hpp"
#include "migrate/pending_history.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

class Context final : public MigratorContext {
public:
    Context(Game& game, const EventSource& history, bool is_new_save, const std::string& previous_version)
        : state_(as_game_state(game.state())),
          history_(history, game),
          is_new_save_(is_new_save),
          previous_version_(previous_version) {}

    [[nodiscard]] const GameState& state() const override { return state_; }
    [[nodiscard]] bool is_new_save() const override { return is_new_save_; }
    [[nodiscard]] const std::string& previous_version() const override { return previous_version_; }

    void for_each_event(const std::function<void(const PastEvent&)>& visit) const override {
        const State& now = inside(state_);
        const auto timeline = Hindsight::timeline_for(now, history_);
        if (!timeline) return void(reading_ = timeline.error());
        State past;
        const auto listen = [&](const PastEvent& event, const Event& stored) {
            const auto kind = subject_kind(stored.type);
            if (timeline->survives(event.seq) || stored.type == EventType::rules_adopted ||
                (kind && past.survives_rewind(*kind, stored.subject))) {
                visit(event);
            }
            return true;
        };
        if (Status read = narrate(past, history_, listen, &now.names); !read) reading_ = std::move(read);
    }

    [[nodiscard]] const Status& reading() const { return reading_; }

private:
    GameState state_;
    PendingHistory history_;
    bool is_new_save_;
    const std::string& previous_version_;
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
                     MigrationReport& report) {
    if (Status named = check_names(migrators); !named) return named;
    for (const Migrator& migrator : migrators) {
        if (game.state().migrators.contains(migrator.name)) continue;
        const auto failure = [&](const std::string& cause) {
            return Error{ErrorCode::migrator_failed,
                         "the migrator " + in_quotes(migrator.name) + " failed, so the save is unchanged: " + cause};
        };
        game.cut_run();
        const Context context(game, history, is_new_save, report.version_before);
        auto actions = ask(migrator, context);
        if (!context.reading() && context.reading().error().code == ErrorCode::not_found) {
            report.warnings.push_back({"the migrator " + in_quotes(migrator.name) +
                                       " and any after it have not run, because " + context.reading().error().message});
            return {};
        }
        if (!context.reading()) return context.reading();
        if (!actions) return failure(actions.error().message);
        for (Action& action : *actions) {
            if (action.why.empty()) action.why = migrator.name;
            if (const Status done = game.perform(action); !done) return failure(done.error().message);
        }
        game.emit({.type = EventType::migrator_ran, .name = game.text(migrator.name)});
        game.end_action();
        report.migrators_run.push_back(migrator.name);
    }
    return {};
}

}  // namespace waymark::detail

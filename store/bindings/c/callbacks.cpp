#include "store/bindings/c/callbacks.hpp"

#include <array>

#include "migrate/reports.hpp"
#include "store/bindings/c/boundary.hpp"

namespace waymark::detail::c {
namespace {

/// What is behind the context that a migrator is given.
struct MigratorRun : waymark_migrator_context {
    const MigratorContext* context;
    std::vector<Action> actions{};
    bool failed = false;
    std::string cause{};
};

/// Runs the body of a function for migrators. Its failure is the migrator's too, whether or not that checks the code.
template <class Body>
waymark_code in_migrator(waymark_migrator_context* context, const Body& body) noexcept {
    auto* run = static_cast<MigratorRun*>(context);
    const waymark_code code = guarded([&] { return body(required(run, "context")); });
    if (code != WAYMARK_OK && run != nullptr && !std::exchange(run->failed, true)) {
        guarded([&] {
            run->cause = waymark_error_message();
            return Status{};
        });
    }
    return code;
}

}  // namespace

std::function<bool(const PastEvent&)> visitor_of(waymark_visitor visit, void* user) {
    if (visit == nullptr) refuse("visit", "is NULL");
    // The views end in no zero byte, so they are copied.
    return [visit, user, texts = std::array<std::string, 5>{}](const PastEvent& past) mutable {
        const waymark_event event{.seq = past.seq,
                                  .time = past.time,
                                  .type = texts[0].assign(past.type).c_str(),
                                  .id = texts[1].assign(past.id).c_str(),
                                  .related = texts[2].assign(past.related).c_str(),
                                  .json = texts[3].assign(past.json).c_str(),
                                  .why = texts[4].assign(past.why).c_str(),
                                  .amount = to_c(past.amount)};
        return visit(&event, user) != 0;
    };
}

Migrator migrator_of(const waymark_migrator& migrator) {
    if (migrator.run == nullptr) refuse("a migrator's run", "is NULL");
    const auto ask = [migrator](const MigratorContext& context) -> Result<std::vector<Action>> {
        const Node gaps = write_as(As<shape::List<Gap>>{}, context.gaps());
        MigratorRun run{
            {to_c(&context.state()), context.previous_version().c_str(), context.is_new_save() ? 1 : 0, to_c(&gaps)},
            &context};
        migrator.run(&run, migrator.user);
        if (run.failed) return Error{ErrorCode::migrator_failed, run.cause};
        return std::move(run.actions);
    };
    return {std::string(text_of(migrator.name, "a migrator's name")), ask};
}

}  // namespace waymark::detail::c

using namespace waymark;
using namespace waymark::detail::c;

waymark_code waymark_migrator_events(waymark_migrator_context* context, waymark_visitor visit, void* user) {
    return in_migrator(context, [&](const MigratorRun& run) {
        const auto visitor = visitor_of(visit, user);
        bool wanted = true;
        run.context->for_each_event([&](const PastEvent& event) { wanted = wanted && visitor(event); });
        return Status{};
    });
}

waymark_code waymark_migrator_add(waymark_migrator_context* context, const char* action) {
    return in_migrator(context, [&](MigratorRun& run) {
        std::vector<Warning> warnings;
        run.actions.push_back(unwrap(Action::parse(text_of(action, "action"), &warnings)));
        // A migrator runs only once, so a misspelt key could not be put right later.
        return warnings.empty() ? Status{} : Error{ErrorCode::invalid_input, warnings.front().to_string()};
    });
}

void waymark_migrator_fail(waymark_migrator_context* context, const char* message) {
    in_migrator(context, [&](const MigratorRun&) -> Status {
        return Error{ErrorCode::migrator_failed, std::string(text_or_empty(message))};
    });
}

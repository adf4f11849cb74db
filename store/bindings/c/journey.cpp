#include "projections/journey/check.hpp"
#include "projections/state/handles.hpp"
#include "store/bindings/c/boundary.hpp"
#include "store/bindings/c/reports.hpp"
#include "store/bindings/c/save_handle.hpp"

using namespace waymark;
using namespace waymark::detail::c;
using detail::Node;

struct waymark_guide {
    explicit waymark_guide(SearchBudget limits) : budget(std::move(limits)) {
        budget.cancel = &cancelled;
        guide = Guide(budget);
    }

    std::atomic<bool> cancelled = false;
    SearchBudget budget;
    Guide guide;
};

struct waymark_ghost {
    Ghost ghost;
};

namespace {

SearchBudget budget_of(const waymark_guide* guide) { return guide != nullptr ? guide->budget : SearchBudget{}; }

waymark_ghost* plan(const waymark_guide* guide, const auto& from, const waymark_ghost_options* asked) {
    const auto given = options_of(asked, WAYMARK_GHOST_ALL_ITEMS | WAYMARK_GHOST_SIDE_GOALS);
    GhostOptions options{.all_items = (given.flags & WAYMARK_GHOST_ALL_ITEMS) != 0,
                         .goal = std::string(text_or_empty(given.goal)),
                         .budget = budget_of(guide)};
    if ((given.flags & WAYMARK_GHOST_SIDE_GOALS) != 0) options.seed = given.seed;
    if (given.step_time < 0) refuse("step_time", "is negative");
    if (given.step_time > 0) options.pace = [time = given.step_time](const GhostMove&, std::size_t) { return time; };
    return new waymark_ghost{value_of(Ghost::plan(from, options))};
}

}  // namespace

waymark_code waymark_guide_new(uint64_t states, uint64_t bytes, waymark_guide** guide) {
    return create(guide, [&] {
        SearchBudget budget;
        if (states != 0) budget.states = states;
        if (bytes != 0) budget.bytes = std::min<std::uint64_t>(bytes, SIZE_MAX);
        return new waymark_guide(budget);
    });
}

void waymark_guide_cancel(waymark_guide* guide, int32_t cancelled) {
    if (guide != nullptr) guide->cancelled = cancelled != 0;
}

void waymark_guide_free(waymark_guide* guide) { delete guide; }

waymark_code waymark_rules_compile(waymark_guide* guide, const waymark_rules* rules, waymark_rules** compiled) {
    return create(compiled, [&] {
        return new waymark_rules{value_of(compile(required(rules, "rules").rules, budget_of(guide)))};
    });
}

waymark_code waymark_rules_check(waymark_guide* guide, const waymark_rules* rules, waymark_data** out) {
    return report(out, [&] {
        const detail::LoadedRules& loaded = detail::inside(required(rules, "rules").rules);
        if (!loaded.status) throw_error(loaded.status.error());
        return findings_to_node(detail::journey::check(loaded.rules, budget_of(guide)), loaded.warnings);
    });
}

waymark_code waymark_hint(waymark_guide* guide, const waymark_state* state, waymark_data** hint) {
    return report(hint, [&] {
        return describe(guide != nullptr ? guide->guide.hint(state_of(state)) : Guide().hint(state_of(state)));
    });
}

waymark_code waymark_last_winnable(waymark_guide* guide, const char* folder, uint64_t* seq) {
    return guarded([&] {
        required(seq, "seq") = 0;
        *seq = value_of(last_winnable(path_of(folder, "folder"), budget_of(guide))).value_or(0);
        return Status{};
    });
}

waymark_code waymark_rewind_to_winnable(waymark_guide* guide, waymark_save* save, uint64_t* seq) {
    if (seq != nullptr) *seq = 0;
    return guarded([&] {
        const Seq found = value_of(rewind_to_winnable(save_of(save), budget_of(guide)));
        if (seq != nullptr) *seq = found;
        return Status{};
    });
}

waymark_code waymark_ghost_from_state(waymark_guide* guide, const waymark_state* state,
                                      const waymark_ghost_options* options, waymark_ghost** ghost) {
    return create(ghost, [&] { return plan(guide, state_of(state), options); });
}

waymark_code waymark_ghost_from_rules(waymark_guide* guide, const waymark_rules* rules,
                                      const waymark_ghost_options* options, waymark_ghost** ghost) {
    return create(ghost, [&] { return plan(guide, required(rules, "rules").rules, options); });
}

waymark_code waymark_ghost_plan(const waymark_ghost* ghost, waymark_data** out) {
    return report(out, [&] {
        const Ghost& planned = required(ghost, "ghost").ghost;
        return Node::object(
            {{"moves", describe_each(planned.moves())}, {"warnings", describe_each(planned.warnings())}});
    });
}

waymark_code waymark_ghost_advance(waymark_ghost* ghost, int64_t passed, waymark_data** frame) {
    return report(frame, [&] { return describe(required(ghost, "ghost").ghost.advance(passed)); });
}

void waymark_ghost_free(waymark_ghost* ghost) { delete ghost; }

#include "migrate/migrate.hpp"

#include <algorithm>

#include "migrate/join.hpp"
#include "migrate/kept_definitions.hpp"
#include "migrate/migrators.hpp"
#include "migrate/past_notes.hpp"
#include "migrate/rejudging.hpp"
#include "migrate/renames.hpp"
#include "migrate/report.hpp"
#include "migrate/rule_changes.hpp"
#include "migrate/version.hpp"
#include "projections/play/adopt.hpp"
#include "projections/rules/chapters.hpp"
#include "projections/rules/refs.hpp"
#include "projections/rules/undefined_goals.hpp"
#include "projections/state/state_json.hpp"

namespace waymark::detail {
namespace {

Status check_succession(const RuleSet& saved, const RuleSet& offered, bool allow_downgrade) {
    if (saved.game_id != offered.game_id) {
        return Error{ErrorCode::other_game, "the save belongs to the game " + in_quotes(saved.game_id) +
                                                ", but the rules are for " + in_quotes(offered.game_id)};
    }
    if (compare_versions(offered.version, saved.version) < 0 && !allow_downgrade) {
        const std::string cause = offered.version.empty() ? "but the rules have no game.version; add one"
                                                          : "which is newer than the rules' " +
                                                                in_quotes(offered.version) + "; update the game";
        return Error{ErrorCode::newer_game, "the save is from version " + in_quotes(saved.version) + " of the game, " +
                                                cause + ", or allow a downgrade"};
    }
    return {};
}

bool same_ids(const std::vector<Ref>& left, const std::vector<Ref>& right) {
    return std::ranges::equal(left, right, {}, &Ref::id, &Ref::id);
}

/// Gives rules that are not compiled their chapters, searching only if the caller allows it and it can matter.
void find_chapters(RuleSet& rules, const State& save, const LoadedRules& loaded, const MigrateOptions& options,
                   std::vector<Warning>& warnings) {
    if (rules.chapters) return;
    drop_derived_goals(rules);
    std::vector<GoalRule> derived;
    if (save.rules) std::ranges::copy_if(save.rules->goals, std::back_inserter(derived), &GoalRule::is_derived);
    std::vector<Ref> evident = evident_chapters(rules);
    const auto undecided = [&](const GoalRule& goal) {
        return !goal.chapter && std::ranges::count(evident, goal.self.id, &Ref::id) == 0;
    };
    if (rules.win.id.empty()) {
        rules.chapters = std::move(evident);
    } else if (save.rules && !same_ids(*save.rules->chapters, evident) && play_alike(rules, *save.rules) &&
               (derived.empty() || !options.derive_chapters)) {
        rules.goals.insert(rules.goals.end(), derived.begin(), derived.end());
        rules.chapters = save.rules->chapters;
    } else if (options.derive_chapters) {
        options.derive_chapters(rules, warnings);
    } else {
        if (std::ranges::any_of(rules.goals, undecided) || rules.derives_chapters.value_or(!derived.empty())) {
            warnings.push_back(
                {"these rules are not compiled, so the only chapters are the goals marked so and those "
                 "that the win names; ship the output of `waymark compile`",
                 loaded.file});
        }
        rules.chapters = std::move(evident);
    }
}

/// Emits the adoption of `loaded`, unless the save has those very rules.
Status adopt_if_changed(Game& game, const LoadedRules& loaded, const MigrateOptions& options,
                        std::vector<Warning>& warnings) {
    const State& save = game.state();
    RuleSet rules = loaded.rules;
    std::vector<Naming> renames;
    if (save.rules) {
        if (std::ranges::count(loaded.skipped, "version", &SkippedEntry::section) > 0)
            rules.version = save.rules->version;
        if (Status fits = check_succession(*save.rules, rules, options.allow_downgrade); !fits) return fits;
        auto resolved = resolve_renames(save, loaded, compare_versions(rules.version, save.rules->version) < 0);
        if (!resolved) return resolved.error();
        renames = std::move(*resolved);
        keep_definitions(rules, save, loaded, renames, warnings);
    } else {
        drop_undefined_goals(rules);
    }
    find_chapters(rules, save, loaded, options, warnings);
    if (save.rules && !loaded.rules.chapters && std::ranges::any_of(rules.goals, &GoalRule::is_derived)) {
        // A derived chapter is renamed along with its thing.
        LoadedRules chaptered = loaded;
        drop_derived_goals(chaptered.rules);
        std::ranges::copy_if(rules.goals, std::back_inserter(chaptered.rules.goals), &GoalRule::is_derived);
        if (auto all = resolve_renames(save, chaptered, compare_versions(rules.version, save.rules->version) < 0))
            renames = std::move(*all);
    }
    const bool unchanged = save.rules && encode_adoption(rules, renames) == encode_adoption(*save.rules);
    if (!unchanged) adopt(game, std::move(rules), std::move(renames));
    return {};
}

void check_winnable(const State& before, const State& after, std::optional<bool> (*can_win)(const State&),
                    MigrationReport& report) {
    if (play_alike(*before.rules, *after.rules)) return;
    if (can_win(after).value_or(true)) return;
    report.stranded = can_win(before).value_or(true);
    report.warnings.push_back({report.stranded ? "the new rules leave this save unwinnable"
                                               : "this save is unwinnable, as it was under the old rules"});
}

std::vector<Ordinal> newly_shared_sums(const State& before, const State& now) {
    std::vector<Ordinal> sums;
    for (Ordinal stat = 0; stat < now.stat_infos.size(); ++stat) {
        const bool was_shared = stat < before.stat_infos.size() && before.stat_infos[stat].is_shared_sum();
        if (now.stat_infos[stat].is_shared_sum() && !was_shared) sums.push_back(stat);
    }
    return sums;
}

/// Empty unless a migrator may note a shared sum.
std::string lineage_of(const State& before, const State& now, std::span<const Migrator> migrators) {
    const auto is_due = [&](const Migrator& migrator) { return !now.migrators.contains(migrator.name); };
    if (!has_shared_sums(*now.rules) || std::ranges::none_of(migrators, is_due)) return {};
    return digest(before) + " at " + std::to_string(before.time);
}

}  // namespace

Result<MigrationReport> migrate(Game& game, const EventSource& history, const LoadedRules& rules,
                                const MigrateOptions& options) {
    if (!rules.status) return rules.status.error();
    if (!rules.renames) return rules.renames.error();
    const State before = game.state();
    const bool is_new_save = before.rules == nullptr;
    MigrationReport report{.version_before = is_new_save ? "" : before.rules->version, .warnings = rules.warnings};

    if (const Status adopted = adopt_if_changed(game, rules, options, report.warnings); !adopted)
        return adopted.error();
    if (is_new_save && options.seed) {
        if (const Status seeded = options.seed(game); !seeded) return seeded.error();
    }
    if (before.goals_suspended) game.emit({.type = EventType::goals_resumed});
    credit_past_notes(game, history, newly_shared_sums(before, game.state()));
    const Seq before_taking = game.state().seq;
    if (options.take) options.take(game, report.warnings);
    const Seq taken = game.state().seq - before_taking;

    const bool new_rules = !is_new_save && before.rules != game.state().rules;
    const bool is_mended = before.judged_without > history.missing() && !game.state().sharing.is_profile;
    std::optional<Judgement> judgement;
    if (is_mended || needs_judging(before, game.state())) {
        auto judged = rejudge(game, history, before, Judged::everything);
        if (!judged) return judged.error();
        judgement = std::move(*judged);
        if (judgement->missing > 0) {
            report.warnings.push_back(
                {"a part of this save's history is gone or was trimmed, so only the goals that the rest proves "
                 "are granted; they are judged again once the gap is mended"});
        }
    } else if (!is_new_save && !before.knows_payments) {
        recover_payments(game, history);
    }
    game.end_action();
    settle_debts(game);
    const std::string lineage = lineage_of(before, game.state(), options.migrators);
    if (const Status ran = run_migrators(game, history, options.migrators, is_new_save, report, lineage); !ran)
        return ran.error();

    report.version_after = game.state().rules->version;
    report.changed = game.state().seq != before.seq + taken;
    report.replayed = judgement.has_value();
    if (game.state().seq != before.seq) game.make_atomic(before.seq);
    report_differences(before, game.state(), judgement ? &*judgement : nullptr, report);
    if (options.can_win != nullptr && new_rules) check_winnable(before, game.state(), options.can_win, report);
    return report;
}

}  // namespace waymark::detail

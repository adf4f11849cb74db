#include <optional>

#include "events/codec/code_text.hpp"
#include "migrate/reports.hpp"
#include "store/debugger/moment.hpp"
#include "store/recovery/recovery.hpp"
#include "tools/cli/adopting.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/import_old_save.hpp"
#include "tools/cli/store_option.hpp"
#include "tools/cli/summaries.hpp"

namespace waymark::cli {
namespace {

using detail::Node;

Result<Keep> side_to_keep(const Arguments& arguments) {
    if (arguments.has("--restore") && arguments.has("--keep")) {
        return Error{ErrorCode::invalid_input, "--restore already keeps the file; give it or --keep"};
    }
    if (arguments.has("--restore")) return Keep::restore;
    if (!arguments.has("--keep")) return Keep::undecided;
    const std::string side = arguments.text("--keep");
    if (side == "file" || side == "save") return side == "file" ? Keep::file : Keep::save;
    return Error{ErrorCode::invalid_input, "--keep takes `file` or `save`, not " + detail::in_quotes(side)};
}

Node comparison_node(std::string_view outcome, const Comparison& found) {
    return Node::object({{"outcome", outcome},
                         {"relation", name_of(found.relation)},
                         {"common_seq", found.common_seq},
                         {"common_time", found.common_time},
                         {"file", report_of(found.file)},
                         {"save", found.save.seq == 0 ? Node() : report_of(found.save)}});
}

int show_fork(const Arguments& arguments, const detail::StoredHistory& file, const Error& refusal) {
    const auto found =
        detail::guarded([&] { return detail::compare_histories(file, *detail::open_history(arguments.path("SAVE"))); });
    if (found && arguments.json()) {
        print_json(comparison_node("diverged", *found));
    } else if (found) {
        print(found->common_seq == 0 ? "The two histories share no event."
                                     : "The two histories parted after event " + std::to_string(found->common_seq) +
                                           ", at " + detail::clock_text(found->common_time) + ".");
        Table sides(summary_heading("side"));
        sides.add(summary_row("file", found->file));
        sides.add(summary_row("save", found->save));
        sides.print();
    }
    return fail({refusal.code, refusal.message + ", with --keep file or --keep save. The other is set aside"});
}

std::string outcome_text(const ImportReport& report) {
    const Comparison& found = report.comparison;
    const std::string loser = " is kept in " + utf8_of(report.loser);
    switch (report.outcome) {
        case ImportOutcome::created: return "created: " + summary_line(found.file);
        case ImportOutcome::caught_up: return "caught up with the file: " + summary_line(found.file);
        case ImportOutcome::kept_save: return "keeps its own history; the file's" + loser;
        case ImportOutcome::joined: return "joined with the file, since both are profiles; what it had" + loser;
        case ImportOutcome::mended: return "mended: " + summary_line(found.save);
        case ImportOutcome::restored:
        case ImportOutcome::kept_file: return "now has the file's history; what it had" + loser;
        case ImportOutcome::unchanged: break;
    }
    return found.relation == Relation::same ? "already has this history"
                                            : "left as it is, since the file is behind it; --restore goes back to it";
}

/// What FILE holds. A save code may come from standard input, and is given the rules.
Result<std::unique_ptr<detail::StoredHistory>> history_to_import(const Arguments& arguments, Adopter* adopter) {
    return detail::guarded([&] {
        const bool is_piped = arguments.text("FILE") == "-";
        const std::string piped = is_piped && adopter != nullptr ? detail::or_throw(read_standard_input()) : "";
        if (is_piped && !detail::starts_like_code(piped)) {
            detail::throw_error(ErrorCode::invalid_input,
                                "a stream will not do for an exported file, only for a save code with --rules; for a "
                                "file called -, write ./-");
        }
        const auto read = [&](const detail::RuleSet* rules) {
            return is_piped ? detail::history_in(piped, rules)
                            : detail::open_history(arguments.path("FILE"), {}, rules);
        };
        auto history = read(nullptr);
        if (!history->subject().is_code) return history;
        if (adopter == nullptr) {
            detail::throw_error(ErrorCode::invalid_input,
                                history->subject().name() + " leaves out the game's rules; give them with --rules");
        }
        const detail::RuleSet rules = adopter->rules_with_chapters();
        return read(&rules);
    });
}

int import_export(const Arguments& arguments) {
    const std::string folder = arguments.text("SAVE");
    const auto keep = side_to_keep(arguments);
    if (!keep) return fail(keep.error());
    std::optional<Adopter> adopter;
    if (arguments.has("--rules")) {
        const Rules rules = Rules::load(arguments.path("--rules"));
        if (!rules.status()) return fail(rules.status().error());
        adopter.emplace(rules, OpenOptions{.create = false});
    }
    const auto file = history_to_import(arguments, adopter ? &*adopter : nullptr);
    if (!file) return fail(file.error());
    // Rules that the file could never be migrated to should stop the import before it changes anything.
    if (const auto preview = adopter ? adopter->preview(**file) : MigrationReport{}; !preview)
        return fail(preview.error());
    const auto report = detail::guarded([&] {
        return detail::import_history(**file, *detail::backend_at(utf8_path(folder), {chosen_store(arguments)}), *keep);
    });
    if (!report && report.error().code == ErrorCode::diverged) return show_fork(arguments, **file, report.error());
    if (!report) return fail(report.error());

    Node result = comparison_node(name_of(report->outcome), report->comparison);
    result.add("loser", report->loser.empty() ? Node() : Node(utf8_of(report->loser)));
    result.add("repair", report->repair.repaired() ? repair_node(report->repair) : Node());
    if (!arguments.json()) print(folder + ": " + outcome_text(*report));
    const bool has_own_history =
        report->outcome != ImportOutcome::restored && report->outcome != ImportOutcome::kept_file;
    if (!arguments.json() && has_own_history && report->outcome != ImportOutcome::kept_save && !report->loser.empty())
        print("Events that it does not have are kept in " + utf8_of(report->loser));
    if ((!report->repair.complete && has_own_history) || !report->repair.forks.empty() ||
        !report->repair.gathered.empty())
        warn({report->repair.to_string()});
    if (adopter) {
        const auto migration = adopter->adopt(folder);
        if (!migration) return fail(migration.error());
        warn(migration->warnings);
        result.add("migration", detail::report_of(*migration));
        if (!arguments.json()) print_migration(*migration);
    }
    if (arguments.json()) print_json(result);
    return exit_done;
}

int run_import(const Arguments& arguments) {
    if (arguments.text("FILE").empty()) return fail({ErrorCode::invalid_input, "FILE: the path is empty"});
    if (arguments.has("--map")) return import_old_save(arguments);
    if (arguments.text("FILE") == "-") return import_export(arguments);
    const auto exported = summarize(arguments.path("FILE"));
    if (!exported && exported.error().code == ErrorCode::invalid_input) {
        return fail({ErrorCode::invalid_input,
                     exported.error().message + "; for a game's old JSON save, give --rules and --map"});
    }
    return import_export(arguments);
}

const Registration import_command({
    "import",
    Topic::safekeeping,
    "Bring in an exported file, a save code, or a game's old JSON save",
    {{"FILE",
      "An exported file, a save code or another save, or with --map an old JSON save; - reads a code or JSON from "
      "standard input",
      Parameter::Form::text, true},
     {"SAVE", "The save: a folder, or one file", Parameter::Form::path, true},
     {"--rules", "Rules to migrate the save to afterwards; needed for a code, and with --map", Parameter::Form::path},
     {"--map", "For an old JSON save: where its fields are", Parameter::Form::path},
     {"--keep", "`file` or `save`: which wins if the two have forked. The other is set aside"},
     {"--restore", "Take the file's history even if it is behind. What the save had is set aside",
      Parameter::Form::flag},
     store_option()},
    {"import cloud.waymark my.save", "import cloud.waymark my.save --keep file",
     "import yesterday.waymark my.save --restore", "import code.txt my.save --rules rules.toml",
     "import old.json my.save --rules rules.toml --map map.toml"},
    run_import,
});

}  // namespace
}  // namespace waymark::cli

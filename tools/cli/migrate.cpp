#include <algorithm>
#include <atomic>
#include <set>
#include <thread>

#include "events/paths.hpp"
#include "migrate/reports.hpp"
#include "store/log/names.hpp"
#include "tools/cli/adopting.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"

namespace waymark::cli {
namespace {

using detail::Node;

std::vector<std::string> only_in(const std::vector<std::string>& these, const std::vector<std::string>& not_those) {
    const std::set<std::string_view> excluded(not_those.begin(), not_those.end());
    std::vector<std::string> ids = these;
    std::erase_if(ids, [&](const std::string& id) { return excluded.contains(id); });
    return ids;
}

std::string versions_text(const MigrationReport& report) {
    const auto shown = [](const std::string& version) { return version.empty() ? "no version" : version; };
    return shown(report.version_before) + " -> " + shown(report.version_after);
}

/// Prints each save's result in the order given, and adds them up.
class Survey {
public:
    Survey(const Arguments& arguments, const std::vector<std::string>& saves, const Rules& rules)
        : arguments_(arguments), saves_(saves) {
        for (const Warning& warning : rules.warnings()) warned_.insert(warning.to_string());
    }

    /// May be called from any thread, in any order.
    void add(std::size_t index, Result<MigrationReport> result) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace(index, std::move(result));
        progress_.wipe();
        for (; waiting_.contains(shown_); ++shown_) show(saves_[shown_], waiting_.extract(shown_).mapped());
        progress_.show("migrating", shown_ + waiting_.size(), saves_.size());
    }

    int finish() {
        progress_.wipe();
        if (saves_.size() > 1 || arguments_.has("--dry-run")) summarise();
        const bool gate_shut = arguments_.has("--fail-on-loss") && losers_ > 0;
        if (gate_shut)
            note("error: " + counted(losers_, "save") + " with a lost goal or chapter, or that can no longer be won");
        return std::max(status_, gate_shut ? exit_no : exit_done);
    }

private:
    struct Shift {
        std::uint64_t gain = 0;
        std::uint64_t lose = 0;
    };

    void show(const std::string& save, const Result<MigrationReport>& result) {
        if (!result) return show_failure(save, result.error());
        const MigrationReport& report = *result;
        for (const Warning& warning : report.warnings) {
            // One about the rules is given once; one about this save names it.
            if (warning.file.empty() && warning.id.empty()) {
                warn({warning.message, save});
            } else if (warned_.insert(warning.to_string()).second) {
                warn(warning);
            }
        }
        const std::vector<std::string> chapters_lost = only_in(report.chapters_before, report.chapters_after);
        for (const std::string& id : chapters_lost) ++chapters_[id].lose;
        for (const std::string& id : only_in(report.chapters_after, report.chapters_before)) ++chapters_[id].gain;
        changed_ += report.changed ? 1 : 0;
        losers_ += !report.goals_lost.empty() || !chapters_lost.empty() || report.stranded ? 1 : 0;

        if (arguments_.json()) {
            Node line = Node::object({{"save", save}});
            Node members = detail::report_of(report);
            for (Node& member : members.children) line.children.push_back(std::move(member));
            return print_json(line);
        }
        if (!report.changed) return print(save + ": up to date");
        const std::vector<std::string> lines = report.describe();
        const std::string heading = save + ": " + versions_text(report);
        if (saves_.size() > 1) return print(heading + "; " + joined(lines, "; "));
        print(heading);
        for (const std::string& line : lines) print("  " + line);
    }

    void show_failure(const std::string& save, const Error& error) {
        ++failed_;
        // The store's errors name the save. Those of migrating know only the rules.
        using enum ErrorCode;
        constexpr std::array of_migrating{other_game, newer_game, rename_conflict, migrator_failed};
        const bool names_save = std::ranges::count(of_migrating, error.code) == 0;
        status_ = std::max(status_, fail({error.code, names_save ? error.message : save + ": " + error.message}));
        if (arguments_.json())
            print_json(Node::object({{"save", save}, {"error", error.message}, {"code", name_of(error.code)}}));
    }

    /// With --json this goes to stderr, so that stdout stays one line a save.
    void summarise() const {
        const auto say = [&](const std::string& line) { arguments_.json() ? note(line) : print(line); };
        const bool dry = arguments_.has("--dry-run");
        if (!arguments_.json()) print();
        say(counted(saves_.size(), "save") + ": " + std::to_string(changed_) +
            (dry ? " would change, " : " migrated, ") + std::to_string(saves_.size() - changed_ - failed_) +
            " up to date, " + std::to_string(failed_) + " failed" + (dry ? ". Nothing was written." : "."));
        for (const auto& [id, shift] : chapters_) {
            say("  chapter " + id + ": " + std::to_string(shift.gain) + " gain it, " + std::to_string(shift.lose) +
                " lose it");
        }
    }

    const Arguments& arguments_;
    const std::vector<std::string>& saves_;
    std::mutex mutex_;
    ProgressLine progress_;
    std::map<std::size_t, Result<MigrationReport>> waiting_;
    std::set<std::string> warned_;
    std::map<std::string, Shift> chapters_;
    std::size_t shown_ = 0;
    std::size_t changed_ = 0;
    std::size_t failed_ = 0;
    std::size_t losers_ = 0;
    int status_ = exit_done;
};

Result<MigrationReport> migrate_one(Adopter& adopter, const std::string& folder, const Arguments& arguments) try {
    return arguments.has("--dry-run") ? adopter.preview(folder) : adopter.adopt(folder);
} catch (const std::exception& failure) {
    return Error{ErrorCode::io, failure.what()};
}

/// Indexes into `saves`, grouped by the folder they lead to. Two workers on one folder would find it in use.
std::vector<std::vector<std::size_t>> by_folder(const std::vector<std::string>& saves) {
    std::vector<std::vector<std::size_t>> groups;
    std::map<std::filesystem::path, std::size_t> group_of;
    for (std::size_t i = 0; i < saves.size(); ++i) {
        const auto [known, is_new] = group_of.try_emplace(detail::real_path(utf8_path(saves[i])) / "", groups.size());
        if (is_new) groups.emplace_back();
        groups[known->second].push_back(i);
    }
    return groups;
}

/// `saves/*` also matches what lies beside each save.
std::vector<std::string> without_companions(std::vector<std::string> paths) {
    const std::set<std::string, std::less<>> given(paths.begin(), paths.end());
    std::erase_if(paths, [&](const std::string& path) {
        const std::size_t name = path.size() - std::min(path.size(), utf8_of(utf8_path(path).filename()).size());
        const std::string owner = path.substr(0, name) + detail::save_named_by(path.substr(name));
        return owner != path && given.contains(owner);
    });
    return paths;
}

int migrate(const Arguments& arguments) {
    if (arguments.has("--profile") && arguments.has("--dry-run"))
        return fail({ErrorCode::invalid_input, "a dry run judges each save alone, so it takes no --profile"});
    const Rules rules = Rules::load(arguments.path("--rules"));
    if (!rules.status()) return fail(rules.status().error());
    warn(rules.warnings());
    Adopter adopter(rules,
                    {.create = false,
                     .allow_downgrade = arguments.has("--allow-downgrade"),
                     .profile = arguments.has("--profile") ? arguments.path("--profile") : std::filesystem::path()});
    const std::vector<std::string> saves = without_companions(arguments.list("SAVE"));
    Survey survey(arguments, saves, rules);

    const auto groups = by_folder(saves);
    std::atomic<std::size_t> next = 0;
    std::vector<std::thread> workers(std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, groups.size()));
    for (std::thread& worker : workers) {
        worker = std::thread([&] {
            for (std::size_t group = next++; group < groups.size(); group = next++) {
                for (const std::size_t i : groups[group]) survey.add(i, migrate_one(adopter, saves[i], arguments));
            }
        });
    }
    for (std::thread& worker : workers) worker.join();
    return survey.finish();
}

const Registration migrate_command({
    "migrate",
    Topic::playing,
    "Bring saves under new rules, or see what that would do",
    {{"SAVE", "Saves, of either kind", Parameter::Form::several, true},
     {"--rules", "The new rules file", Parameter::Form::path, true},
     {"--profile", "The player's profile, with which the saves share what the rules say", Parameter::Form::path},
     {"--dry-run", "Report, and write nothing", Parameter::Form::flag},
     {"--fail-on-loss", "Exit with 1 if any player loses a goal, a chapter or the chance to win",
      Parameter::Form::flag},
     {"--allow-downgrade", "Accept rules of a lower version than a save has", Parameter::Form::flag}},
    {"migrate my.save --rules rules-1.1.toml", "migrate reports/* --rules next.toml --dry-run --fail-on-loss"},
    migrate,
});

}  // namespace
}  // namespace waymark::cli

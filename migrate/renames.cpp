#include "migrate/renames.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "projections/rules/refs.hpp"
#include "projections/text/node.hpp"

namespace waymark::detail {
namespace {

/// Resolves the renames within one kind.
class Renamer {
public:
    Renamer(const State& save, Kind kind, std::vector<Entry> before, std::vector<Entry> after, std::string file)
        : names_(save.names[kind]),
          kind_(kind),
          before_(std::move(before)),
          after_(std::move(after)),
          file_(std::move(file)) {
        for (const Entry& entry : after_) defined_.insert(entry.self.id);
        for (const Entry& entry : before_) {
            for (const std::string& old_id : entry.was) resolved_.emplace(entry.self.id, old_id);
        }
    }

    Status follow_was() {
        std::vector<Step> steps;
        for (const Entry& entry : after_) {
            for (const std::string& old_id : entry.was) {
                if (!resolved_.contains({entry.self.id, old_id})) steps.push_back({&entry, old_id, entry.self.id});
            }
        }
        for (const Step& step : closest_first(std::move(steps))) {
            if (Status renamed = rename(step); !renamed) return renamed;
        }
        return {};
    }

    void undo_was() {
        std::vector<Step> steps;
        for (const Entry& entry : before_) {
            const auto earlier = std::ranges::find_if(entry.was, [&](const auto& id) { return defined_.contains(id); });
            if (earlier != entry.was.end()) steps.push_back({&entry, entry.self.id, *earlier});
        }
        // Where the earlier id is taken, the thing simply lies dormant.
        for (const Step& step : closest_first(std::move(steps))) rename(step);
    }

    void collect(std::vector<Naming>& namings) const {
        for (const auto& [ordinal, id] : new_ids_) namings.push_back({kind_, ordinal, id});
    }

private:
    struct Step {
        const Entry* entry;
        std::string from;
        std::string to;
    };

    /// A thing follows its own entry if it has one, and otherwise its narrowest family.
    [[nodiscard]] std::vector<Step> closest_first(std::vector<Step> steps) const {
        std::ranges::stable_sort(steps, std::greater(), [&](const Step& step) {
            return declares_family(kind_, *step.entry) ? step.from.size() : std::string::npos;
        });
        return steps;
    }

    Status rename(const Step& step) {
        const auto& [entry, from, to] = step;
        if (!declares_family(kind_, *entry)) return rename_one(*entry, from, to);
        std::vector<Entry> narrower;
        for (const Entry& other : after_) {
            if (other.is_family() && other.self.id.size() > from.size() && other.self.id != to)
                narrower.push_back(other);
        }
        for (const std::string& id : names_.ids()) {
            if (!in_family(id, from) || narrowest_family(narrower, id) != nullptr) continue;
            Status renamed = rename_one(*entry, id, to.substr(0, to.size() - 1) + id.substr(from.size() - 1));
            if (!renamed) return renamed;
        }
        return {};
    }

    Status rename_one(const Entry& entry, const std::string& from, const std::string& to) {
        const Ordinal ordinal = names_.find(from);
        if (ordinal == no_ordinal || new_ids_.contains(ordinal) || defined_.contains(from)) return {};
        const auto earlier_claim = claims_.find(to);
        if (names_.find(to) != no_ordinal || earlier_claim != claims_.end()) {
            const std::string& other = earlier_claim != claims_.end() ? earlier_claim->second : to;
            const std::string cause = "the \"was\" of " + std::string(name_of(kind_)) + " " + in_quotes(entry.self.id) +
                                      " would merge two things: the save has both " + in_quotes(from) + " and " +
                                      in_quotes(other) +
                                      ". Rename only one, and move the other's content with a migrator";
            return Error{ErrorCode::rename_conflict, Warning{cause, file_, entry.line}.to_string()};
        }
        new_ids_[ordinal] = to;
        claims_[to] = from;
        return {};
    }

    const NameTable& names_;
    Kind kind_;
    std::vector<Entry> before_;
    std::vector<Entry> after_;
    std::string file_;
    std::set<std::string> defined_;
    /// Pairs of id and old id that the save's rules list already: a rename happens once.
    std::set<std::pair<std::string, std::string>> resolved_;
    std::map<Ordinal, std::string> new_ids_;
    std::map<std::string, std::string> claims_;
};

}  // namespace

Result<std::vector<Naming>> resolve_renames(const State& save, const LoadedRules& loaded, bool downgrade) {
    std::vector<Naming> namings;
    Status status;
    visit_sections(
        [&](Kind kind, const auto& before, const auto& valid) {
            std::vector<Entry> after(valid.begin(), valid.end());
            for (const SkippedEntry& skipped : loaded.skipped) {
                if (skipped.section == name_of(kind) && !skipped.id.empty())
                    after.push_back({{skipped.id}, {}, skipped.was});
            }
            Renamer renamer(save, kind, {before.begin(), before.end()}, std::move(after), loaded.file);
            if (status) status = renamer.follow_was();
            if (downgrade) renamer.undo_was();
            renamer.collect(namings);
        },
        *save.rules, loaded.rules);
    if (!status) return status.error();
    return namings;
}

}  // namespace waymark::detail

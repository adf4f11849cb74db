#include "projections/rules/reading/loader.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "projections/rules/reading/clearing_shared.hpp"
#include "projections/rules/reading/entries.hpp"
#include "projections/rules/reading/nesting.hpp"
#include "projections/rules/reading/resolve.hpp"
#include "projections/rules/refs.hpp"
#include "projections/rules/write.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/spelling.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;

/// A bare `version = 1.10` keeps its spelling.
Result<std::string> read_version(const Node& node) {
    if (node.is(Type::number)) return node.text;
    return read_id(node);
}

/// Whether the unknown top-level `key` was probably meant as `section`.
bool resembles_section(const std::string& key, const std::string& section) {
    return is_near_miss(key, section) || (section == "currency" && is_near_miss(key, "currencies"));
}

/// Reads every entry, valid or not, with one draft each; judges the drafts; then drops the entries that failed.
class Loader {
public:
    Loader(const Node& document, std::string_view file) : document_(document) { loaded_.file = file; }

    LoadedRules run() {
        if (!read_game()) return std::move(loaded_);
        check_top_level();
        visit_lists([&](const std::string& section, std::optional<Kind> kind, auto& entries) {
            read_list(section, kind, entries);
        });
        read_world();
        read_summary();
        reject_repeats(drafts_);
        reject_loops(drafts_);
        reject_broken_mentions(drafts_);
        drop_rejected();
        expand_named_conditions(rules_);
        for (Warning& clash : spare_shared_things(rules_))
            warn(clash.line, std::move(clash.message), std::move(clash.id));
        check_renames();
        read_compiled();
        std::ranges::stable_sort(loaded_.warnings, {}, &Warning::line);
        return std::move(loaded_);
    }

private:
    template <class Visitor>
    void visit_lists(Visitor visit) {
        visit_sections([&](Kind kind, auto& entries) { visit(std::string(name_of(kind)), kind, entries); }, rules_);
        visit("route", std::nullopt, rules_.routes);
        visit("condition", named_condition, rules_.conditions);
    }

    void warn(int line, std::string message, std::string id = {}) {
        loaded_.warnings.push_back({std::move(message), loaded_.file, line, std::move(id)});
    }

    /// The win is the first draft.
    bool read_game() {
        const Node& table = document_["game"];
        Draft game{.identity = {"game"}};
        const Fields fields(table, table_keys().at("game"), game);
        if (table.is(Type::null)) Fields(document_, table_keys().at("file"), game).forbid_misspelling("game");
        if (document_.children.empty()) game.reject(0, "the file is empty");
        fields.require("id");
        rules_.game_id = fields.read("id", read_id).value_or("");
        if (game.mistake) {
            loaded_.status =
                error_at(loaded_.file, game.mistake->line, "the rules need a game.id: " + game.mistake->text);
            return false;
        }
        rules_.version = fields.read("version", read_version).value_or("");
        if (game.mistake) warn(game.mistake->line, "game.version is ignored: " + game.mistake->text);
        if (game.mistake || fields.misspelling_of("version") != nullptr) loaded_.skipped.push_back({"version"});
        game.mistake.reset();
        rules_.derives_chapters = fields.read("derive_chapters", read_boolean);
        if (game.mistake) warn(game.mistake->line, "game.derive_chapters is ignored: " + game.mistake->text);
        if (fields.misspelling_of("win") != nullptr) loaded_.skipped.push_back({"win"});
        for (const Remark& note : game.notes) warn(note.line, "game: " + note.text);

        Draft& win = drafts_.emplace_back(Draft{.identity = {"win"}});
        rules_.win = Fields(table, table_keys().at("game"), win).ref("win", Kind::goal);
        win.notes.clear();
        return true;
    }

    void check_top_level() {
        const Keys& keys = table_keys().at("file");
        for (const Node& member : document_.children) {
            if (std::ranges::count(keys, member.key) > 0) continue;
            std::string message = "unknown key " + excerpt(member.key) + " is ignored";
            const auto meant =
                std::ranges::find_if(keys, [&](auto& key) { return resembles_section(member.key, key); });
            if (meant != keys.end()) {
                message += " (did you mean " + in_quotes(*meant) + "?)";
                if (*meant != "game" && *meant != "compiled" && *meant != "$schema")
                    loaded_.skipped.push_back({*meant});
            }
            warn(member.line, std::move(message));
        }
    }

    template <class Rule>
    void read_list(const std::string& section, std::optional<Kind> kind, std::vector<Rule>& entries) {
        const Node& list = document_[section];
        if (!list.is(Type::array)) return reject_list(section, list);
        for (const Node& table : list.children) {
            Draft& draft = drafts_.emplace_back(Draft{.identity = {section}, .kind = kind, .line = table.line});
            if (!table.is(Type::object))
                draft.reject(table.line, wrong_type(R"(a table such as { id = "..." })", table).message);
            const Fields fields(table, table_keys().at(section), draft);
            Rule& rule = entries.emplace_back();
            read_identity(fields, rule);
            if (kind && !rule.self.id.empty()) declared_.by_kind[*kind].insert(rule.self.id);
            if constexpr (std::same_as<Rule, ResetRule>) {
                read_entry(fields, rule, declared_);
            } else if constexpr (std::same_as<Rule, RecipeRule> || std::same_as<Rule, GoalRule>) {
                read_entry(fields, rule, currency_ids());
            } else {
                read_entry(fields, rule);
            }
        }
    }

    void reject_list(const std::string& section, const Node& found) {
        if (found.is(Type::null)) return;
        warn(found.line,
             in_quotes(section) +
                 " is skipped: " + wrong_type("a list of entries, written [[" + section + "]] in TOML", found).message,
             found["id"].text);
        loaded_.skipped.push_back({section});
    }

    /// Currencies are read first, and items before recipes. An id that both claim is the earlier one's.
    const CurrencyIds& currency_ids() {
        if (currency_ids_ && items_seen_ == rules_.items.size()) return *currency_ids_;
        items_seen_ = rules_.items.size();
        reject_repeats(drafts_);
        currency_ids_.emplace();
        auto rule = rules_.currencies.begin();
        for (const Draft& draft : drafts_) {
            if (draft.kind != Kind::currency) continue;
            if (!draft.is_repeat) currency_ids_->emplace(draft.identity.id, rule->survives_rewind);
            ++rule;
        }
        return *currency_ids_;
    }

    /// The draft of the world follows those of the lists.
    void read_world() {
        const Node& table = document_["world"];
        Draft& draft = drafts_.emplace_back(Draft{.identity = {"world"}, .line = table.line});
        read_entry(Fields(table, table_keys().at("world"), draft), rules_.world);
        if (!draft.mistake && rules_.world.start.id.empty() && !rules_.places.empty()) {
            warn(table.line > 0 ? table.line : rules_.places.front().line,
                 "there are places but no world.start, so a new player is nowhere", "world");
        }
    }

    /// These are the last drafts.
    void read_summary() {
        Draft game;
        for (const Node& element : Fields(document_["game"], table_keys().at("game"), game).list("summary")) {
            if (rules_.summary.size() == limits::summary_fields) {
                return warn(element.line, "game.summary has room for " + std::to_string(limits::summary_fields) +
                                              " fields, and the rest are ignored");
            }
            Draft& draft =
                drafts_.emplace_back(Draft{.identity = {"summary field", element.text}, .line = element.line});
            rules_.summary.push_back(read_summary_field(element, draft));
        }
    }

    void drop_rejected() {
        auto draft = drafts_.begin();
        if (!settle(*draft++, 0)) rules_.win = {};
        visit_lists([&](const std::string&, std::optional<Kind>, auto& entries) {
            for (auto& entry : std::exchange(entries, {})) {
                if (settle(*draft++, entries.size())) entries.push_back(std::move(entry));
            }
        });
        if (!settle(*draft++, 0)) rules_.world = {};
        // A save keeps nothing of a field, so it need not hear that one was skipped.
        for (FieldRule& field : std::exchange(rules_.summary, {})) {
            if (draft->mistake) warn(draft->mistake->line, describe(*draft) + " is skipped: " + draft->mistake->text);
            if (!draft++->mistake) rules_.summary.push_back(std::move(field));
        }
    }

    void skip_misplaced(const Draft& draft) {
        for (const Remark& section : draft.misplaced) {
            warn(section.line,
                 in_quotes(section.text) +
                     " is skipped: it is inside another table, and belongs at the top level. In TOML, move it above "
                     "the first [header]",
                 section.text);
            loaded_.skipped.push_back({section.text});
        }
    }

    /// Reports on a draft, and says whether it stands.
    bool settle(const Draft& draft, std::size_t position) {
        skip_misplaced(draft);
        const bool is_single = draft.identity.section == "win" || draft.identity.section == "world";
        const std::string& id = is_single ? draft.identity.section : draft.identity.id;
        if (!draft.mistake) {
            for (const Remark& note : draft.notes) warn(note.line, describe(draft) + ": " + note.text, id);
            return true;
        }
        warn(draft.mistake->line, describe(draft) + " is skipped: " + draft.mistake->text, id);
        if (!draft.is_repeat) {
            loaded_.skipped.push_back(draft.identity);
            loaded_.skipped.back().position = position;
        }
        return false;
    }

    void check_renames() {
        for (Warning& conflict : rename_conflicts(drafts_)) {
            warn(conflict.line, std::move(conflict.message), std::move(conflict.id));
            if (loaded_.renames)
                loaded_.renames = Error{ErrorCode::rename_conflict, loaded_.warnings.back().to_string()};
        }
    }

    void read_compiled() {
        const Node& table = document_["compiled"];
        if (table.is(Type::null)) return;
        Draft draft{.identity = {"compiled"}};
        const Fields fields(table, table_keys().at("compiled"), draft);
        skip_misplaced(draft);
        fields.require("chapters");
        rules_.chapters = fields.refs("chapters", Kind::goal);
        std::set<std::string_view> goals;
        for (const GoalRule& goal : rules_.goals) goals.insert(goal.self.id);
        const bool all_exist =
            std::ranges::all_of(*rules_.chapters, [&](const Ref& goal) { return goals.contains(goal.id); });
        if (!all_exist || fields.read("fingerprint", read_string) != logic_fingerprint(rules_)) {
            draft.reject(table.line, "the file was edited after it was compiled; run `waymark compile` again");
        }
        for (const Remark& note : draft.notes) warn(note.line, "compiled: " + note.text);
        if (!draft.mistake) return;
        rules_.chapters.reset();
        warn(draft.mistake->line, "the compiled chapters are ignored: " + draft.mistake->text, "compiled");
    }

    const Node& document_;
    LoadedRules loaded_;
    RuleSet& rules_ = loaded_.rules;
    std::vector<Draft> drafts_;
    std::optional<CurrencyIds> currency_ids_;
    DeclaredIds declared_;
    std::size_t items_seen_ = 0;
};

}  // namespace

LoadedRules load_rules(const Node& document, std::string_view file) { return Loader(document, file).run(); }

}  // namespace waymark::detail

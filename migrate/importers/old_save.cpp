#include "migrate/importers/old_save.hpp"

#include <algorithm>
#include <set>

#include "events/limits.hpp"
#include "migrate/importers/findings.hpp"
#include "migrate/importers/old_world.hpp"
#include "projections/text/canonical.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/text_file.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;

/// The first NaN or infinity at or below `found`.
std::optional<Located> find_non_finite(const Located& found) {
    const Node& node = *found.node;
    if (node.is(Type::number) && is_godot_non_finite(node.text)) return found;
    for (const Node& member : node.children) {
        if (auto inside = find_non_finite(found.child(member))) return inside;
    }
    return std::nullopt;
}

/// True or false, or the 1 or 0 that engines without booleans write.
Result<bool> read_switch(const Located& found) {
    if (found.is_listed) return true;
    const auto number = read_count(*found.node);
    if (found.node->is(Type::number) && number && *number <= 1) return *number == 1;
    return read_boolean(*found.node);
}

bool all_hold(const State& state, const Unlocks& unlocks) {
    const auto is_open = [&](const Ref& ref) {
        return state.generators[ref.ordinal].unlocked && state.generators[ref.ordinal].available;
    };
    return std::ranges::all_of(unlocks.generators, is_open) &&
           std::ranges::all_of(unlocks.flags, [&](const Ref& ref) { return state.flags[ref.ordinal] != 0; }) &&
           std::ranges::all_of(unlocks.knowledge, [&](const Ref& ref) { return state.knowledge[ref.ordinal] != 0; });
}

/// The state of a new game once its goals have been checked.
State settled(const State& start) {
    Game game(start);
    game.end_action();
    return game.state();
}

/// Turns the fields found into events.
class Seeder {
public:
    Seeder(Game& game, const Findings& findings)
        : game_(game), findings_(findings), new_game_(settled(game.state())), world_(game) {}

    Status seed(MapSection section, const std::string& id, const std::string& field, const Located& found) {
        const Kind kind = kind_of(section);
        if (kind == Kind::currency) return seed_currency(id, field, *found.node);
        if (kind == Kind::value) return seed_value(id, *found.node);
        if (field == "owned" || field == "purchased_count") {
            const auto count = read_count(*found.node);
            if (!count) return count.error();
            return emit(field == "owned" ? EventType::owned_set : EventType::purchased_set, id, *count);
        }
        const auto on = read_switch(found);
        if (!on) return on.error();
        if (kind == Kind::generator)
            return emit(field == "unlocked" ? EventType::unlocked_set : EventType::available_set, id, *on ? 1 : 0);
        if (!*on) return {};
        if (kind == Kind::flag) return emit(EventType::flag_set, id);
        if (kind == Kind::knowledge) return emit(EventType::learned, id);
        if (kind != Kind::goal) return world_.note(section, id);
        listed_goals_.insert(id);
        return {};
    }

    void finish() {
        world_.finish(findings_.inventories);
        seed_goals();
    }

private:
    /// Completes the goals that the save lists, and those whose unlocks show that they were completed.
    void seed_goals() {
        std::vector<const GoalRule*> completed;
        for (const GoalRule& goal : game_.state().rules->goals) {
            const bool is_evident = all_hold(game_.state(), goal.unlocks) && !all_hold(new_game_, goal.unlocks);
            if (is_evident || listed_goals_.contains(goal.self.id)) completed.push_back(&goal);
        }
        for (const GoalRule* goal : completed) {
            game_.emit({.type = EventType::goal_imported, .subject = goal->self.ordinal});
            game_.unlock(goal->unlocks, goal->self.ordinal);
        }
    }

    Status seed_currency(const std::string& id, const std::string& field, const Node& node) {
        if (node.is(Type::object) && !has_mantissa(node)) {
            return invalid_input(R"(this table has no "balance" or "mantissa"; point the map at the amount inside it)");
        }
        const auto amount = read_amount(node);
        if (!amount) return amount.error();
        if (field != "balance")
            return emit(field == "earned" ? EventType::earned_set : EventType::spent_set, id, *amount);
        emit(EventType::balance_set, id, *amount);
        return findings_.fields.contains({MapSection::currencies, id, "earned"})
                   ? Status()
                   : emit(EventType::earned_set, id, *amount);
    }

    Status seed_value(const std::string& key, const Node& node) {
        const std::string json = canonical_json(node);
        if (json.size() <= limits::value_bytes) return emit(EventType::value_set, key, {}, json);
        return invalid_input("a value may have at most " + std::to_string(limits::value_bytes >> 20U) + " MiB");
    }

    Status emit(EventType type, const std::string& id, Amount amount = {}, std::string_view data = {}) {
        const NameTable& names = game_.state().names[*subject_kind(type)];
        Event event{.type = type, .subject = names.find(id), .data = game_.text(data), .amount = amount};
        if (event.subject == no_ordinal) {
            event.subject = names.size();
            event.name = game_.text(id);
        }
        game_.emit(event);
        return {};
    }

    Game& game_;
    const Findings& findings_;
    State new_game_;
    WorldSeeder world_;
    std::set<std::string> listed_goals_;
};

Status seed(Game& game, const Findings& findings, const std::string& file) {
    Seeder seeder(game, findings);
    for (const auto& [target, found] : findings.fields) {
        if (const auto bad = find_non_finite(found)) {
            const std::string meaning =
                is_non_finite_word(bad->node->text) ? " is" : " is how Godot writes infinity, which is";
            return bad->error(file, invalid_input(bad->node->text + meaning + " not a finite number"));
        }
        const auto& [section, id, field] = target;
        if (const Status status = seeder.seed(section, id, field, found); !status)
            return found.error(file, status.error());
    }
    seeder.finish();
    return {};
}

Result<Node> read_old_save(const std::filesystem::path& file) {
    const auto text = read_text_file(file);
    if (!text) return text.error();
    auto save = parse_lenient_json(*text, file.string());
    if (!save || save->is(Type::object) || save->is(Type::array)) return save;
    return error_at(file.string(), save->line, wrong_type("a JSON object", *save).message);
}

}  // namespace

Result<std::vector<std::string>> import_old_save(Game& game, const std::filesystem::path& file,
                                                 const std::filesystem::path& map, std::vector<Warning>& warnings) {
    const CurrentIds ids(*game.state().rules);
    const auto mappings = read_save_map(map, ids);
    if (!mappings) return mappings.error();
    const auto save = read_old_save(file);
    if (!save) return save.error();
    auto findings = apply_map(*mappings, *save, ids, file.string(), warnings);
    if (!findings) return findings.error();
    if (findings->fields.empty() && findings->inventories.empty())
        warnings.push_back({"the map finds nothing in this file, so the save is a new game", file.string()});
    if (const Status status = seed(game, *findings, file.string()); !status) return status.error();
    return std::move(findings->left_out);
}

Status import_into(Game& game, const OldSave& old_save, MigrationReport& report) {
    auto fields = import_old_save(game, old_save.file, old_save.map, report.warnings);
    if (!fields) return fields.error();
    report.fields_left_out = std::move(*fields);
    return {};
}

}  // namespace waymark::detail

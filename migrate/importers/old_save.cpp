#include "migrate/importers/old_save.hpp"

#include <algorithm>
#include <set>

#include "events/limits.hpp"
#include "events/paths.hpp"
#include "migrate/imported_counts.hpp"
#include "migrate/importers/findings.hpp"
#include "migrate/importers/old_world.hpp"
#include "projections/text/packed_value.hpp"
#include "projections/text/text_file.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;

/// True or false, or the 1 or 0 that engines without booleans write.
bool read_switch(const JsonField& found) {
    const Node node = found.node();
    const auto number = read_count(node);
    return node.is(Type::number) && number && *number <= 1 ? *number == 1 : found.check(read_boolean(node));
}

std::int64_t read_generator_count(const JsonField& found) {
    const Node node = found.node();
    const auto count = read_count(node);
    if (!count && read_amount(node))
        found.fail(count.error().message + ". Generators are counted in whole numbers, so map this one to a currency");
    return found.check(count);
}

Measure measure_of(MapSection counted) {
    switch (counted) {
        case MapSection::earned: return Measure::earned;
        case MapSection::spent: return Measure::spent;
        case MapSection::purchased: return Measure::purchased;
        case MapSection::stats: return Measure::stat;
        default: return Measure::resets;
    }
}

bool all_hold(const State& state, const Unlocks& unlocks) {
    const auto is_open = [&](const Ref& ref) {
        return state.generators[ref.ordinal].unlocked && state.generators[ref.ordinal].available;
    };
    return std::ranges::all_of(unlocks.generators, is_open) &&
           std::ranges::all_of(unlocks.flags, [&](const Ref& ref) { return state.flags[ref.ordinal] != 0; }) &&
           std::ranges::all_of(unlocks.knowledge, [&](const Ref& ref) { return state.knowledge[ref.ordinal] != 0; });
}

/// Turns the fields found into events.
class Seeder {
public:
    Seeder(Game& game, const Findings& findings, std::vector<Warning>& warnings, bool values_as_written)
        : game_(game),
          findings_(findings),
          warnings_(warnings),
          values_as_written_(values_as_written),
          new_game_(game.state()),
          world_(game, warnings) {
        new_game_.end_action();
    }

    void run() {
        if (findings_.time) game_.start_at(*findings_.time);
        for (const auto& [target, found] : findings_.fields) {
            const auto& [section, id, field] = target;
            seed(section, id, field, found);
        }
        for (const auto& [reset, found] : findings_.since) seed_counts(reset, found);
        warn_of_lost_runs();
        world_.finish(findings_.inventories);
        seed_goals();
    }

private:
    void seed(MapSection section, const std::string& id, const std::string& field, const JsonField& found) {
        const Kind kind = kind_of(section);
        if (kind == Kind::currency) return seed_currency(id, field, found);
        if (kind == Kind::value) return seed_value(id, found);
        if (kind == Kind::stat) return emit(EventType::noted, id, found.check(read_signed_amount(found.node())));
        if (kind == Kind::reset) {
            const Amount times = found.check(read_amount(found.node()));
            if (times.is_zero()) return;
            resets_done_.emplace(id, found);
            return emit(EventType::resets_imported, id, times);
        }
        if (field == "owned") return emit(EventType::owned_set, id, read_generator_count(found));
        if (field == "purchased_count") return emit(EventType::purchased_set, id, read_generator_count(found));
        const bool on = read_switch(found);
        if (kind == Kind::generator)
            return emit(field == "unlocked" ? EventType::unlocked_set : EventType::available_set, id, on ? 1 : 0);
        if (kind == Kind::goal) stated_goals_[id] = on;
        if (!on || kind == Kind::goal) return;
        if (kind == Kind::flag) return emit(EventType::flag_set, id);
        if (kind == Kind::knowledge) return emit(EventType::learned, id);
        if (const Status noted = world_.note(section, id); !noted) found.fail(noted.error().message);
    }

    /// Also those that the rules do not ask for, since later rules may.
    void seed_counts(const std::string& reset, const Found& found) {
        const Ordinal since = game_.state().names[Kind::reset].find(reset);
        if (found.time) game_.emit(imported_count(Measure::time, since, game_.state().time - *found.time));
        for (const auto& [target, field] : found.fields) {
            const auto& [section, id, name] = target;
            const Measure measure = measure_of(section);
            const Amount amount = measure == Measure::purchased ? Amount(read_generator_count(field))
                                  : measure == Measure::stat    ? field.check(read_signed_amount(field.node()))
                                                                : field.check(read_amount(field.node()));
            emit(imported_count(measure, since, amount), id);
        }
    }

    void warn_of_lost_runs() {
        const State& state = game_.state();
        std::set<Ordinal> counted;
        state.counts.each([&](Measure, Ordinal, const Count& count) { counted.insert(count.since); });
        for (const auto& [reset, times] : resets_done_) {
            for (const ResetRule* done : state.rules->with_included(state.names[Kind::reset].find(reset))) {
                if (counted.erase(done->self.ordinal) == 0 || findings_.since.contains(done->self.id)) continue;
                warnings_.push_back(
                    times.warning("the rules count since " + in_quotes(done->self.id) +
                                  R"(, and the map has no "since" for it, so those counts start anew)"));
            }
        }
    }

    /// Completes the goals that the save says are, and of those on which it is silent, the ones whose unlocks hold
    /// although neither a new game nor the former explain that.
    void seed_goals() {
        const auto& goals = game_.state().rules->goals;
        for (const GoalRule& goal : goals) {
            const auto stated = stated_goals_.find(goal.self.id);
            if (stated != stated_goals_.end() && stated->second) new_game_.unlock(goal.unlocks, goal.self.ordinal);
        }
        std::vector<const GoalRule*> completed;
        for (const GoalRule& goal : goals) {
            const auto stated = stated_goals_.find(goal.self.id);
            const bool is_evident = all_hold(game_.state(), goal.unlocks) && !all_hold(new_game_.state(), goal.unlocks);
            if (stated == stated_goals_.end() ? is_evident : stated->second) completed.push_back(&goal);
        }
        for (const GoalRule* goal : completed) {
            game_.emit({.type = EventType::goal_imported, .subject = goal->self.ordinal});
            game_.unlock(goal->unlocks, goal->self.ordinal);
        }
    }

    void seed_currency(const std::string& id, const std::string& field, const JsonField& found) {
        const CurrencyRule& rule = *game_.state().rules->currency(game_.state().names[Kind::currency].find(id));
        const bool may_be_negative = rule.debt && field == "balance";
        const Amount amount =
            found.check(may_be_negative ? read_signed_amount(found.node()) : read_amount(found.node()));
        if (field != "balance")
            return emit(field == "earned" ? EventType::earned_set : EventType::spent_set, id, amount);
        emit(EventType::balance_set, id, amount);
        if (findings_.fields.contains({MapSection::currencies, id, "earned"})) return;
        emit(EventType::earned_set, id, std::max(amount - rule.start, Amount()));
    }

    /// Conditions compare only bare numbers, so an amount in another form becomes one where a condition reads it.
    void seed_value(const std::string& key, const JsonField& found) {
        constexpr std::int64_t exact_in_a_double = std::int64_t{1} << 53;
        const std::string json = found.canonical();
        if (!found.is(Type::number)) {
            const auto amount = read_signed_amount(found.node());
            const bool is_compared = new_game_.state().names[Kind::value].find(key) != no_ordinal;
            if (is_compared && amount) {
                return emit(EventType::value_set, key, {}, amount->to_string());
            }
            if (is_compared) {
                warnings_.push_back(found.warning("this is no number, so no condition on " + excerpt(key) + " holds"));
            } else if (amount && *amount > exact_in_a_double) {
                warnings_.push_back(found.warning("this is kept as it is written, so " + excerpt(key) +
                                                  " is no number to the game or to a later condition"));
            }
        }
        const std::string written = values_as_written_ ? found.as_written() : json;
        if (written == json || written.size() > limits::packed_bytes) return emit(EventType::value_set, key, {}, json);
        emit(EventType::value_packed, key, {}, stored_form(Encoding::json, written));
    }

    void emit(EventType type, const std::string& id, Amount amount = {}, std::string_view data = {}) {
        emit({.type = type, .data = game_.text(data), .amount = amount, .total = type == EventType::noted ? amount : 0},
             id);
    }

    void emit(Event event, const std::string& id) {
        const NameTable& names = game_.state().names[*subject_kind(event.type)];
        event.subject = names.find(id);
        if (event.subject == no_ordinal) {
            event.subject = names.size();
            event.name = game_.text(id);
        }
        game_.emit(event);
    }

    Game& game_;
    const Findings& findings_;
    std::vector<Warning>& warnings_;
    bool values_as_written_;
    /// Once its goals have been checked.
    Game new_game_;
    WorldSeeder world_;
    std::map<std::string, bool> stated_goals_;
    std::map<std::string, JsonField> resets_done_;
};

}  // namespace

Status import_into(Game& game, const OldSave& old_save, MigrationReport& report) {
    return guarded([&] {
        const CurrentIds ids(*game.state().rules);
        const std::vector<Mapping> map = read_save_map(old_save, ids);
        const std::string file = old_save.file.empty() ? "the old save" : utf8_of(old_save.file);
        std::string text = or_throw(old_save.text ? decode_text(*old_save.text, file, Undecodable::keep)
                                                  : read_text_file(old_save.file, Undecodable::keep));
        Findings findings = apply_map(map, JsonField::root(file, text), ids, report.warnings);
        if (map.empty()) throw_error(ErrorCode::invalid_input, utf8_of(old_save.map) + ": the map is empty");
        const auto is_empty = [](const Found& found) { return found.fields.empty() && !found.time; };
        if (is_empty(findings) && findings.inventories.empty() &&
            std::ranges::all_of(findings.since, [&](const auto& run) { return is_empty(run.second); })) {
            report.warnings.push_back(
                {std::string("the map finds nothing in this file, so the save is a new game. ") + decode_it_first,
                 file});
        }
        Seeder(game, findings, report.warnings, old_save.values_as_written).run();
        report.fields_left_out = std::move(findings.left_out);
    });
}

}  // namespace waymark::detail

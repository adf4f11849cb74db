#include "store/log/outline.hpp"

#include <algorithm>
#include <set>

#include "events/limits.hpp"
#include "events/utf8.hpp"
#include "projections/rules/refs.hpp"

namespace waymark::detail {
namespace {

/// The bits of a byte in `Code.traits`. Above them is a stat's `Combine`.
namespace trait {
constexpr unsigned is_active = 1;
constexpr unsigned survives_rewind = 2;
constexpr unsigned pays = 4;
constexpr unsigned is_shared = 8;
constexpr unsigned combine_shift = 4;
}  // namespace trait

constexpr const char* senseless_outline = "its outline of the rules makes no sense";

template <class Rule>
char traits_of(const Rule* rule) {
    if (rule == nullptr) return 0;
    unsigned traits = trait::is_active | (rule->survives_rewind ? trait::survives_rewind : 0) |
                      (rule->is_shared ? trait::is_shared : 0);
    if constexpr (std::same_as<Rule, GoalRule>) traits |= rule->gives.empty() ? 0 : trait::pays;
    if constexpr (std::same_as<Rule, StatRule>) traits |= static_cast<unsigned>(rule->combine) << trait::combine_shift;
    return static_cast<char>(traits);
}

bool still_has(const State& state, Kind kind, Ordinal ordinal) {
    if (kind == Kind::generator) return state.generators[ordinal].unlocked && state.generators[ordinal].available;
    return (kind == Kind::flag ? state.flags : state.knowledge)[ordinal] != 0;
}

/// Otherwise a migration would take these for unlocks that an update has added.
void write_withheld(schema::Code::Builder out, const State& state) {
    std::vector<std::tuple<Ordinal, Kind, Ordinal>> withheld;
    for (const GoalRule& goal : state.rules->goals) {
        visit_unlocks(goal.unlocks, [&](Kind kind, const Ref& ref) {
            if (state.goals[goal.self.ordinal] != 0 && !still_has(state, kind, ref.ordinal))
                withheld.emplace_back(goal.self.ordinal, kind, ref.ordinal);
        });
    }
    auto list = out.initWithheld(static_cast<unsigned>(withheld.size()));
    for (unsigned index = 0; const auto& [goal, kind, subject] : withheld) {
        list[index].setGoal(goal);
        list[index].setKind(static_cast<std::uint64_t>(kind));
        list[index++].setSubject(subject);
    }
}

/// A state keeps only the counts that its rules read.
void write_counted(schema::Code::Builder out, const BoundRules& rules) {
    std::set<std::tuple<std::size_t, std::string, std::string>> counted;
    visit_leaves(rules, [&](const Condition& leaf) {
        if (info_of(leaf.measure).count_set && (!leaf.since.id.empty() || leaf.measure == Measure::resets))
            counted.emplace(Counts::index_of(leaf.measure), leaf.subject.id, leaf.since.id);
    });
    auto list = out.initCounted(static_cast<unsigned>(counted.size()));
    for (unsigned index = 0; const auto& [measure, subject, since] : counted) {
        list[index].setMeasure(measure);
        list[index].setSubject(as_data(subject));
        list[index++].setSince(as_data(since));
    }
}

std::string outline_text(capnp::Data::Reader data) {
    check_format(data.size() <= limits::id_bytes && is_utf8(as_view(data)), senseless_outline);
    return std::string(as_view(data));
}

Ref ref_to(const Names& names, Kind kind, std::uint64_t ordinal) {
    check_format(ordinal < names[kind].size(), senseless_outline);
    return {names[kind][static_cast<Ordinal>(ordinal)], static_cast<Ordinal>(ordinal)};
}

void read_entries(std::string_view traits, const Names& names, RuleSet& rules) {
    const auto read = [&]<class Rule>(Kind kind, std::vector<Rule>& entries) {
        if (kind == Kind::value) return;
        check_format(traits.size() >= names[kind].size(), senseless_outline);
        for (Ordinal ordinal = 0; ordinal < names[kind].size(); ++ordinal) {
            const unsigned bits = static_cast<std::uint8_t>(traits[ordinal]);
            if ((bits & trait::is_active) == 0) continue;
            Rule& rule = entries.emplace_back();
            rule.self = ref_to(names, kind, ordinal);
            rule.survives_rewind = (bits & trait::survives_rewind) != 0;
            rule.is_shared = (bits & trait::is_shared) != 0;
            if constexpr (std::same_as<Rule, StatRule>)
                rule.combine = static_cast<Combine>((bits >> trait::combine_shift) % combine_names.size());
            if constexpr (std::same_as<Rule, GoalRule>) {
                rule.conditions.push_back({.measure = Measure::goal, .subject = rule.self});
                if ((bits & trait::pays) != 0) rule.gives.push_back({ref_to(names, Kind::currency, 0), 0});
            }
        }
        traits.remove_prefix(names[kind].size());
    };
    visit_sections(read, rules);
}

}  // namespace

void write_outline(schema::Code::Builder out, const State& state) {
    const BoundRules& rules = *state.rules;
    out.setGameId(as_data(rules.game_id));
    out.setGameVersion(as_data(rules.version));
    std::string traits;
    const auto write = [&]<class Rule>(Kind kind, const std::vector<Rule>&) {
        for (Ordinal ordinal = 0; kind != Kind::value && ordinal < state.names[kind].size(); ++ordinal)
            traits += traits_of(static_cast<const Rule*>(rules.entry(kind, ordinal, state.names[kind][ordinal])));
    };
    visit_sections(write, rules);
    out.setTraits(as_data(traits));
    auto chapters = out.initChapters(static_cast<unsigned>(rules.chapters->size()));
    for (unsigned index = 0; const Ref& chapter : *rules.chapters) chapters.set(index++, chapter.ordinal);
    write_counted(out, rules);
    write_withheld(out, state);
}

RuleSet read_outline(schema::Code::Reader in, const Names& names) {
    RuleSet rules{.game_id = outline_text(in.getGameId()), .version = outline_text(in.getGameVersion())};
    read_entries(as_view(in.getTraits()), names, rules);
    rules.chapters.emplace();
    for (const Ordinal goal : in.getChapters()) rules.chapters->push_back(ref_to(names, Kind::goal, goal));
    for (const auto counted : in.getCounted()) {
        check_format(counted.getMeasure() < Counts::measures.size(), senseless_outline);
        NamedCondition& named = rules.conditions.emplace_back();
        named.self.id = "counted " + std::to_string(rules.conditions.size());
        named.conditions.push_back({.measure = Counts::measures[counted.getMeasure()],
                                    .subject = {outline_text(counted.getSubject())},
                                    .since = {outline_text(counted.getSince())}});
        const Condition& leaf = named.conditions.front();
        check_format(has_subject(leaf.measure) == !leaf.subject.id.empty(), senseless_outline);
    }
    for (const auto withheld : in.getWithheld()) {
        const auto goal =
            std::ranges::lower_bound(rules.goals, withheld.getGoal(), {},
                                     [](const GoalRule& rule) -> std::uint64_t { return rule.self.ordinal; });
        const auto kind = static_cast<Kind>(withheld.getKind());
        check_format(
            goal != rules.goals.end() && (kind == Kind::generator || kind == Kind::flag || kind == Kind::knowledge),
            senseless_outline);
        Unlocks& unlocks = goal->unlocks;
        (kind == Kind::generator ? unlocks.generators
         : kind == Kind::flag    ? unlocks.flags
                                 : unlocks.knowledge)
            .push_back(ref_to(names, kind, withheld.getSubject()));
    }
    return rules;
}

void add_what_joining_needs(RuleSet& outline, const RuleSet& offered, const Names& names) {
    const auto add_families = [](Kind kind, auto& own, const auto& theirs) {
        std::ranges::copy_if(theirs, std::back_inserter(own),
                             [&](const Entry& entry) { return entry.is_shared && declares_family(kind, entry); });
    };
    visit_sections(add_families, outline, offered);
    const auto is_known = [&](const Sum& sum) { return names[Kind::currency].find(sum.currency.id) != no_ordinal; };
    for (GoalRule& goal : outline.goals) {
        if (!goal.is_shared || goal.gives.empty()) continue;
        const auto later =
            std::ranges::find(offered.goals, goal.self.id, [](const GoalRule& one) { return one.self.id; });
        if (later != offered.goals.end() && !later->gives.empty() && std::ranges::all_of(later->gives, is_known))
            goal.gives = later->gives;
    }
}

}  // namespace waymark::detail

#include "projections/journey/softlocks/case_split.hpp"

#include <algorithm>

#include "projections/journey/model/relevance.hpp"
#include "projections/journey/softlocks/invariants.hpp"
#include "projections/journey/softlocks/way_back.hpp"

namespace waymark::detail::journey {
namespace {

/// A win that rests on no asset stays, as something to avoid.
Model without_win(Model model, const Dominance& dominance) {
    const auto win = std::ranges::find(model.goals, model.win, &Goal::var);
    bool reads_asset = false;
    win->predicate.each_threshold([&](const Predicate& leaf) { reads_asset |= !dominance.is_sensitive(leaf.var); });
    for (Goal& goal : model.goals) {
        // It still reads what it did, so that the same moves matter.
        if (goal.var == target_var || (goal.var == model.win && reads_asset))
            goal.predicate = Predicate::all({Predicate::never(), goal.predicate});
    }
    return model;
}

}  // namespace

bool CaseSplit::suits(const Model& model) {
    const Marks renewable = renewable_variables(model, [](MoveId) { return true; });
    for (Variable var = fixed_variables; var < renewable.size(); ++var) {
        if (renewable[var] != 0 && model.variables[var].ceiling > 1) return false;
    }
    return model.exact && !model.capacity && std::ranges::none_of(model.sites, &Site::storage);
}

CaseSplit::CaseSplit(Solver& solver, Values start, Budget& budget)
    : solver_(solver),
      model_(solver.model()),
      dominance_(model_, true),
      endless_(without_win(model_, dominance_)),
      endless_dominance_(dominance_, endless_),
      endless_travel_(endless_),
      start_(std::move(start)),
      budget_(budget) {}

Verdict CaseSplit::is_ever_fatal(Hop hop, std::uint64_t allowance) {
    const Move& move = model_.moves[hop.move];
    if (model_.outcome(start_) != Outcome::open) return {false};
    if (dominance_.is_idle(hop.move) && move.takes.empty() && move.clears.empty()) return {false};
    if (move.verb != Verb::go && dominance_.is_calm(hop.move)) return {false};
    const auto is_timed = [&](const Goal& goal) {
        return dominance_.is_sensitive(goal.var) && goal.predicate.reads_place();
    };
    if (move.verb == Verb::go && move.gives.empty() && std::ranges::none_of(model_.goals, is_timed) &&
        can_surely_walk(model_, move.subject, hop.from, move.predicate))
        return {false};

    constexpr std::size_t most_bytes = std::size_t{64} << 20U;
    if (bytes_ > most_bytes) {
        surveys_.clear();
        bytes_ = 0;
    }
    hop_ = hop;
    reserve_ = budget_.left() - std::min(allowance, budget_.left());
    verdict_ = {false};
    std::vector<Limits> done;
    examine({}, nullptr, done);
    return std::move(verdict_);
}

bool CaseSplit::can_make(const Values& values) const {
    const Move& move = model_.moves[hop_.move];
    return move.verb == Verb::go ? move.predicate.holds(values) : model_.allows(values, move);
}

bool CaseSplit::has_shut(const Values& values, const Limits& limits) const {
    return std::ranges::all_of(
        limits, [&](const Limit& limit) { return !dominance_.is_door(limit.var) || values[limit.var] != 0; });
}

bool CaseSplit::spend(std::uint64_t states) {
    const bool goes_on = budget_.spend(bytes_, states) && budget_.left() > reserve_;
    if (!goes_on) verdict_ = {};
    return goes_on;
}

const CaseSplit::Survey& CaseSplit::survey(const Limits& limits) {
    const auto [entry, fresh] = surveys_.try_emplace(limits);
    Survey& found = entry->second;
    if (!fresh) return found;
    found.search =
        std::make_unique<Saturation>(endless_dominance_, endless_travel_, SaturationOptions{.limits = limits});
    Budget part(budget_, budget_.left() / 8);
    found.is_complete = found.search->run(start_, part).has_value();
    for (Saturation::NodeId node = 0; node < found.search->size(); ++node) {
        if (!found.search->is_maximal(node)) continue;
        Marks& places = found.components.emplace_back(node, Marks(model_.sites.size())).second;
        endless_travel_.trim();
        for (const std::int32_t place : endless_travel_.reach(found.search->values_of(node)).component)
            places[place] = 1;
    }
    bytes_ += found.search->bytes() + found.components.size() * model_.sites.size();
    return found;
}

bool CaseSplit::may_be_made(const Limits& limits, const Predicate* lacking) {
    const auto is_open = [&](const Delta& delta) {
        return dominance_.is_door(delta.var) && !std::ranges::binary_search(limits, Limit{delta.var, 1, 1});
    };
    // A lever whose doors are shut already does nothing.
    if (dominance_.is_lever(hop_.move) && std::ranges::none_of(model_.moves[hop_.move].gives, is_open)) return false;

    Relaxation& relaxation = solver_.relaxation();
    Relaxation::Overrides overrides;
    Values values = start_;
    std::vector<Variable> shut;
    for (const Limit& limit : limits) {
        const VariableInfo::Role role = model_.variables[limit.var].role;
        if (dominance_.is_door(limit.var)) shut.push_back(limit.var);
        if (limit.var == place_var) overrides.withheld.push_back(static_cast<Relaxation::NodeId>(limit.least));
        if (role == VariableInfo::Role::used) values[limit.var] = 1;
        if (role == VariableInfo::Role::pile) values[limit.var] = start_[limit.var] - limit.least;
    }
    for (const Relaxation::Threshold& threshold : relaxation.thresholds()) {
        const bool is_lacked =
            lacking != nullptr && threshold.var == lacking->var && threshold.number >= lacking->number;
        if (!threshold.is_negated && (is_lacked || std::ranges::binary_search(limits, Limit{threshold.var, 0, 0})))
            overrides.withheld.push_back(threshold.node);
    }
    budget_.spend(bytes_, 1 + relaxation.size() / 128);
    relaxation.explore(values, overrides);
    for (MoveId id = 0; id < model_.moves.size() && !shut.empty(); ++id) {
        if (dominance_.is_lever(id) && relaxation.is_reached(relaxation.node_of(id)))
            std::erase_if(shut, [&](Variable door) { return model_.moves[id].net(door) > 0; });
    }
    return shut.empty() && relaxation.is_reached(relaxation.node_of(hop_.move)) && relaxation.is_reached(hop_.from);
}

void CaseSplit::examine(const Limits& limits, const Values* like, std::vector<Limits>& done) {
    const auto covers = [&](const Limits& wider) { return std::ranges::includes(limits, wider); };
    if (verdict_.yes() || std::ranges::any_of(done, covers)) return;
    if (!spend(1 + done.size() / 16)) return;
    if (!may_be_made(limits)) return done.push_back(limits);

    const Survey& found = survey(limits);
    if (!found.is_complete) verdict_ = {};
    std::vector<Values> split;
    for (const auto& [node, places] : found.components) {
        if (places[hop_.from] == 0 || verdict_.yes()) continue;
        Values before = found.search->values_of(node);
        before[place_var] = hop_.from;
        const auto agrees = [&](const Values& other) { return dominance_.agree(before, other); };
        if (!spend(1 + split.size() / 16)) return;
        if ((like != nullptr && !agrees(*like)) || !can_make(before) || !has_shut(before, limits) ||
            std::ranges::any_of(split, agrees))
            continue;
        const std::optional<Cases> cases = fewest_cases(before, limits);
        if (!cases) {
            confirm(found, node, before);
            continue;
        }
        std::vector<Limits> done_here;
        for (const Limits& lack : *cases) {
            if (!covers(lack)) {
                examine(merged(limits, lack), &before, like != nullptr ? done : done_here);
            } else if (!verdict_.yes()) {
                verdict_ = {};
            }
        }
        split.push_back(std::move(before));
    }
    done.push_back(limits);
}

std::optional<Cases> CaseSplit::fewest_cases(Values before, const Limits& limits) {
    const auto live_cases = [&](const Values& values) {
        std::optional<Cases> cases = cases_without_a_way_on(values, limits);
        if (cases) std::erase_if(*cases, [&](const Limits& lack) { return !may_be_made(merged(limits, lack)); });
        return cases;
    };
    std::optional<Cases> cases = live_cases(before);
    // It tries to do without many things at once, and without half as many each time that fails.
    std::size_t at_once = SIZE_MAX;
    for (Cases needed; cases && cases->size() > 1 && spend(1);) {
        Cases lacks = *cases;
        std::erase_if(lacks, [&](const Limits& lack) { return std::ranges::count(needed, lack) > 0; });
        if (lacks.empty()) break;
        lacks.resize(std::min(lacks.size(), at_once));
        Values poorer = before;
        for (const Limits& lack : lacks) poorer = stripped(dominance_, start_, std::move(poorer), lack);
        const bool can_move = poorer != before && can_make(poorer);
        std::optional<Cases> others = can_move ? live_cases(poorer) : std::nullopt;
        if (others && std::ranges::none_of(*others, &Limits::empty)) {
            before = std::move(poorer);
            cases = std::move(others);
            at_once = 2 * lacks.size();
        } else if (lacks.size() > 1) {
            at_once = lacks.size() / 2;
        } else {
            needed.push_back(lacks.front());
        }
    }
    return cases;
}

std::optional<Cases> CaseSplit::cases_without_a_way_on(const Values& before, const Limits& limits) {
    Values after = before;
    model_.settle(after);
    if (after[model_.win] != 0) {
        // The player would have won already, unless they lack something.
        std::vector<Predicate> relied;
        rely_on(std::ranges::find(model_.goals, model_.win, &Goal::var)->predicate, before, relied);
        return Falsifier(model_, start_, before).falsify(Predicate::all(std::move(relied)));
    }
    model_.make(after, PlanStep{hop_.move});
    const bool is_safe = model_.moves[hop_.move].verb == Verb::go && dominance_.agree(before, after);
    Saturation search(dominance_, solver_.travel(), {&solver_.relaxation(), is_safe ? hop_.from : nowhere});
    Budget part(budget_, budget_.left() / 8);
    const std::optional<bool> goes_on = search.run(after, part);
    if (goes_on == false) return std::nullopt;
    if (!goes_on) return Cases{Limits{}};

    RegressionOptions options{Values(before.size())};
    if (model_.outcome(search.last_state()) == Outcome::reached) {
        options.wanted[target_var] = 1;
    } else {
        options.destination = hop_.from;
    }
    return cases_against(before, search.trace_to(static_cast<Saturation::NodeId>(search.size() - 1)),
                         std::move(options), limits);
}

Cases CaseSplit::cases_against(const Values& before, Trace trace, RegressionOptions options, const Limits& limits) {
    trace.start = before;
    trace.entries.insert(trace.entries.begin(), {hop_.from, {hop_.move}});
    std::vector<Predicate> relied;
    const auto is_given = [&](const Predicate& predicate) {
        const bool is_door = predicate.form == Predicate::Form::none && dominance_.is_door(predicate.parts.front().var);
        if (predicate.form == Predicate::Form::all || predicate.reads_place() ||
            (dominance_.reads_sensitive(predicate) && !is_door) || !predicate.holds(before))
            return false;
        if (!entails(model_.moves[hop_.move].predicate, predicate) && std::ranges::count(relied, predicate) == 0)
            relied.push_back(predicate);
        return true;
    };
    options.is_given = is_given;
    budget_.spend(0, trace.entries.size() * (1 + before.size() / 256));
    const std::optional<Regression> regression = regress(dominance_, solver_.travel(), trace, std::move(options));
    if (!regression) return {Limits{}};

    Falsifier falsifier(model_, start_, before);
    Cases cases;
    const auto add = [&](const Cases& more) { cases.insert(cases.end(), more.begin(), more.end()); };
    for (const Predicate& predicate : relied) {
        // A count has many cases, so it is first tried as a whole.
        if (predicate.form != Predicate::Form::at_least || predicate.number == 1 || may_be_made(limits, &predicate))
            add(falsifier.falsify(predicate));
    }
    // What is left are counts to which the plan adds. A pile or a recipe that it needs has been had if it is spent.
    for (Variable var = fixed_variables; var < before.size(); ++var) {
        const bool is_count = model_.variables[var].role != VariableInfo::Role::pile && !dominance_.is_sensitive(var);
        if (is_count && regression->needs[var] > 0) add(falsifier.lack_a_source(var, regression->needs[var]));
    }
    return cases;
}

void CaseSplit::rely_on(const Predicate& predicate, const Values& values, std::vector<Predicate>& relied) const {
    if (!predicate.holds(values)) return;
    if (!predicate.reads_place() && !dominance_.reads_sensitive(predicate)) return relied.push_back(predicate);
    for (const Predicate& part : predicate.parts) rely_on(part, values, relied);
}

void CaseSplit::confirm(const Survey& found, Saturation::NodeId node, const Values& before) {
    Budget part(budget_, budget_.left() / 8);
    const Verdict could_win = solver_.decide(before, part);
    if (could_win.no()) return;
    verdict_ = {};
    Values wanted = before;
    for (Variable var = 0; var < wanted.size(); ++var) {
        if (var < fixed_variables || model_.variables[var].role == VariableInfo::Role::pile) wanted[var] = 0;
    }
    auto way =
        regress(endless_dominance_, endless_travel_, found.search->trace_to(node), {std::move(wanted), hop_.from});
    if (!could_win.yes() || !way) return;
    // The survey may have gone on past the win.
    Values values = start_;
    for (const PlanStep step : way->plan) {
        if (!model_.offers_and_allows(values, step)) return;
        model_.make(values, step);
    }
    if (!model_.offers_and_allows(values, PlanStep{hop_.move}) || !solver_.decide(values, part).yes()) return;
    model_.make(values, PlanStep{hop_.move});
    if (solver_.decide(values, part).no()) verdict_ = {true, std::move(way->plan)};
}

}  // namespace waymark::detail::journey

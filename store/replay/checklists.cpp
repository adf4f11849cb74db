#include "store/replay/checklists.hpp"

#include "projections/rules/refs.hpp"
#include "store/debugger/attempts.hpp"
#include "store/replay/packing.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

void visit_leaves(const Check& check, const ConditionVisitor& visit) {
    detail::visit_leaves(check.conditions, visit);
    if (!check.trigger) return;
    for (const Bound& bound : check.trigger->bounds) detail::visit_leaves(bound.quantity, visit);
}

/// The last state, with rules that also count all that earlier ones did. One walk then serves every version.
State counting_all(const State& end, const std::vector<Check>& checks) {
    std::map<std::string, Condition> counted;
    for (const Check& check : checks) {
        visit_leaves(check, [&](const Condition& leaf) {
            if (!leaf.is_family() && leaf.since.id.empty() && leaf.measure != Measure::resets) return;
            const Condition quantity{.measure = leaf.measure, .subject = leaf.subject, .since = leaf.since};
            counted.emplace(key_of(quantity), quantity);
        });
    }
    RuleSet rules = *end.rules;
    Conditions& quantities = rules.conditions.emplace_back().conditions;
    for (auto& [key, quantity] : counted) quantities.push_back(std::move(quantity));
    visit_refs(quantities, [&](Kind kind, Ref& ref) { ref.id = end.names[kind][ref.ordinal]; });
    State state = end;
    state.rules = BoundRules::bind(std::move(rules), end.names);
    return state;
}

/// False if an update removed or renamed a family that it counts, whose members today's names then do not find.
bool can_be_asked(const Check& check, const Survey& survey) {
    bool can = true;
    visit_leaves(check, [&](const Condition& leaf) {
        if (!leaf.is_family()) return;
        const std::string prefix = leaf.subject.id.substr(0, leaf.subject.id.size() - 1);
        const auto declares = [&](const Catalog& catalog) {
            return catalog.rules->entry(kind_measured_by(leaf.measure), no_ordinal, prefix) != nullptr;
        };
        can = can && (declares(survey.end) || !declares(survey.versions[check.version]));
    });
    return can;
}

/// Makes `PastLine`s.
class PastLines {
public:
    const Spell spell = [this](const Figure& figure) {
        return figure.amount ? phrase_.spell(*figure.amount).append(figure.unit) : std::string(figure.absent);
    };

    /// `text` is the last that was spelled.
    Node take(const Requirement& requirement, int depth, const std::string& text) {
        const std::vector<Amount> amounts = std::exchange(phrase_.amounts, {});
        return Node::object({{"depth", depth},
                             {"met", requirement.met},
                             {"text", pieces_of(text, amounts.size())},
                             {"amounts", Node::array(amounts)}});
    }

    Node of(const Checklist& checklist) {
        Node lines = Node::array();
        visit_lines(checklist, spell,
                    [&](const ChecklistLine& line) { lines.push(take(line.requirement, line.depth, line.text)); });
        return lines;
    }

private:
    Phrase phrase_;
};

Node attempts_to_node(const std::vector<Attempt>& attempts, std::vector<Seq>& moments) {
    Column list;
    PastLines lines;
    for (const Attempt& attempt : attempts) {
        Node node = Node::object({{"from", attempt.from}, {"closest", attempt.closest.seq}});
        moments.push_back(attempt.closest.seq);
        if (attempt.from != 0) node.add("since", attempt.since_text());
        if (const std::string bar = attempt.bar_text(); !bar.empty()) node.add("bar", bar);
        if (attempt.is_abandoned) node.add("abandoned", true);
        if (!attempt.met) node.add("lines", lines.of(attempt.checklist));
        Node records = Node::array();
        for (const auto& [best, when, ever] : attempt.best) {
            records.push(lines.take(best, 0, requirement_text(best, lines.spell)));
            records.children.back().add("seq", when.seq);
            moments.push_back(when.seq);
        }
        if (attempt.best.size() > 1) node.add("best", std::move(records));
        list.add(to_json(node));
    }
    return list.to_node();
}

}  // namespace

Result<PastChecklists> PastChecklists::find(const EventSource& history, const Survey& survey, const Checks& checks) {
    const State now = counting_all(survey.end, checks.all());
    const Retrospect past{history, now, survey.timeline};
    std::vector<Check> bound = checks.all();
    std::vector<Pursuit> pursuits;
    for (Check& check : bound) {
        bind_families(check.conditions, *now.rules);
        if (check.trigger) {
            for (Bound& limit : check.trigger->bounds) bind_families(limit.quantity, *now.rules);
        }
        Pursuit& pursuit =
            pursuits.emplace_back(Pursuit{{check.conditions, check.trigger ? &*check.trigger : nullptr}, check.goal});
        if (check.version + 1 == survey.versions.size()) continue;
        pursuit.from = can_be_asked(check, survey) ? survey.versions[check.first_version].from : ~Seq{0};
        pursuit.until = survey.versions[check.version].until;
    }
    const auto attempts = find_attempts(past, pursuits, Attempts::all);
    if (!attempts) return attempts.error();

    std::vector<Question> questions;
    std::vector<std::pair<std::size_t, Seq>> askers;
    for (const Completion& completion : survey.completions) {
        const auto check = completion.is_imported ? std::nullopt : checks.of_goal(completion.goal, completion.seq);
        if (!check || (!bound[*check].trigger && completion.met == completion.seq)) continue;
        questions.push_back(
            {pursuits[*check].aim, can_be_asked(bound[*check], survey) ? completion.met : 0, true, completion.met_at});
        askers.emplace_back(*check, completion.seq);
    }
    const auto answers = checklists_at(past, questions);
    if (!answers) return answers.error();

    PastChecklists found;
    for (const std::vector<Attempt>& of_check : *attempts) {
        found.by_check.push_back(
            Node::object({{"attempts", attempts_to_node(of_check, found.moments)}, {"meetings", Node::object()}}));
    }
    PastLines lines;
    for (std::size_t number = 0; number < askers.size(); ++number) {
        const auto [check, seq] = askers[number];
        found.by_check[check].children.back().add(std::to_string(seq), lines.of((*answers)[number]));
    }
    return found;
}

}  // namespace waymark::replay

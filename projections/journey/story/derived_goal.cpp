#include "projections/journey/story/derived_goal.hpp"

#include <algorithm>

#include "projections/journey/model/words.hpp"

namespace waymark::detail::journey {

namespace {

/// "get", "glass", " for the shield"
struct Deed {
    std::string verb;
    std::string object;
    std::string purpose{};
};

/// Up to four are named.
std::string some_of(std::vector<std::string> words, std::string_view last) {
    constexpr std::size_t most_named = 4;
    if (words.size() > most_named) {
        words[most_named - 1] = std::to_string(words.size() - most_named + 1) + " more";
        words.resize(most_named);
    }
    return listed(words, last);
}

class GoalWriter {
public:
    GoalWriter(const Problem& problem, const Plan& winning)
        : problem_(problem), game_(problem.game), rules_(problem.rules()), winning_(winning) {}

    [[nodiscard]] GoalRule write(std::vector<const Landmark*> parts) const {
        std::ranges::sort(parts, {}, [&](const Landmark* part) { return id_for(*part, subject_of(*part)); });
        GoalRule goal{.chapter = true, .is_derived = true};
        const Landmark& first = *parts.front();
        goal.self.id = id_for(first, subject_of(first));
        const Entry* entry = first.region.empty() ? entry_for(first.alternatives.front()) : nullptr;
        if (entry != nullptr && !entry->is_family()) {
            for (const std::string& old_id : entry->was) goal.was.push_back(id_for(first, old_id));
        }
        std::vector<Deed> deeds;
        for (const Landmark* part : parts) {
            Condition any{Measure::any};
            for (const Predicate& one : part->alternatives) any.parts.push_back(condition_for(one));
            goal.conditions.push_back(any.parts.size() == 1 ? any.parts.front() : any);
            deeds.push_back(deed_for(*part));
        }
        goal.name = capitalised(joined(deeds));
        return goal;
    }

private:
    [[nodiscard]] Condition condition_for(const Predicate& leaf) const {
        if (leaf.form == Predicate::Form::at) return {Measure::visited, {rules_.places[leaf.number].self.id}};
        const VariableInfo& info = game_.variables[leaf.var];
        const Measure measure = info.is_held() ? Measure::has : info.measure;
        return {measure, {problem_.state.names[kind_measured_by(measure)][info.ordinal]}, leaf.number};
    }

    [[nodiscard]] const Entry* entry_for(const Predicate& leaf) const {
        const Condition condition = condition_for(leaf);
        return rules_.entry(kind_measured_by(condition.measure), game_.variables[leaf.var].ordinal,
                            condition.subject.id);
    }

    [[nodiscard]] std::string subject_of(const Landmark& landmark) const {
        return landmark.region.empty() ? condition_for(landmark.alternatives.front()).subject.id : landmark.region;
    }

    [[nodiscard]] std::string id_for(const Landmark& landmark, const std::string& subject) const {
        const Predicate& first = landmark.alternatives.front();
        const Measure measure = condition_for(first).measure;
        if (measure == Measure::has)
            return (first.number > 1 ? "get" + std::to_string(first.number) : "get") + "/" + subject;
        return (measure == Measure::visited ? "reach/" : measure == Measure::flag ? "set/" : "learn/") + subject;
    }

    [[nodiscard]] std::string name_of(const Predicate& leaf) const {
        const Entry* entry = entry_for(leaf);
        const bool is_named = entry != nullptr && !entry->is_family() && !entry->name.empty();
        return (leaf.number > 1 ? std::to_string(leaf.number) + " " : "") +
               (is_named ? entry->name : spelled_out(condition_for(leaf).subject.id));
    }

    [[nodiscard]] Deed deed_for(const Landmark& landmark) const {
        if (!landmark.region.empty()) return {"reach", capitalised(spelled_out(landmark.region))};
        std::vector<std::string> names;
        names.reserve(landmark.alternatives.size());
        for (const Predicate& one : landmark.alternatives) names.push_back(name_of(one));
        const Measure measure = condition_for(landmark.alternatives.front()).measure;
        const Move& move = game_.moves[winning_[landmark.move].move];
        if (measure != Measure::flag || move.verb != Verb::use || names.size() > 1)
            return {measure == Measure::knows ? "learn" : "get", some_of(names, " or "), purpose_of(landmark)};

        // A flag is named after the recipe that sets it.
        const RecipeRule& recipe = rules_.recipes[move.subject];
        const std::string phrase = recipe.name.empty() ? spelled_out(recipe.self.id) : recipe.name;
        const std::size_t space = std::min(phrase.find(' '), phrase.size());
        return {phrase.substr(0, space), phrase.substr(std::min(space + 1, phrase.size())), purpose_of(landmark)};
    }

    [[nodiscard]] std::string purpose_of(const Landmark& landmark) const {
        const VariableInfo& info = game_.variables[landmark.alternatives.front().var];
        if (info.is_held()) {
            const ItemRule& item = rules_.items[info.item];
            if (!item.socket.empty() && item.socket != item.self.id) return " for the " + spelled_out(item.socket);
        }
        if (landmark.opens != nowhere) {
            const PlaceRule& place = rules_.places[landmark.opens];
            return " to reach " + (place.name.empty() ? spelled_out(place.self.id) : place.name);
        }
        for (std::size_t at = landmark.move + 1; at < winning_.size() && info.is_held(); ++at) {
            const Move& move = game_.moves[winning_[at].move];
            if (move.verb != Verb::use || !landmark.is_read_by(game_, move.precondition())) continue;
            const auto product = std::ranges::find_if(
                move.gives, [&](const Delta& delta) { return game_.variables[delta.var].is_held(); });
            return product == move.gives.end() ? "" : " for " + name_of(Predicate::at_least(product->var));
        }
        return {};
    }

    /// Says a verb or a purpose once if all share it.
    static std::string joined(const std::vector<Deed>& deeds) {
        const auto is_shared = [&](std::string Deed::* part) {
            return std::ranges::count(deeds, deeds.front().*part, part) == std::ssize(deeds);
        };
        std::vector<std::string> words;
        for (const Deed& deed : deeds) {
            const bool has_verb = words.empty() || !is_shared(&Deed::verb) || deed.object.empty();
            words.push_back(has_verb ? deed.verb + (deed.object.empty() ? "" : " ") + deed.object : deed.object);
        }
        return some_of(std::move(words), " and ") + (is_shared(&Deed::purpose) ? deeds.front().purpose : "");
    }

    const Problem& problem_;
    const Model& game_;
    const BoundRules& rules_;
    const Plan& winning_;
};

}  // namespace

GoalRule derived_goal(const Problem& problem, const Plan& winning, const Milestone& milestone) {
    return GoalWriter(problem, winning).write(milestone.parts);
}

}  // namespace waymark::detail::journey

#include "projections/journey/graph/diagram.hpp"

#include <algorithm>

#include "projections/journey/graph/outline.hpp"
#include "projections/journey/model/words.hpp"

namespace waymark::detail::journey {

namespace {

using Id = DependencyGraph::Id;
using Shape = Diagram::Shape;
constexpr std::size_t none = Diagram::none;

class DiagramBuilder {
public:
    explicit DiagramBuilder(const State& state)
        : state_(state), rules_(*state.rules), graph_(state), outline_(graph_), numbers_(graph_.nodes.size(), none) {}

    Diagram draw() {
        diagram_.title = rules_.game_id + " " + rules_.version;
        std::vector<std::string> sinks = {"Only uses things up"};
        for (Id node = 0; node < graph_.nodes.size(); ++node) {
            const DependencyGraph::Node& own = graph_.nodes[node];
            if (own.kind == "recipe" && is_sink(node)) {
                sinks.push_back(own.name);
            } else if (own.kind == "goal" || own.kind == "recipe" || own.kind == "item" || own.kind == "region" ||
                       outline_.cycle_of(node) != 0) {
                for (const Id drawn : outline_.stand_ins(node)) number_of(drawn);
            }
        }
        for (std::size_t next = 0; next < subjects_.size(); ++next) connect(next);
        group();
        shorten_arrows(diagram_);
        if (sinks.size() > 1) diagram_.nodes.push_back({.shape = Shape::note, .lines = std::move(sinks)});
        return std::move(diagram_);
    }

private:
    [[nodiscard]] const RecipeRule& recipe_of(Id node) const {
        return *rules_.recipe(state_.names[Kind::recipe].find(graph_.nodes[node].id));
    }

    /// Whether a recipe brings nothing that anything needs.
    [[nodiscard]] bool is_sink(Id node) const {
        return outline_.is_reached(node) &&
               std::ranges::all_of(graph_.outputs[node],
                                   [&](Id output) {
                                       return graph_.nodes[output].kind == "knowledge" &&
                                              graph_.outputs[output].empty();
                                   }) &&
               !goods_text(rules_, recipe_of(node).takes).empty();
    }

    [[nodiscard]] std::vector<std::string> recipe_lines(Id node) const {
        const RecipeRule& recipe = recipe_of(node);
        std::vector<std::string> lines{recipe.shown_name()};
        std::vector<std::string> places;
        places.reserve(recipe.at.size());
        for (const Ref& place : recipe.at) places.push_back(rules_.place(place.ordinal)->shown_name());
        if (!places.empty()) lines.push_back("at " + listed(places, " or "));
        const std::string takes = goods_text(rules_, recipe.takes);
        std::vector<std::string> gains;
        if (std::string gives = goods_text(rules_, recipe.gives); !gives.empty()) gains.push_back(std::move(gives));
        for (const Ref& flag : recipe.unlocks.flags) gains.push_back(flag.id);
        if (!gains.empty()) lines.push_back((takes.empty() ? "" : takes + " ") + "→ " + listed(gains));
        return lines;
    }

    /// The name of an option, or of the main thing in it.
    [[nodiscard]] std::string name_of_option(Id node) const {
        const DependencyGraph::Node& own = graph_.nodes[node];
        if (!own.kind.empty()) return own.name;
        std::vector<std::string> names;
        for (const Id input : own.inputs) {
            if (!own.any && graph_.nodes[input].kind == "item") return graph_.nodes[input].name;
            names.push_back(name_of_option(input));
        }
        return names.empty() ? (own.any ? "impossible" : "nothing") : listed(names, own.any ? " or " : " and ");
    }

    [[nodiscard]] Diagram::Node describe(Id node) const {
        const DependencyGraph::Node& own = graph_.nodes[node];
        if (own.kind == "goal") return {Shape::side_goal, own.label(), {own.name}};
        if (own.kind == "recipe") return {Shape::step, own.label(), recipe_lines(node)};
        if (own.kind == "place") return {Shape::area, own.label(), {own.name}};
        if (own.kind == "region") return {Shape::area, {}, {"Reach " + own.name}};
        if (own.kind.empty()) return {Shape::choice, {}, {name_of_option(node)}};

        const Outline::Ids options = outline_.options(node);
        Diagram::Node thing{options.size() > 1 ? Shape::choice : Shape::step, own.label(), {own.name}};
        if (own.assumed) return {Shape::note, own.label(), {own.name, "assumed: up to the game"}};
        if (own.inputs.empty()) thing.lines.emplace_back("has no source");
        for (const Id option : own.kind == "item" ? options : Outline::Ids{}) {
            const DependencyGraph::Node& source = graph_.nodes[option];
            if (source.kind != "recipe")
                thing.lines.push_back(source.kind.empty() ? "carried at the start" : "lies at " + source.name);
        }
        return thing;
    }

    std::size_t add(Diagram::Node node, Id subject) {
        diagram_.nodes.push_back(std::move(node));
        subjects_.push_back(subject);
        return subjects_.size() - 1;
    }

    std::size_t number_of(Id node) {
        if (numbers_[node] != none) return numbers_[node];
        Diagram::Node drawn = describe(node);
        drawn.out_of_reach = !outline_.is_reached(node);
        drawn.in_cycle = outline_.cycle_of(node) != 0;
        return numbers_[node] = add(std::move(drawn), node);
    }

    void add_arrow(Id from, std::size_t to, bool alternative) {
        const std::size_t start = number_of(from);
        diagram_.arrows.push_back(
            {start, to, alternative, diagram_.nodes[start].in_cycle && diagram_.nodes[to].in_cycle});
    }

    void connect(std::size_t number) {
        const Id node = subjects_[number];
        if (node == DependencyGraph::none) return;
        if (!graph_.nodes[node].any) {
            for (const Id source : outline_.sources(graph_.nodes[node].inputs)) add_arrow(source, number, false);
            return;
        }
        const Outline::Ids options = outline_.options(node);
        // What every option needs gets one plain arrow.
        Outline::Ids common = options.empty() ? options : outline_.sources({options.front()});
        for (const Id option : options) {
            const Outline::Ids sources = outline_.sources({option});
            std::erase_if(common, [&](Id source) { return std::ranges::count(sources, source) == 0; });
        }
        for (const Id source : common) add_arrow(source, number, false);
        for (const Id option : options) {
            Outline::Ids sources = outline_.sources({option});
            std::erase_if(sources, [&](Id source) { return std::ranges::count(common, source) > 0; });
            std::size_t end = number;
            if (sources.size() > 1) {
                const bool in_cycle = outline_.cycle_of(option) != 0;
                end = add({.shape = Shape::both, .in_cycle = in_cycle}, DependencyGraph::none);
                diagram_.arrows.push_back({end, number, true, in_cycle});
            }
            for (const Id source : sources) add_arrow(source, end, end == number);
        }
    }

    /// Gives a group all that leads into it and has no group yet, goals aside.
    void claim_ancestors(std::size_t group) {
        for (bool grew = true; std::exchange(grew, false);) {
            for (const Diagram::Arrow& arrow : diagram_.arrows) {
                Diagram::Node& from = diagram_.nodes[arrow.from];
                if (diagram_.nodes[arrow.to].group != group || from.group != none || from.shape == Shape::side_goal)
                    continue;
                from.group = group;
                grew = true;
            }
        }
    }

    void group() {
        std::vector<Id> chapters;
        for (const Ref& goal : rules_.chapters.value()) {
            Diagram::Node& node = diagram_.nodes[numbers_[chapters.emplace_back(graph_.find("goal", goal.id))]];
            node.shape = Shape::chapter;
            node.group = diagram_.groups.size();
            diagram_.groups.push_back(
                {"Chapter " + std::to_string(chapters.size()) + ": " + goal.id, true, numbers_[chapters.back()]});
        }
        for (std::size_t number = 0; number < subjects_.size(); ++number) {
            if (diagram_.nodes[number].group != none || subjects_[number] == DependencyGraph::none) continue;
            const auto first =
                std::ranges::find_if(chapters, [&](Id goal) { return outline_.needs(goal, subjects_[number]); });
            if (first != chapters.end())
                diagram_.nodes[number].group = static_cast<std::size_t>(first - chapters.begin());
        }
        for (std::size_t chapter = 0; chapter < chapters.size(); ++chapter) claim_ancestors(chapter);
        for (const GoalRule& goal : rules_.goals) {
            const std::size_t number = numbers_[graph_.find("goal", goal.self.id)];
            Diagram::Node& node = diagram_.nodes[number];
            if (node.shape != Shape::side_goal || node.group != none) continue;
            node.group = diagram_.groups.size();
            claim_ancestors(node.group);
            if (std::ranges::count(diagram_.nodes, node.group, &Diagram::Node::group) == 1) {
                node.group = none;
            } else {
                diagram_.groups.push_back({"Side goal: " + goal.self.id, false, number});
            }
        }
    }

    const State& state_;
    const BoundRules& rules_;
    DependencyGraph graph_;
    Outline outline_;
    Diagram diagram_;
    std::vector<std::size_t> numbers_;  ///< By node of the graph: its node in the diagram.
    std::vector<Id> subjects_;          ///< The other way round.
};

}  // namespace

Diagram draw(const State& state) { return DiagramBuilder(state).draw(); }

}  // namespace waymark::detail::journey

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
    DiagramBuilder(const State& state, const DependencyGraph& graph, const Outline& outline)
        : state_(state), rules_(*state.rules), graph_(graph), outline_(outline), numbers_(graph.nodes.size(), none) {}

    /// Adds the nodes and their arrows. False once there are more than `most`.
    bool collect(const std::string& goal, std::size_t most) {
        for (Id node = 0; node < graph_.nodes.size(); ++node) {
            const DependencyGraph::Node& own = graph_.nodes[node];
            const bool is_whole = goal.empty() && !outline_.is_abridged();
            const bool is_wanted = goal.empty() ? own.kind == "goal" || outline_.cycle_of(node) != 0
                                                : own.kind == "goal" && own.id == goal;
            if (is_whole && own.kind == "recipe" && is_sink(node)) {
                sinks_.push_back(own.name);
            } else if (is_wanted ||
                       (is_whole && (own.kind == "recipe" || own.kind == "item" || own.kind == "region"))) {
                if (own.kind == "goal" && outline_.is_abridged()) merge_with_namesake(node);
                for (const Id drawn : outline_.stand_ins(node)) number_of(drawn);
            }
            if (subjects_.size() > most) return false;
        }
        for (std::size_t next = 0; next < subjects_.size() && subjects_.size() <= most; ++next) connect(next);
        return subjects_.size() <= most;
    }

    Diagram finish() {
        diagram_.title = rules_.game_id + " " + rules_.version;
        diagram_.is_abridged = outline_.is_abridged();
        const std::vector<Id> chapters = mark_chapters();
        if (std::ranges::all_of(rules_.places, &std::string::empty, &PlaceRule::area)) {
            group_by_goal(chapters);
        } else {
            group_by_area();
        }
        shorten_arrows(diagram_);
        if (sinks_.size() > 1) diagram_.nodes.push_back({.shape = Shape::note, .lines = std::move(sinks_)});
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
        if (outline_.is_abridged()) return lines;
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
        if (own.kind == "region") {
            Diagram::Node region{Shape::area, {}, {"Reach " + own.name}};
            if (own.rooms > 1) region.lines.push_back("and " + std::to_string(own.rooms - 1) + " more");
            return region;
        }
        if (own.kind.empty() && outline_.is_abridged() && !outline_.options(node).empty()) {
            const std::string others = "or " + std::to_string(own.inputs.size() - 1) + " more";
            return {Shape::choice, {}, {name_of_option(outline_.options(node).front()), others}};
        }
        if (own.kind.empty()) return {Shape::choice, {}, {name_of_option(node)}};

        const Outline::Ids options = outline_.options(node);
        Diagram::Node thing{options.size() > 1 ? Shape::choice : Shape::step, own.label(), {own.name}};
        if (own.assumed) return {Shape::note, own.label(), {own.name, "assumed: up to the game"}};
        if (own.inputs.empty()) thing.lines.emplace_back("has no source");
        for (const Id option : own.kind == "item" && !outline_.is_abridged() ? options : Outline::Ids{}) {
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

    /// A goal that only marks a recipe of the same name is drawn in its place.
    void merge_with_namesake(Id goal) {
        const Outline::Ids sources = outline_.sources(graph_.nodes[goal].inputs);
        if (sources.size() != 1 || numbers_[sources.front()] != none) return;
        const DependencyGraph::Node& source = graph_.nodes[sources.front()];
        if (source.kind != "recipe" || source.name != graph_.nodes[goal].name) return;
        const std::size_t number = numbers_[sources.front()] = number_of(goal);
        subjects_[number] = sources.front();
    }

    void add_arrow(Id from, std::size_t to, bool alternative) {
        const std::size_t start = number_of(from);
        if (start == to && !diagram_.nodes[to].in_cycle) return;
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

    /// Gives a group all that leads into it and has no group yet, goals aside unless it is abridged.
    void claim_ancestors(std::size_t group) {
        for (bool grew = true; std::exchange(grew, false);) {
            for (const Diagram::Arrow& arrow : diagram_.arrows) {
                Diagram::Node& from = diagram_.nodes[arrow.from];
                if (diagram_.nodes[arrow.to].group != group || from.group != none ||
                    (from.shape == Shape::side_goal && !outline_.is_abridged()))
                    continue;
                from.group = group;
                grew = true;
            }
        }
    }

    /// Returns those that are drawn.
    std::vector<Id> mark_chapters() {
        std::vector<Id> chapters;
        for (const Ref& goal : rules_.chapters.value()) {
            const Id node = graph_.find("goal", goal.id);
            if (numbers_[node] == none) continue;
            diagram_.nodes[numbers_[node]].shape = Shape::chapter;
            chapters.push_back(node);
        }
        return chapters;
    }

    void group_by_area() {
        for (const PlaceRule& place : rules_.places) {
            if (place.area.empty() || std::ranges::count(diagram_.groups, place.area, &Diagram::Group::title) > 0)
                continue;
            bool is_drawn = false;
            for (std::size_t number = 0; number < subjects_.size(); ++number) {
                if (subjects_[number] == DependencyGraph::none || graph_.nodes[subjects_[number]].area != place.area)
                    continue;
                diagram_.nodes[number].group = diagram_.groups.size();
                is_drawn = true;
            }
            if (is_drawn) diagram_.groups.push_back({place.area});
        }
        // A goal goes with what completes it, and anything else that is nowhere with what it leads to.
        for (bool grew = true; std::exchange(grew, false);) {
            for (const Diagram::Arrow& arrow : diagram_.arrows) {
                Diagram::Node& from = diagram_.nodes[arrow.from];
                Diagram::Node& to = diagram_.nodes[arrow.to];
                const bool leads_to_goal = to.shape == Shape::chapter || to.shape == Shape::side_goal;
                std::size_t& group = leads_to_goal && to.group == none ? to.group : from.group;
                if (group != none || from.group == to.group) continue;
                group = std::min(from.group, to.group);
                grew = true;
            }
        }
    }

    void group_by_goal(const std::vector<Id>& chapters) {
        for (const Id chapter : chapters) {
            const std::string& id = graph_.nodes[chapter].id;
            const auto position = std::ranges::find(*rules_.chapters, id, &Ref::id) - rules_.chapters->begin();
            const std::string title = "Chapter " + std::to_string(position + 1);
            diagram_.nodes[numbers_[chapter]].group = diagram_.groups.size();
            diagram_.groups.push_back(
                {std::string(title).append(": ").append(id), true, numbers_[chapter], none, title});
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
            if (number == none) continue;
            Diagram::Node& node = diagram_.nodes[number];
            if (node.shape != Shape::side_goal || node.group != none) continue;
            node.group = diagram_.groups.size();
            claim_ancestors(node.group);
            if (std::ranges::count(diagram_.nodes, node.group, &Diagram::Node::group) == 1 && !outline_.is_abridged()) {
                node.group = none;
            } else {
                diagram_.groups.push_back(
                    {"Side goal: " + goal.self.id, false, number, none, outline_.is_abridged() ? "side goals" : ""});
            }
        }
    }

    const State& state_;
    const BoundRules& rules_;
    const DependencyGraph& graph_;
    const Outline& outline_;
    std::vector<std::string> sinks_{"Only uses things up"};
    Diagram diagram_;
    std::vector<std::size_t> numbers_;  ///< By node of the graph: its node in the diagram.
    std::vector<Id> subjects_;          ///< The other way round.
};

}  // namespace

Diagram draw(const State& state, const std::string& goal, bool may_abridge) {
    const std::size_t most_in_full = may_abridge ? 120 : SIZE_MAX;
    const DependencyGraph graph(state);
    Outline outline(graph);
    for (const std::size_t most_options : {0U, 3U}) {
        outline.abridge(most_options);
        DiagramBuilder builder(state, graph, outline);
        if (builder.collect(goal, most_in_full)) return builder.finish();
    }
    outline.abridge(1);
    DiagramBuilder builder(state, graph, outline);
    builder.collect(goal, SIZE_MAX);
    return builder.finish();
}

}  // namespace waymark::detail::journey

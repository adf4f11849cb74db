#include <array>

#include "events/utf8.hpp"
#include "projections/journey/graph/diagram.hpp"

namespace waymark::detail::journey {

namespace {

constexpr std::string_view legend =
    "Arrows run from what is needed to what needs it. Dashed: one of them will do. Red: a cycle. Grey: out of reach.";

constexpr std::string_view abridgement =
    "Abridged: it leaves out what no goal needs, small rooms and later alternatives.";

/// How one shape looks in each language.
struct Look {
    std::string_view name;
    std::string_view dot_shape;
    std::string_view fill;
    std::string_view mermaid_open;
    std::string_view mermaid_close;
};

constexpr std::array<Look, 8> looks{{
    {"step", "box", "#ffffff", "[", "]"},
    {"chapter", "box", "#ffd966", "([", "])"},
    {"side_goal", "box", "#cfe8c4", "([", "])"},
    {"area", "ellipse", "#cfe2f3", "(", ")"},
    {"choice", "hexagon", "#ead9f5", "{{", "}}"},
    {"both", "point", "#555555", "((", "))"},
    {"note", "note", "#f5f5f5", "[/", "/]"},
    {"tag", "plaintext", "#f0ece0", ">", "]"},
}};
constexpr std::size_t longest_line = 200;
constexpr std::string_view grey = "#d0d0d0";
constexpr std::string_view red = "#cc0000";

const Look& look_of(const Diagram::Node& node) { return looks.at(static_cast<std::size_t>(node.shape)); }

/// Spells out as a character reference whatever either language could take for markup. Long text is cut short.
std::string escaped(std::string_view text, std::string_view reference) {
    std::string safe;
    for (const char letter : shortened(text, longest_line)) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == 0x7F) {
            safe += ' ';
        } else if (byte == '\\' && reference == "&#") {
            safe += "\\\\";
        } else if (std::string_view("\"&<>#`\\%$*[]{}|;").find(letter) != std::string_view::npos) {
            safe += std::string(reference) + std::to_string(byte) + ";";
        } else {
            safe += letter;
        }
    }
    return safe;
}

std::string for_dot(std::string_view text) { return escaped(text, "&#"); }
std::string for_mermaid(std::string_view text) { return escaped(text, "#"); }
/// Breaks a long line at spaces.
std::string wrapped_for_dot(std::string_view whole) {
    constexpr std::size_t width = 26;
    const std::string kept(shortened(whole, longest_line));
    std::string_view line = kept;
    std::string text;
    while (line.size() > width) {
        const std::size_t space = std::min(line.rfind(' ', width), line.find(' ', width));
        if (space == std::string_view::npos || space == 0 || space + 1 == line.size()) break;
        text += for_dot(line.substr(0, space)) + "<br/>";
        line.remove_prefix(space + 1);
    }
    return text + for_dot(line) + (line.empty() ? " " : "");
}

std::string name_of_node(std::size_t number) { return "n" + std::to_string(number); }

std::string dot_node(const Diagram::Node& node, std::size_t number) {
    const bool is_goal = node.shape == Diagram::Shape::chapter || node.shape == Diagram::Shape::side_goal;
    std::string label;
    for (const std::string& line : node.lines) {
        const std::string text = wrapped_for_dot(line);
        const bool is_heading = label.empty() && node.shape != Diagram::Shape::tag;
        if (!label.empty()) label += "<br/>";
        label += is_heading ? "<b>" + text + "</b>" : "<font point-size=\"10\">" + text + "</font>";
    }
    std::string text = name_of_node(number) + " [label=" + (label.empty() ? "\"\"" : "<" + label + ">");
    text += ", shape=" + std::string(look_of(node).dot_shape);
    text += ", fillcolor=\"" + std::string(node.out_of_reach ? grey : look_of(node).fill) + "\"";
    if (is_goal) text += ", style=\"filled,rounded\"";
    if (node.in_cycle) text += ", penwidth=2.5, color=\"" + std::string(red) + "\"";
    if (!node.subject.empty()) text += ", tooltip=\"" + for_dot(node.subject) + "\"";
    return text + "];\n";
}

std::string mermaid_node(const Diagram::Node& node, std::size_t number) {
    std::string label;
    for (const std::string& line : node.lines) label += (label.empty() ? "" : "<br/>") + for_mermaid(line);
    const Look& look = look_of(node);
    return name_of_node(number) + std::string(look.mermaid_open) + "\"" + (label.empty() ? "and" : label) + "\"" +
           std::string(look.mermaid_close) + ":::" +
           std::string(node.in_cycle       ? "cycle"
                       : node.out_of_reach ? "out_of_reach"
                                           : look.name) +
           "\n";
}

std::string nodes_of(const Diagram& diagram, std::size_t group,
                     std::string (*write)(const Diagram::Node&, std::size_t)) {
    std::string text;
    for (std::size_t number = 0; number < diagram.nodes.size(); ++number) {
        if (diagram.nodes[number].group == group)
            text += (group == Diagram::none ? "  " : "    ") + write(diagram.nodes[number], number);
    }
    return text;
}

/// Unseen arrows that put each chapter wholly below the one before, and each side goal below what it rests on.
std::string dot_stacking(const Diagram& diagram) {
    Marks led_to(diagram.nodes.size());
    Marks leads_on(diagram.nodes.size());
    for (const Diagram::Arrow& arrow : diagram.arrows) {
        if (diagram.nodes[arrow.from].group == diagram.nodes[arrow.to].group)
            led_to[arrow.to] = leads_on[arrow.from] = 1;
    }
    std::string text;
    for (std::size_t number = 0; number < diagram.nodes.size(); ++number) {
        const std::size_t group = diagram.nodes[number].group;
        if (led_to[number] != 0 || group == Diagram::none || group == 0) continue;
        const bool follows = diagram.groups[group].is_chapter && !diagram.is_abridged;
        const std::size_t above = follows ? group - 1 : diagram.groups[group].below;
        for (std::size_t end = 0; above != Diagram::none && end < diagram.nodes.size(); ++end) {
            const bool is_last = diagram.is_abridged || diagram.groups[above].goal == Diagram::none
                                     ? diagram.nodes[end].group == above && leads_on[end] == 0
                                     : end == diagram.groups[above].goal;
            if (is_last) text += "  " + name_of_node(end) + " -> " + name_of_node(number) + " [style=invis];\n";
        }
    }
    return text;
}

}  // namespace

std::string to_dot(const Diagram& diagram) {
    std::string text =
        "digraph journey {\n  graph [fontname=Helvetica, fontsize=14, labelloc=t, labeljust=l, newrank=true, "
        "nodesep=0.25, ranksep=0.35, label=\"" +
        for_dot(diagram.title) + "\\l" + std::string(legend) +
        (diagram.is_abridged ? "\\l" + std::string(abridgement) : "") + "\\l\"" +
        (diagram.is_abridged ? ", ranksep=0.17, nodesep=0.1" : "") +
        "];\n"
        "  node [fontname=Helvetica, fontsize=12, style=filled, color=\"#555555\", margin=\"0.1,0.05\"];\n"
        "  edge [color=\"#555555\", arrowsize=0.7];\n";
    if (diagram.is_abridged) text += "  node [height=0.2, margin=\"0.05,0.02\"];\n  edge [arrowsize=0.5];\n";
    for (std::size_t group = 0; group < diagram.groups.size(); ++group) {
        const Diagram::Group& box = diagram.groups[group];
        text +=
            "  subgraph cluster_" + std::to_string(group) + " {\n    graph [label=\"" + for_dot(box.title) +
            "\", style=\"filled,rounded\", " +
            (box.is_chapter ? R"(color="#bf9000", fillcolor="#fff9e5")" : R"(color="#6aa84f", fillcolor="#f3f9f0")") +
            "];\n" + nodes_of(diagram, group, dot_node) + "  }\n";
    }
    text += nodes_of(diagram, Diagram::none, dot_node);
    for (const Diagram::Arrow& arrow : diagram.arrows) {
        text += "  " + name_of_node(arrow.from) + " -> " + name_of_node(arrow.to);
        if (arrow.alternative) text += " [style=dashed]";
        if (arrow.in_cycle) text += " [penwidth=2.5, color=\"" + std::string(red) + "\"]";
        text += ";\n";
    }
    return text + dot_stacking(diagram) + "}\n";
}

std::string to_mermaid(const Diagram& diagram) {
    std::string text = "flowchart TD\n  %% " + std::string(legend) + "\n";
    if (diagram.is_abridged) text += "  %% " + std::string(abridgement) + "\n";
    for (std::size_t group = 0; group < diagram.groups.size(); ++group) {
        text += "  subgraph g" + std::to_string(group) + "[\"" + for_mermaid(diagram.groups[group].title) + "\"]\n" +
                nodes_of(diagram, group, mermaid_node) + "  end\n";
    }
    text += nodes_of(diagram, Diagram::none, mermaid_node);
    for (std::size_t number = 0; number < diagram.arrows.size(); ++number) {
        const Diagram::Arrow& arrow = diagram.arrows[number];
        text +=
            "  " + name_of_node(arrow.from) + (arrow.alternative ? " -.-> " : " --> ") + name_of_node(arrow.to) + "\n";
        if (arrow.in_cycle)
            text += "  linkStyle " + std::to_string(number) + " stroke:" + std::string(red) + ",stroke-width:3px\n";
    }
    for (const Look& look : looks) {
        if (look.name != "both")
            text += "  classDef " + std::string(look.name) + " fill:" + std::string(look.fill) + ",color:#000\n";
    }
    return text + "  classDef out_of_reach fill:" + std::string(grey) +
           ",color:#000\n  classDef cycle fill:" + std::string(grey) + ",color:#000,stroke:" + std::string(red) +
           ",stroke-width:3px\n";
}

}  // namespace waymark::detail::journey

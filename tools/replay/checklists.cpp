#include "tools/replay/checklists.hpp"

#include "tools/replay/packing.hpp"

namespace waymark::replay {

using namespace detail;

namespace {

void add_past_lines(const Node& checklist, int depth, Node& lines) {
    for (const Node& requirement : checklist.children) {
        const std::string& measure = requirement["measure"].text;
        const bool is_list = (measure == name_of(Measure::any) || measure == name_of(Measure::all));
        const bool has_size = measure == name_of(Measure::action) && !requirement["limits"].children.empty();
        Phrase phrase;
        phrase.add_numbers_in(is_list ? list_heading(measure, requirement["id"].text) : requirement["text"].text);
        if (has_size) phrase.add_numbers_in("; it was " + requirement["current"].text);
        Node line = Node::object({{"depth", depth},
                                  {"met", requirement["met"]},
                                  {"text", pieces_of(phrase.text, phrase.amounts.size())},
                                  {"amounts", Node::array(phrase.amounts)}});
        if (const Node* seq = requirement.find("seq")) line.add("seq", *seq);
        lines.push(std::move(line));
        if (is_list) add_past_lines(requirement["parts"], depth + 1, lines);
    }
}

}  // namespace

Node past_lines(const Node& checklist) {
    Node lines = Node::array();
    add_past_lines(checklist, 0, lines);
    return lines;
}

Node attempts_to_node(const std::vector<Attempt>& attempts) {
    Column list;
    for (const Attempt& attempt : attempts) {
        Node node = Node::object({{"from", attempt.from}, {"closest", attempt.closest}});
        if (!attempt.met) node.add("lines", past_lines(attempt.requirements));
        if (attempt.best.children.size() > 1) node.add("best", past_lines(attempt.best));
        list.add(to_json(node));
    }
    return list.to_node();
}

}  // namespace waymark::replay

#include "store/debugger/diff.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "events/utf8.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/state_json.hpp"
#include "store/debugger/event_text.hpp"
#include "store/debugger/moment.hpp"
#include "store/debugger/things.hpp"

namespace waymark::detail {
namespace {

/// The keys that lead to a value in the state's JSON. A member of a set is a key whose value is true.
using KeyPath = std::vector<std::string>;
using Leaves = std::map<KeyPath, Node>;

void flatten(const Node& node, const KeyPath& path, Leaves& leaves) {
    for (const Node& child : node.children) {
        KeyPath longer = path;
        longer.push_back(node.is(Node::Type::array) ? child.text : child.key);
        if (node.is(Node::Type::array)) {
            leaves[longer] = true;
        } else if (child.is(Node::Type::array) || child.is(Node::Type::object)) {
            flatten(child, longer, leaves);
        } else if (!child.is(Node::Type::null)) {
            leaves[longer] = child;
        }
    }
}

Leaves leaves_of(const State& state) {
    Node node = state_to_node(state);
    std::erase_if(node.children, [](const Node& part) {
        return part.key == "seq" || part.key == "time" || part.key == "digest" || part.key == "chapters" ||
               part.key == "checkpoints" || part.key == "data";
    });
    Leaves leaves;
    flatten(node, {}, leaves);
    return leaves;
}

void add_change(const KeyPath& path, const Node& before, const Node& after, Report& changes) {
    Node change = Node::object({{"path", Node::array(path)}, {"before", before}, {"after", after}});
    std::string name;
    for (const std::string& key : path) name += (name.empty() ? "" : " ") + key;
    const Node& only = before.is(Node::Type::null) ? after : before;
    const auto shown = [](const Node& value) { return shortened(value.text, 200); };

    if (before.is(Node::Type::null) || after.is(Node::Type::null)) {
        changes.say((&only == &after ? "+ " : "- ") + name + (only.is_true() ? "" : ": " + shown(only)));
    } else {
        changes.say("~ " + name + ": " + shown(before) + " -> " + shown(after));
        const auto old_amount = Amount::parse(before.text);
        const auto new_amount = Amount::parse(after.text);
        if (old_amount && new_amount && path.front() != "game" && path.front() != "place") {
            const Amount difference = *new_amount - *old_amount;
            changes.lines.back() += (difference.is_negative() ? " (" : " (+") + difference.to_string() + ")";
            change.add("change", difference);
        }
    }
    changes.json.push(std::move(change));
}

Report changes_between(const State& from, const State& to) {
    std::map<KeyPath, std::pair<Node, Node>> both;
    for (auto& [path, value] : leaves_of(from)) both[path].first = std::move(value);
    for (auto& [path, value] : leaves_of(to)) both[path].second = std::move(value);
    Report changes{.json = Node::array()};
    for (const auto& [path, values] : both) {
        if (to_json(values.first) != to_json(values.second)) add_change(path, values.first, values.second, changes);
    }
    if (changes.lines.empty()) changes.say("The states are the same.");
    return changes;
}

void rename(State& state, Kind kind, Ordinal ordinal, const std::string& id, Report& renames) {
    const std::string old = state.names[kind][ordinal];
    if (old == id) return;
    renames.say("= " + label(kind, old) + " is now " + in_quotes(id));
    renames.json.push(Node::object({{"kind", name_of(kind)}, {"was", old}, {"id", id}}));
    state.names[kind].assign(ordinal, id);
}

/// Gives the things of `older` the ids that the rules of `newer` have for them.
void follow_was(State& older, const State& newer, Report& renames) {
    if (!newer.rules) return;
    const auto follow = [&](Kind kind, const auto& entries) {
        for (const Entry& entry : entries) {
            for (const std::string& was : entry.was) {
                const Ordinal ordinal = older.names[kind].find(was);
                const bool free = older.names[kind].find(entry.self.id) == no_ordinal;
                if (ordinal != no_ordinal && free) rename(older, kind, ordinal, entry.self.id, renames);
            }
        }
    };
    visit_sections(follow, *newer.rules);
}

Report compare(const State& from, const State& to, Report renames) {
    const auto moment = [](const State& state) { return Node::object({{"seq", state.seq}, {"time", state.time}}); };
    Report report{.json = Node::object({{"from", moment(from)}, {"to", moment(to)}})};
    report.say("From " + moment_text(from.seq, from.time) + " to " + moment_text(to.seq, to.time) + ":");
    report.json.add("renames", report.absorb(std::move(renames), "  "));
    report.json.add("changes", report.absorb(changes_between(from, to), "  "));
    return report;
}

auto content(const Event& event, const TextTable& texts) {
    return std::tuple{event.type,   event.ends,  event.subject,    event.object,      event.time,
                      event.amount, event.total, texts[event.why], texts[event.name], texts[event.data]};
}

/// How many events, up to `most`, the two histories begin with alike.
Result<Seq> shared_events(const Archive& first, const Archive& second, Seq most) {
    // Each opening of a scan costs a chunk, so the first history is compared in long runs.
    constexpr std::size_t run_length = 1U << 16U;
    Seq shared = 0;
    EventBatch run;
    Status second_read;
    const auto run_matches = [&] {
        std::size_t done = 0;
        second_read = second.scan(shared, [&](std::span<const Event> events, const TextTable& texts, Seq) {
            return std::ranges::all_of(events, [&](const Event& event) {
                const bool same = done < run.size() && content(event, texts) == content(run.events[done], run.texts);
                done += same ? 1 : 0;
                return same;
            });
        });
        shared += done;
        const bool whole = done == run.size();
        run.clear();
        return whole && shared < most;
    };
    const Status first_read = first.scan(0, [&](std::span<const Event> events, const TextTable& texts, Seq) {
        run.append(events, texts);
        return (run.size() < run_length && run.texts.bytes() < run_length * 64) || run_matches();
    });
    if (!first_read) return first_read.error();
    if (!run.empty()) run_matches();
    if (!second_read) return second_read.error();
    return std::min(shared, most);
}

}  // namespace

Report diff_moments(State from, State to) {
    State& earlier = from.seq < to.seq ? from : to;
    const State& later = from.seq < to.seq ? to : from;
    Report renames{.json = Node::array()};
    for (std::size_t number = 0; number < kind_count; ++number) {
        const auto kind = static_cast<Kind>(number);
        for (Ordinal ordinal = 0; ordinal < earlier.names[kind].size(); ++ordinal) {
            rename(earlier, kind, ordinal, later.names[kind][ordinal], renames);
        }
    }
    return compare(from, to, std::move(renames));
}

Result<Report> diff_saves(const Archive& first, State from, const Archive& second, State to) {
    const Seq shorter = std::min(from.seq, to.seq);
    const auto shared = shared_events(first, second, shorter);
    if (!shared) return shared.error();
    Report renames{.json = Node::array()};
    follow_was(from, to, renames);
    follow_was(to, from, renames);
    Report report = compare(from, to, std::move(renames));

    const std::string count = std::to_string(*shared);
    if (*shared < shorter) {
        report.say("The histories part at event " + std::to_string(*shared + 1) + ".");
    } else if (from.seq == to.seq) {
        report.say("The histories are the same.");
    } else {
        report.say(std::string("The ") + (from.seq > to.seq ? "first" : "second") +
                   " history goes on from the other, which ends at event " + count + ".");
    }
    report.json.add("shared_events", *shared);
    return report;
}

}  // namespace waymark::detail

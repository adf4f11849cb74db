#include "projections/state/state_json.hpp"

#include <xxhash.h>

#include <algorithm>

#include "events/codec/history_hash.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/reports.hpp"
#include "projections/text/canonical.hpp"

namespace waymark::detail {
namespace {

Node sorted(Node object) {
    std::ranges::sort(object.children, {}, &Node::key);
    return object;
}

/// Lists either the content that the rules name or the content that they do not.
///
/// The digest is a hash of exactly this text, so it must never change. Further keys belong in `state_to_node`.
struct Listing {
    const State& state;
    bool active;

    [[nodiscard]] Node contents() const {
        const auto currency = [&](Ordinal ordinal) {
            const Currency c = state.currency(ordinal);
            return Node::object({{"balance", c.balance}, {"earned", c.earned}, {"spent", c.spent}});
        };
        const auto generator = [](const Generator& g) {
            return Node::object({{"owned", g.owned},
                                 {"purchased_count", g.purchased_count},
                                 {"unlocked", g.unlocked},
                                 {"available", g.available}});
        };
        const auto value = [](const Value& v) { return v.json.empty() ? Node{} : verbatim_json(v.json.text()); };
        const auto count = [](std::int64_t n) { return n == 0 ? Node{} : Node(n); };
        const bool has_place = state.place != no_ordinal && listed(Kind::place, state.place);

        Node all = Node::object();
        all.add("currencies", table(Kind::currency, currency));
        all.add("generators", table(Kind::generator, state.generators, generator));
        all.add("flags", set(Kind::flag, state.flags));
        all.add("knowledge", set(Kind::knowledge, state.knowledge));
        all.add("goals", set(Kind::goal, state.goals));
        all.add("values", table(Kind::value, state.values, value));
        all.add("place", has_place ? Node(state.names[Kind::place][state.place]) : Node{});
        all.add("visited", set(Kind::place, state.visited));
        all.add("carried", table(Kind::item, state.carried, count));
        all.add("installed", set(Kind::item, state.installed));
        all.add("lying", lying());
        all.add("used", set(Kind::recipe, state.used));
        all.add("working", set(Kind::recipe, state.working));
        // Format 1 had no stats, and its digests stand.
        Node stats =
            table(Kind::stat, [&](Ordinal stat) { return state.stats[stat] ? Node(*state.stat(stat)) : Node{}; });
        if (!stats.children.empty()) all.add("stats", std::move(stats));
        if (Node all_rates = rates();
            std::ranges::any_of(all_rates.children, [](const Node& n) { return !n.children.empty(); }))
            all.add("rates", std::move(all_rates));
        if (!active) std::erase_if(all.children, [](const Node& n) { return n.text.empty() && n.children.empty(); });
        return all;
    }

    [[nodiscard]] Node rates() const {
        Node currencies = Node::object();
        Node stats = Node::object();
        for (const auto& [thing, rate] : state.rates) {
            const auto [kind, ordinal] = thing;
            if (listed(kind, ordinal))
                (kind == Kind::stat ? stats : currencies).add(state.names[kind][ordinal], rate.per_second);
        }
        return Node::object({{"currencies", sorted(std::move(currencies))}, {"stats", sorted(std::move(stats))}});
    }

private:
    [[nodiscard]] bool listed(Kind kind, Ordinal ordinal) const { return state.is_active(kind, ordinal) == active; }

    /// Leaves out what `describe` gives null for.
    template <class List, class Describe>
    [[nodiscard]] Node table(Kind kind, const List& things, const Describe& describe) const {
        return table(kind, [&](Ordinal ordinal) { return describe(things[ordinal]); });
    }
    template <class Describe>
    [[nodiscard]] Node table(Kind kind, const Describe& describe) const {
        Node object = Node::object();
        for (Ordinal ordinal = 0; ordinal < state.names[kind].size(); ++ordinal) {
            Node thing = listed(kind, ordinal) ? describe(ordinal) : Node{};
            if (!thing.is(Node::Type::null)) object.add(state.names[kind][ordinal], std::move(thing));
        }
        return sorted(std::move(object));
    }

    [[nodiscard]] Node set(Kind kind, const Marks& marks) const {
        Node list = Node::array();
        for (Ordinal ordinal = 0; ordinal < state.names[kind].size(); ++ordinal) {
            if (marks[ordinal] != 0 && listed(kind, ordinal)) list.push(state.names[kind][ordinal]);
        }
        std::ranges::sort(list.children, {}, &Node::text);
        return list;
    }

    [[nodiscard]] Node lying() const {
        std::map<std::string_view, Node> by_place;
        for (const auto& [where, pile] : state.piles) {
            const auto [place, item] = where;
            if (place == no_ordinal || pile.count == 0) continue;
            if ((state.is_active(Kind::place, place) && state.is_active(Kind::item, item)) != active) continue;
            Node& items = by_place.try_emplace(state.names[Kind::place][place], Node::object()).first->second;
            items.add(state.names[Kind::item][item], pile.count);
        }
        Node object = Node::object();
        for (auto& [place, items] : by_place) object.add(place, sorted(std::move(items)));
        return object;
    }
};

Node all_contents(const State& state) {
    Node all = Listing{state, true}.contents();
    all.add("dormant", Listing{state, false}.contents());
    return all;
}

std::string digest_of(const Node& contents) {
    const std::string bytes = "waymark-state-1\n" + to_json(contents);
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return hash_text(hash.high64) + hash_text(hash.low64);
}

/// By section and id.
Node data_of(const State& state) {
    Node sections = Node::object();
    if (!state.rules) return sections;
    visit_lists(
        [&](std::string_view section, const auto& entries) {
            Node by_id = Node::object();
            for (const Entry& entry : entries) {
                if (!entry.data.empty() && !entry.self.id.empty()) by_id.add(entry.self.id, verbatim_json(entry.data));
            }
            if (!by_id.children.empty()) sections.add(section, std::move(by_id));
        },
        *state.rules);
    return sections;
}

}  // namespace

std::string digest(const State& state) { return digest_of(all_contents(state)); }

std::vector<Chapter> chapters_of(const State& state) {
    std::vector<Chapter> chapters;
    if (!state.rules || !state.rules->chapters) return chapters;
    for (const Ref& ref : *state.rules->chapters) {
        if (const GoalRule* goal = state.rules->goal(ref.ordinal)) {
            chapters.push_back({ref.id, goal->shown_name(), state.goals[ref.ordinal] != 0});
        }
    }
    return chapters;
}

Node state_to_node(const State& state) {
    Node contents = all_contents(state);
    Node root = Node::object({{"seq", state.seq}, {"time", state.time}, {"digest", digest_of(contents)}});
    root.add("game",
             state.rules ? Node::object({{"id", state.rules->game_id}, {"version", state.rules->version}}) : Node{});
    for (Node& part : contents.children) root.children.push_back(std::move(part));
    if (root.find("stats") == nullptr) root.add("stats", Node::object());
    if (root.find("rates") == nullptr) root.add("rates", Listing{state, true}.rates());
    Node checkpoints = Node::object();
    for (const auto& [name, seq] : state.checkpoints) checkpoints.add(name, seq);
    root.add("checkpoints", std::move(checkpoints));
    Node receipts = Node::array();
    for (const auto& [id, receipt] : state.sharing.receipts) {
        if (!receipt.is_owed) receipts.push(id);
    }
    if (!receipts.children.empty()) root.add("receipts", std::move(receipts));
    if (state.sharing.is_profile) root.add("profile", true);

    const std::vector<Chapter> chapters = chapters_of(state);
    root.add("chapters", write_as(As<shape::List<Chapter>>{}, chapters));
    root.add("chapters_completed", std::ranges::count(chapters, true, &Chapter::completed));
    if (Node data = data_of(state); !data.children.empty()) root.add("data", std::move(data));
    return root;
}

}  // namespace waymark::detail

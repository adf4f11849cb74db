#include "migrate/importers/findings.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;

/// A larger table of which nothing was taken is reported as one field.
constexpr std::size_t most_members_listed = 20;

/// `step` is a pointer's segment with its leading slash.
const Node* follow_step(const Node& parent, std::string_view step) {
    if (parent.is(Type::object)) {
        std::string key;
        for (std::size_t i = 1; i < step.size(); ++i) key += step[i] != '~' ? step[i] : step[++i] == '0' ? '~' : '/';
        return parent.find(key);
    }
    std::size_t index = 0;
    const auto [end, failure] = std::from_chars(step.data() + 1, step.data() + step.size(), index);
    const bool is_index = failure == std::errc{} && end == step.data() + step.size();
    return is_index && index < parent.children.size() ? &parent.children[index] : nullptr;
}

const Node* follow(const Node& root, std::string_view pointer) {
    const Node* node = &root;
    while (node != nullptr && !pointer.empty()) {
        const std::string_view step = pointer.substr(0, pointer.find('/', 1));
        node = follow_step(*node, step);
        pointer.remove_prefix(step.size());
    }
    return node;
}

/// A currency's table without any known field is taken for an amount, so that it fails rather than is lost.
bool is_table_of_fields(Kind kind, const Node& node) {
    const auto has = [&](const std::string& key) { return node.find(key) != nullptr; };
    if (!node.is(Type::object) || fields_of(kind).empty() || has("m") || has("mantissa")) return false;
    return kind != Kind::currency || node.children.empty() || std::ranges::any_of(fields_of(kind), has);
}

class Finder {
public:
    Finder(const Node& save, const CurrentIds& ids, const std::string& file, std::vector<Warning>& warnings)
        : save_(save), ids_(ids), file_(file), warnings_(warnings) {}

    Result<Findings> run(std::span<const Mapping> map) {
        for (const Mapping& mapping : map) {
            const auto place = first_present(mapping);
            if (!place) continue;
            if (!mapping.field.empty()) {
                take_field(mapping.kind, mapping.id, mapping.field, *place);
            } else if (!mapping.id.empty()) {
                take_thing(mapping.kind, mapping.id, *place);
            } else if (const Status status = take_collection(mapping.kind, *place); !status) {
                return status.error();
            }
        }
        list_left_out({&save_});
        return std::move(findings_);
    }

private:
    std::optional<Located> first_present(const Mapping& mapping) {
        for (const std::string& pointer : mapping.pointers) {
            Located place{follow(save_, pointer), pointer};
            if (place.node != nullptr && is_present(mapping.kind, place)) return place;
        }
        return std::nullopt;
    }

    /// Null counts as absent. Where a number belongs it gets a warning, as some encoders write it for NaN or infinity.
    bool is_present(Kind kind, const Located& place) {
        if (!place.node->is(Type::null)) return true;
        taken_.insert(place.node);
        if (!fields_of(kind).empty())
            warnings_.push_back({place.pointer + " is null, so it counts as absent", file_, place.node->line});
        return false;
    }

    void take_field(Kind kind, const std::string& id, const std::string& field, const Located& place) {
        if (is_present(kind, place) && findings_.fields.try_emplace({kind, id, field}, place).second)
            taken_.insert(place.node);
    }

    void take_thing(Kind kind, const std::string& id, const Located& place) {
        const auto& fields = fields_of(kind);
        const Node& node = *place.node;
        if (!is_table_of_fields(kind, node)) return take_field(kind, id, fields.empty() ? "" : fields.front(), place);
        if (node.children.empty()) taken_.insert(&node);
        for (const std::string& field : fields) {
            if (const Node* member = node.find(field)) take_field(kind, id, field, place.child(*member));
        }
    }

    /// A table by id, or a list of ids or of tables that have an "id".
    Status take_collection(Kind kind, const Located& place) {
        const Node& node = *place.node;
        if (!node.is(Type::object) && (!node.is(Type::array) || kind == Kind::value)) {
            return error_at(file_, node.line, place.pointer + ": " + wrong_type("a table by id", node).message);
        }
        if (node.children.empty()) taken_.insert(&node);
        // A thing under its current id wins over the same under a former one.
        for (const bool renamed : {false, true}) {
            for (const Node& member : node.children)
                take_member(kind, place.child(member), node.is(Type::array), renamed);
        }
        return {};
    }

    void take_member(Kind kind, Located member, bool in_list, bool renamed) {
        const Node& node = *member.node;
        const Node& label = node.is(Type::object) ? node["id"] : node;
        const std::string& written = in_list ? label.text : node.key;
        const auto id = ids_.find(kind, written);
        if (!id || (*id != written) != renamed) return;
        if (in_list) {
            if (fields_of(kind).empty() == node.is(Type::object)) return;
            taken_.insert(&label);
            member.is_listed = !node.is(Type::object);
        }
        take_thing(kind, *id, member);
    }

    /// Says whether anything at or below `place` was taken.
    bool list_left_out(const Located& place) {
        const Node& node = *place.node;
        if (taken_.contains(&node)) return true;
        std::vector<std::string>& left_out = findings_.left_out;
        const std::size_t before = left_out.size();
        bool any_taken = false;
        for (const Node& member : node.children) any_taken = list_left_out(place.child(member)) || any_taken;
        const bool list_members =
            node.is(Type::object) && !node.children.empty() && node.children.size() <= most_members_listed;
        if (!any_taken && !list_members && &node != &save_) {
            left_out.resize(before);
            left_out.push_back(place.pointer);
        }
        return any_taken;
    }

    const Node& save_;
    const CurrentIds& ids_;
    const std::string& file_;
    std::vector<Warning>& warnings_;
    Findings findings_;
    std::unordered_set<const Node*> taken_;
};

}  // namespace

Located Located::child(const Node& member) const {
    return {&member, pointer + pointer_step(node->is(Type::array) ? std::to_string(&member - node->children.data())
                                                                  : member.key)};
}

Result<Findings> apply_map(std::span<const Mapping> map, const Node& save, const CurrentIds& ids,
                           const std::string& file, std::vector<Warning>& warnings) {
    return Finder(save, ids, file, warnings).run(map);
}

}  // namespace waymark::detail

#include "migrate/importers/findings.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "events/limits.hpp"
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
bool is_table_of_fields(MapSection section, const Node& node) {
    const auto has = [&](const std::string& key) { return node.find(key) != nullptr; };
    if (!node.is(Type::object) || fields_of(section).empty() || has_mantissa(node)) return false;
    return section != MapSection::currencies || node.children.empty() || std::ranges::any_of(fields_of(section), has);
}

/// What holds the id of an element of a list.
const Node& label_of(const Node& element) { return element.is(Type::object) ? element["id"] : element; }

/// The member of a stack's table that says how many it holds, or null.
const Node* count_in(const Node& stack) {
    for (const char* key : {"count", "quantity", "amount"}) {
        if (const Node* count = stack.find(key)) return count;
    }
    return nullptr;
}

/// How many items one entry of an inventory stands for. A table that has no number at all is a single item.
Result<std::int64_t> read_stack(const Located& stack) {
    const Node& node = *stack.node;
    if (stack.is_listed) return 1;
    if (node.is(Type::boolean)) return node.is_true() ? 1 : 0;
    if (!node.is(Type::object) || has_mantissa(node)) return read_count(node);
    if (const Node* count = count_in(node)) return read_count(*count);
    const auto may_be_count = [](const Node& member) { return member.is(Type::number) && member.key != "id"; };
    if (std::ranges::none_of(node.children, may_be_count)) return 1;
    return invalid_input(R"(the stack has no "count", "quantity" or "amount", so its size is unknown)");
}

class Finder {
public:
    Finder(const Node& save, const CurrentIds& ids, const std::string& file, std::vector<Warning>& warnings)
        : save_(save), ids_(ids), file_(file), warnings_(warnings) {}

    Result<Findings> run(std::span<const Mapping> map) {
        for (const Mapping& mapping : map) {
            const auto found = first_present(mapping);
            if (!found) continue;
            if (const Status status = take(mapping, *found); !status) return status.error();
        }
        list_left_out({&save_});
        return std::move(findings_);
    }

private:
    Status take(const Mapping& mapping, const Located& found) {
        const auto& [section, id, field, pointers] = mapping;
        if (section == MapSection::place) return take_player_place(found);
        if (section == MapSection::carried) return id.empty() ? take_inventory("", found) : take_stack("", id, found);
        if (section == MapSection::lying) return id.empty() ? take_inventories(found) : take_inventory(id, found);
        if (id.empty()) return take_collection(section, found);
        if (field.empty()) {
            take_thing(section, id, found);
        } else {
            take_field(section, id, field, found);
        }
        return {};
    }

    std::optional<Located> first_present(const Mapping& mapping) {
        for (const std::string& pointer : mapping.pointers) {
            Located found{follow(save_, pointer), pointer};
            if (found.node != nullptr && is_present(mapping.section, found)) return found;
        }
        return std::nullopt;
    }

    /// Null counts as absent. Where a number belongs it gets a warning, as some encoders write it for NaN or infinity.
    bool is_present(MapSection section, const Located& found) {
        if (!found.node->is(Type::null)) return true;
        taken_.insert(found.node);
        if (!fields_of(section).empty())
            warnings_.push_back({found.pointer + " is null, so it counts as absent", file_, found.node->line});
        return false;
    }

    void take_field(MapSection section, const std::string& id, const std::string& field, const Located& found) {
        if (is_present(section, found) && findings_.fields.try_emplace({section, id, field}, found).second)
            taken_.insert(found.node);
    }

    void take_thing(MapSection section, const std::string& id, const Located& found) {
        const auto& fields = fields_of(section);
        const Node& node = *found.node;
        if (!is_table_of_fields(section, node))
            return take_field(section, id, fields.empty() ? "" : fields.front(), found);
        if (node.children.empty()) taken_.insert(&node);
        for (const std::string& field : fields) {
            if (const Node* member = node.find(field)) take_field(section, id, field, found.child(*member));
        }
    }

    /// A table by id, or a list of ids or of tables that have an "id".
    Status take_collection(MapSection section, const Located& found) {
        const Node& node = *found.node;
        if (!node.is(Type::object) && (!node.is(Type::array) || section == MapSection::values))
            return found.error(file_, wrong_type("a table by id", node));
        if (node.children.empty()) taken_.insert(&node);
        // A thing under its current id wins over the same under a former one.
        for (const bool renamed : {false, true}) {
            for (const Node& member : node.children) {
                // Equipment is often a table from each ordinal to its item.
                const bool names_itself =
                    node.is(Type::array) || (section == MapSection::installed && member.is(Type::string));
                take_member(section, found.child(member), names_itself, renamed);
            }
        }
        return {};
    }

    void take_member(MapSection section, Located member, bool names_itself, bool renamed) {
        const Node& node = *member.node;
        const Node& label = label_of(node);
        const std::string& written = names_itself ? label.text : node.key;
        const auto id = ids_.find(kind_of(section), written);
        if (!id || (*id != written) != renamed) return;
        if (names_itself) {
            if (fields_of(section).empty() == node.is(Type::object)) return;
            taken_.insert(&label);
            member.is_listed = !node.is(Type::object);
        }
        take_thing(section, *id, member);
    }

    Status take_player_place(Located found) {
        const Node& node = *found.node;
        if (!node.is(Type::string) && !node.is(Type::number))
            return found.error(file_, wrong_type("a place's id", node));
        if (const auto id = ids_.find(Kind::place, node.text)) {
            found.is_listed = true;
            take_field(MapSection::place, *id, "", found);
        } else {
            warnings_.push_back({found.pointer + ": the rules have no place " + excerpt(node.text) +
                                     ids_.suggest(Kind::place, node.text) + ", so the player is at the start",
                                 file_, node.line});
        }
        return {};
    }

    Status take_inventories(const Located& found) {
        const Node& node = *found.node;
        if (!node.is(Type::object)) return found.error(file_, wrong_type("a table by place", node));
        if (node.children.empty()) taken_.insert(&node);
        for (const Node& member : node.children) {
            const auto place = ids_.find(Kind::place, member.key);
            if (!place || !is_present(MapSection::lying, found.child(member))) continue;
            if (Status status = take_inventory(*place, found.child(member)); !status) return status;
        }
        return {};
    }

    /// A table of counts by id, or a list of ids or of stacks. Entries for the same item add up.
    Status take_inventory(const std::string& holder, const Located& found) {
        const Node& node = *found.node;
        const bool is_list = node.is(Type::array);
        if (!is_list && !node.is(Type::object)) return found.error(file_, wrong_type("a table or list of items", node));
        findings_.inventories[holder].is_complete = true;
        if (node.children.empty()) taken_.insert(&node);
        for (const Node& member : node.children) {
            Located stack = found.child(member);
            if (!is_present(MapSection::carried, stack)) continue;
            const Node& label = label_of(member);
            if (is_list && !label.is(Type::string) && !label.is(Type::number))
                return stack.error(file_, wrong_type(R"(an item's id, or a table with an "id")", member));
            const auto item = ids_.find(Kind::item, is_list ? label.text : member.key);
            if (!item) continue;
            stack.is_listed = is_list && !member.is(Type::object);
            if (is_list) taken_.insert(&label);
            if (Status status = take_stack(holder, *item, stack); !status) return status;
        }
        return {};
    }

    Status take_stack(const std::string& holder, const std::string& item, const Located& stack) {
        const auto count = read_stack(stack);
        if (!count) return stack.error(file_, count.error());
        std::int64_t& total = findings_.inventories[holder].counts[item];
        if (*count > limits::count - total) return stack.error(file_, invalid_input("a count has at most 18 digits"));
        total += *count;
        const bool is_table = stack.node->is(Type::object) && !has_mantissa(*stack.node);
        taken_.insert(is_table ? count_in(*stack.node) : stack.node);
        return {};
    }

    /// Says whether anything at or below `found` was taken.
    bool list_left_out(const Located& found) {
        const Node& node = *found.node;
        if (taken_.contains(&node)) return true;
        std::vector<std::string>& left_out = findings_.left_out;
        const std::size_t before = left_out.size();
        bool any_taken = false;
        for (const Node& member : node.children) any_taken = list_left_out(found.child(member)) || any_taken;
        const bool list_members =
            node.is(Type::object) && !node.children.empty() && node.children.size() <= most_members_listed;
        if (!any_taken && !list_members && &node != &save_) {
            left_out.resize(before);
            left_out.push_back(found.pointer);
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

Error Located::error(const std::string& file, const Error& cause) const {
    return error_at(file, node->line, (pointer.empty() ? "" : pointer + ": ") + cause.message);
}

Result<Findings> apply_map(std::span<const Mapping> map, const Node& save, const CurrentIds& ids,
                           const std::string& file, std::vector<Warning>& warnings) {
    return Finder(save, ids, file, warnings).run(map);
}

}  // namespace waymark::detail

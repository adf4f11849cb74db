#include "migrate/current_ids.hpp"

#include "events/limits.hpp"
#include "projections/rules/refs.hpp"
#include "projections/text/spelling.hpp"

namespace waymark::detail {
namespace {

std::string prefix_of(const std::string& family) { return family.substr(0, family.size() - 1); }

}  // namespace

CurrentIds::CurrentIds(const RuleSet& rules) {
    visit_sections(
        [&](Kind kind, const auto& entries) {
            Table& table = tables_[static_cast<std::size_t>(kind)];
            for (const Entry& entry : entries) {
                const std::string& id = entry.self.id;
                const bool is_family = declares_family(kind, entry);
                if (is_family) table.family_prefixes[prefix_of(id)] = prefix_of(id);
                if (!is_family) table.ids[id] = id;
                for (const std::string& old_id : entry.was) {
                    if (is_family && old_id.ends_with('*'))
                        table.family_prefixes.emplace(prefix_of(old_id), prefix_of(id));
                    if (!is_family) table.ids.emplace(old_id, id);
                }
            }
        },
        rules);
}

std::optional<std::string> CurrentIds::find(Kind kind, std::string_view id) const {
    if (id.empty() || id.size() > limits::id_bytes) return std::nullopt;
    const Table& table = tables_[static_cast<std::size_t>(kind)];
    if (const auto exact = table.ids.find(id); exact != table.ids.end()) return exact->second;
    if (id.ends_with('*') && kind != Kind::value) return std::nullopt;
    for (const auto& [prefix, present] : table.family_prefixes) {
        if (!id.starts_with(prefix)) continue;
        std::string member = present + std::string(id.substr(prefix.size()));
        return member.empty() || member.size() > limits::id_bytes ? std::nullopt : std::optional(std::move(member));
    }
    return kind == Kind::value ? std::optional(std::string(id)) : std::nullopt;
}

std::string CurrentIds::suggest(Kind kind, std::string_view id) const {
    std::vector<std::string> known;
    for (const auto& [name, present] : tables_[static_cast<std::size_t>(kind)].ids) known.push_back(name);
    return did_you_mean(id, known);
}

}  // namespace waymark::detail

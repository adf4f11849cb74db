#include "projections/rules/reading/resolve.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "projections/rules/refs.hpp"
#include "projections/text/spelling.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Name = std::pair<Kind, std::string_view>;

bool defines_name(const Draft& draft) { return draft.kind && !draft.is_repeat && !draft.identity.id.empty(); }

bool is_family(Kind kind, std::string_view id) { return has_families(kind) && is_prefix(id); }

/// Finds the draft that a mention means.
class Definitions {
public:
    explicit Definitions(std::span<const Draft> drafts) {
        for (const Draft& draft : drafts) {
            if (!defines_name(draft)) continue;
            const std::string_view id = draft.identity.id;
            if (is_family(*draft.kind, id)) {
                families_.emplace(Name{*draft.kind, id.substr(0, id.size() - 1)}, &draft);
                prefix_lengths_.insert(id.size() - 1);
            } else {
                by_id_.emplace(Name{*draft.kind, id}, &draft);
            }
            ids_[*draft.kind].emplace_back(id);
            for (const std::string& old_id : draft.identity.was) by_old_id_.emplace(Name{*draft.kind, old_id}, &draft);
        }
    }

    [[nodiscard]] const Draft* find(Kind kind, std::string_view id) const {
        if (const auto exact = by_id_.find({kind, id}); exact != by_id_.end()) return exact->second;
        if (is_family(kind, id)) return nullptr;
        for (const std::size_t length : prefix_lengths_) {
            if (const auto family = families_.find({kind, id.substr(0, length)}); family != families_.end())
                return family->second;
        }
        return nullptr;
    }

    /// An entry that a prefix can match: the narrowest family around it, or else the first that starts so.
    [[nodiscard]] const Draft* find_under(Kind kind, std::string_view prefix) const {
        prefix.remove_suffix(1);
        if (const Draft* around = find(kind, prefix); around != nullptr) return around;
        for (const auto* table : {&families_, &by_id_}) {
            const auto first = table->lower_bound({kind, prefix});
            if (first != table->end() && first->first.first == kind && first->first.second.starts_with(prefix))
                return first->second;
        }
        return nullptr;
    }

    [[nodiscard]] std::string why_unknown(const Mention& mention) {
        const std::string kind = mention.is_goods ? "item or currency" : section_of(mention.kind);
        if (mention.is_prefix) return "no " + kind + " matches " + excerpt(mention.id) + suggestion(mention);
        if (is_family(mention.kind, mention.id))
            return excerpt(mention.id) + " is a whole family; name one " + kind + " of it";
        return "unknown " + kind + " " + excerpt(mention.id) + suggestion(mention);
    }

private:
    std::string suggestion(const Mention& mention) {
        if (const auto renamed = by_old_id_.find({mention.kind, mention.id}); renamed != by_old_id_.end()) {
            return ", which was renamed (did you mean " + excerpt(renamed->second->identity.id) + "?)";
        }
        std::string close = closest(mention.kind, mention.id);
        if (close.empty() && mention.is_goods) close = closest(Kind::currency, mention.id);
        if (!close.empty()) return close;
        for (const auto& [kind, ids] : ids_) {
            if (by_id_.contains({kind, mention.id})) return "; only the " + section_of(kind) + " list has that id";
        }
        return "";
    }

    std::string closest(Kind kind, std::string_view id) {
        if (comparisons_left_ <= 0) return "";
        comparisons_left_ -= std::ssize(ids_[kind]);
        return did_you_mean(id, ids_[kind]);
    }

    std::map<Name, const Draft*> by_id_;
    std::map<Name, const Draft*> by_old_id_;
    std::map<Name, const Draft*> families_;
    std::set<std::size_t, std::greater<>> prefix_lengths_;
    std::map<Kind, std::vector<std::string>> ids_;
    /// Keeps a huge file full of mistakes from taking quadratic time.
    std::ptrdiff_t comparisons_left_ = 200'000;
};

}  // namespace

std::string describe(const Draft& draft) {
    const SkippedEntry& identity = draft.identity;
    if (!identity.id.empty()) return identity.section + " " + excerpt(identity.id);
    if (identity.section == "win") return "game.win";
    if (identity.section == "world") return "world";
    if (identity.from.empty() || identity.to.empty()) return "this " + identity.section;
    return "the route from " + excerpt(identity.from) + " to " + excerpt(identity.to);
}

void reject_repeats(std::span<Draft> drafts) {
    std::vector<Draft*> by_line;
    for (Draft& draft : drafts) {
        if (!draft.identity.id.empty()) by_line.push_back(&draft);
    }
    std::ranges::stable_sort(by_line, {}, &Draft::line);
    std::map<std::pair<std::string_view, std::string_view>, const Draft*> firsts;
    for (Draft* draft : by_line) {
        const std::string_view section = draft->identity.section;
        const auto [first, is_new] =
            firsts.try_emplace({section == "item" ? "currency" : section, draft->identity.id}, draft);
        if (is_new) continue;
        draft->is_repeat = true;
        draft->mistake = Remark{draft->line, "duplicate id; the " + first->second->identity.section + " on line " +
                                                 std::to_string(first->second->line) + " already has it"};
    }
}

void reject_broken_mentions(std::span<Draft> drafts) {
    Definitions definitions(drafts);
    std::multimap<const Draft*, std::pair<Draft*, int>> dependents;
    std::vector<const Draft*> rejected;
    for (Draft& draft : drafts) {
        for (const Mention& mention : draft.mentions) {
            if (draft.mistake) break;
            const Draft* target = mention.is_prefix ? definitions.find_under(mention.kind, mention.id)
                                                    : definitions.find(mention.kind, mention.id);
            if (target != nullptr) {
                if (!mention.is_optional) dependents.emplace(target, std::pair(&draft, mention.line));
            } else if (mention.is_prefix && mention.is_optional) {
                draft.notes.push_back({mention.line, definitions.why_unknown(mention)});
            } else {
                draft.reject(mention.line, definitions.why_unknown(mention));
            }
        }
        if (draft.mistake) rejected.push_back(&draft);
    }
    for (std::size_t next = 0; next < rejected.size(); ++next) {
        for (auto [it, end] = dependents.equal_range(rejected[next]); it != end; ++it) {
            const auto [dependent, line] = it->second;
            if (dependent->mistake) continue;
            dependent->reject(line, "it names " + describe(*it->first) + ", which is skipped");
            rejected.push_back(dependent);
        }
    }
}

std::vector<Warning> rename_conflicts(std::span<const Draft> drafts) {
    std::map<Name, const Draft*> owners;
    for (const Draft& draft : drafts) {
        if (defines_name(draft)) owners.emplace(Name{*draft.kind, draft.identity.id}, &draft);
    }
    std::vector<Warning> conflicts;
    for (const Draft& draft : drafts) {
        if (!defines_name(draft) || draft.mistake) continue;
        for (const std::string& old_id : draft.identity.was) {
            const auto [owner, is_free] = owners.try_emplace({*draft.kind, old_id}, &draft);
            if (is_free) continue;
            const Draft& other = *owner->second;
            std::string message = describe(draft) + ": \"was\" names " + excerpt(old_id) + ", which ";
            message += other.identity.id == old_id ? "the file still defines" : describe(other) + " claims too";
            message += " on line " + std::to_string(other.line);
            conflicts.push_back({std::move(message), "", draft.line, draft.identity.id});
        }
    }
    return conflicts;
}

}  // namespace waymark::detail

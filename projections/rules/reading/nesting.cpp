#include "projections/rules/reading/nesting.hpp"

#include <algorithm>
#include <map>

#include "projections/rules/reading/fields.hpp"
#include "projections/rules/refs.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

/// Names that each mention the next twice would double the size at every step.
constexpr std::size_t most_copied_conditions = 500'000;

/// A depth-first search over the parts of drafts, without recursion, since a file may chain any number of them.
class PartSearch {
public:
    explicit PartSearch(std::span<Draft> drafts) {
        for (Draft& draft : drafts) {
            if (draft.kind && !draft.is_repeat) by_id_.try_emplace({*draft.kind, draft.identity.id}, &draft);
        }
    }

    void search_from(Draft& root) {
        if (!extents_.try_emplace(&root).second) return;
        for (path_ = {{&root}}; !path_.empty();) {
            Draft& draft = *path_.back().draft;
            if (path_.back().next == draft.mentions.size()) {
                finish(draft);
                path_.pop_back();
                continue;
            }
            const Mention& mention = draft.mentions[path_.back().next++];
            Draft* part = part_for(mention);
            if (part == nullptr) continue;
            const auto [extent, is_new] = extents_.try_emplace(part);
            if (is_new) path_.push_back({part});
            if (!is_new && !extent->second.finished) reject_loop(*part, mention);
        }
    }

private:
    struct Step {
        Draft* draft;
        std::size_t next = 0;
    };
    /// With the named conditions in it.
    struct Extent {
        bool finished = false;
        std::size_t conditions = 0;
        int depth = 0;
    };

    [[nodiscard]] Draft* part_for(const Mention& mention) const {
        const auto found = mention.part_at ? by_id_.find({mention.kind, mention.id}) : by_id_.end();
        return found == by_id_.end() ? nullptr : found->second;
    }

    /// The others in the loop fall with these two.
    void reject_loop(Draft& first, const Mention& closing) {
        constexpr std::ptrdiff_t most_shown = 6;
        const auto recent = path_.end() - std::min(most_shown, std::ssize(path_));
        const auto start = std::ranges::find(recent, path_.end(), &first, &Step::draft);
        std::string loop = start == path_.end() ? excerpt(first.identity.id) + " -> ... -> " : "";
        for (auto step = start == path_.end() ? recent : start; step != path_.end(); ++step)
            loop += excerpt(step->draft->identity.id) + " -> ";
        const std::string cause =
            (closing.kind == Kind::reset ? R"("includes" forms a loop: )" : "named conditions form a loop: ") + loop +
            excerpt(first.identity.id);
        path_.back().draft->reject(closing.line, cause);
        first.reject(first.line, cause);
    }

    void finish(Draft& draft) {
        Extent extent{true, draft.conditions, draft.depth};
        for (const Mention& mention : draft.mentions) {
            const Draft* part = mention.kind == named_condition ? part_for(mention) : nullptr;
            if (part == nullptr || part->mistake) continue;
            extent.conditions += extents_[part].conditions;
            extent.depth = std::max(extent.depth, *mention.part_at + extents_[part].depth);
        }
        const std::size_t copied = extent.conditions - draft.conditions;
        if (extent.depth > deepest_condition) {
            draft.reject(draft.line, "with the named ones, its conditions are nested more than " +
                                         std::to_string(deepest_condition) + " deep");
        } else if (copied_ + copied > most_copied_conditions) {
            draft.reject(draft.line, "written out, the named conditions of this file come to more than " +
                                         std::to_string(most_copied_conditions) + " conditions");
        }
        if (!draft.mistake) copied_ += copied;
        extents_[&draft] = extent;
    }

    std::map<std::pair<Kind, std::string_view>, Draft*> by_id_;
    std::map<const Draft*, Extent> extents_;
    std::vector<Step> path_;
    std::size_t copied_ = 0;
};

using NamedById = std::map<std::string, Conditions, std::less<>>;

NamedById by_id(std::span<const NamedCondition> named) {
    NamedById all;
    for (const NamedCondition& one : named) all.emplace(one.self.id, one.conditions);
    return all;
}

bool expand(Conditions& conditions, const NamedById& named) {
    return std::ranges::all_of(conditions, [&](Condition& condition) {
        if (!condition.named.empty() && condition.parts.empty()) {
            const auto found = named.find(condition.named);
            if (found == named.end()) return false;
            condition.parts = found->second;
        }
        return expand(condition.parts, named) &&
               std::ranges::all_of(condition.bounds, [&](Bound& bound) { return expand(bound.quantity, named); });
    });
}

}  // namespace

void reject_loops(std::span<Draft> drafts) {
    const auto has_parts = [](const Draft& draft) {
        return std::ranges::any_of(draft.mentions, [](const Mention& mention) { return mention.part_at.has_value(); });
    };
    if (std::ranges::none_of(drafts, has_parts)) return;
    PartSearch search(drafts);
    for (Draft& draft : drafts) search.search_from(draft);
}

bool expand_named_conditions(Conditions& conditions, std::span<const NamedCondition> named) {
    return expand(conditions, by_id(named));
}

void expand_named_conditions(RuleSet& rules) {
    if (rules.conditions.empty()) return;
    const NamedById named = by_id(rules.conditions);
    visit_lists(
        [&](std::string_view, auto& entries) {
            for (auto& entry : entries) {
                if constexpr (requires { entry.conditions; }) expand(entry.conditions, named);
            }
        },
        rules);
    for (GoalRule& goal : rules.goals) {
        if (!goal.on) continue;
        for (Bound& bound : goal.on->bounds) expand(bound.quantity, named);
    }
}

}  // namespace waymark::detail

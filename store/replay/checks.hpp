#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/debugger/unlock_paths.hpp"
#include "store/replay/survey.hpp"

namespace waymark::replay {

/// Conditions that must hold at one moment to get something, for as long as the rules left them unchanged.
struct Check {
    /// The first and the last such version.
    std::size_t first_version = 0;
    std::size_t version = 0;
    detail::Conditions conditions{};
    std::optional<detail::Trigger> trigger{};
    /// If they are a goal's.
    detail::Ordinal goal = detail::no_ordinal;
    /// The things that they lead to. With `afterwards`, they matter even once those are had.
    std::vector<std::size_t> things{};
    bool afterwards = false;
};

/// Every way to every thing, under each version of the rules.
class Checks {
public:
    explicit Checks(const Survey& survey);

    [[nodiscard]] const std::vector<Check>& all() const { return checks_; }
    /// The numbers of the checks of one version.
    [[nodiscard]] const std::vector<std::size_t>& of_version(std::size_t version) const { return versions_[version]; }
    /// The number of a goal's own check at an event.
    [[nodiscard]] std::optional<std::size_t> of_goal(detail::Ordinal goal, Seq seq) const;
    /// Adds `rules` to a thing's `Account`, if there is any way to it.
    void add_ways(std::size_t thing, detail::Node& account) const;

private:
    struct Way {
        std::string sentence;
        std::size_t check = 0;
        /// The goal or recipe, if it is another thing.
        std::optional<std::size_t> via{};
        bool operator==(const Way&) const = default;
    };
    struct Ways {
        Seq from = 0;
        std::vector<Way> ways{};
    };
    using Known = std::map<std::string, std::size_t>;

    [[nodiscard]] std::size_t check_for(const detail::UnlockPath& path, Known& known);
    void add_version(const Version& version, Known& known);

    const Survey& survey_;
    std::vector<Check> checks_;
    std::vector<std::vector<std::size_t>> versions_;
    /// By thing, from each adoption that changed them.
    std::map<std::size_t, std::vector<Ways>> ways_;
};

/// Gives each family in `conditions` its position in `rules`, which must count by it.
void bind_families(detail::Conditions& conditions, const detail::BoundRules& rules);

}  // namespace waymark::replay

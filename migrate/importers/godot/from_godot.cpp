#include "migrate/importers/godot/from_godot.hpp"

#include <algorithm>

#include "events/paths.hpp"
#include "migrate/importers/godot/resources.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail::godot {
namespace {

using Type = Variant::Type;

constexpr std::string_view threshold_suffix = "_unlock_threshold";

Error about(const std::string& property, const Error& cause) {
    return invalid_input(in_quotes(property) + ": " + cause.message);
}

/// For the readers that every other file shares.
Node as_node(const Variant& value) {
    if (value.is(Type::null)) return {};
    if (value.is(Type::list)) return Node::array();
    Node node(value.is(Type::number) && is_godot_non_finite(value.text) ? "inf" : value.text);
    if (!value.is(Type::string)) node.type = value.is(Type::number) ? Node::Type::number : Node::Type::boolean;
    return node;
}

bool same_conditions(const GoalRule& left, const GoalRule& right) {
    return std::ranges::equal(left.conditions, right.conditions, [](const Condition& a, const Condition& b) {
        return a.measure == b.measure && a.subject.id == b.subject.id && a.threshold == b.threshold;
    });
}

void add_once(std::vector<Ref>& refs, const std::string& id) {
    if (std::ranges::find(refs, id, &Ref::id) == refs.end()) refs.push_back({id});
}

class Converter {
public:
    Converter(const ProjectFiles& files, const Thresholds& thresholds, std::vector<Warning>& warnings)
        : files_(files), resources_(files), thresholds_(thresholds), warnings_(warnings) {}

    RuleSet run() {
        bool has_config = false;
        for (const Resource& resource : resources_.all(warnings_)) {
            if (resource.is_a("GeneratorUnlockGoalData")) {
                if (const Status status = add_unlock(resource); !status)
                    warn(resource, "a generator unlock is left out: " + status.error().message);
            } else if (resource.is_a("GoalData")) {
                add_goal(resource);
            } else if (resource.is_a("ProgressionConfig")) {
                has_config = true;
                add_thresholds(resource);
            } else if (resource.is_a("Currency")) {
                if (const auto id = currency_id(resource)) currencies_.insert(*id);
            } else if (!resource.is_a("GoalRequirementData")) {
                others_.emplace(resource.section, resource.class_name());
            }
        }
        if (const auto defaults = resources_.instantiate("ProgressionConfig"); defaults && !has_config)
            add_thresholds(*defaults);
        return finish();
    }

    /// The classes of the resources that are of no known class, and that no goal led to.
    [[nodiscard]] std::set<std::string> passed_over() const {
        std::set<std::string> classes;
        for (const auto& [section, name] : others_) {
            if (!consulted_.contains(section)) classes.insert(name);
        }
        return classes;
    }

private:
    template <class T>
    Result<T> read(const Resource& resource, const std::string& name, Result<T> (*reader)(const Node&)) {
        consulted_.insert(resource.section);
        const auto property = resources_.property(resource, name);
        if (!property) return property.error();
        auto value = reader(as_node(property->value));
        return value ? std::move(value) : about(name, value.error());
    }

    Result<Resource> read_resource(const Resource& resource, const std::string& name) {
        const auto property = resources_.property(resource, name);
        if (!property) return property.error();
        auto target = resources_.follow(property->value, property->path);
        return target ? std::move(target) : about(name, target.error());
    }

    Result<std::string> currency_id(const Resource& currency) {
        const auto names = currency.property_names();
        return read(currency, names.contains("currency_id") && !names.contains("id") ? "currency_id" : "id", read_id);
    }

    /// A resource with an id, or the id itself.
    Result<std::string> read_currency(const Resource& requirement) {
        if (auto id = read(requirement, "currency", read_id)) return id;
        const auto currency = read_resource(requirement, "currency");
        if (!currency) return currency.error();
        auto id = currency_id(*currency);
        return id ? std::move(id) : about("currency", id.error());
    }

    Result<Condition> read_requirement(const Variant& reference, const std::string& from) {
        const auto requirement = resources_.follow(reference, from);
        if (!requirement) return requirement.error();
        const auto currency = read_currency(*requirement);
        if (!currency) return currency.error();
        const auto mantissa = read(*requirement, "amount_mantissa", read_amount);
        if (!mantissa) return mantissa.error();
        const auto exponent = read(*requirement, "amount_exponent", read_integer);
        if (!exponent) return exponent.error();
        const auto amount = read_amount(Node::object({{"m", *mantissa}, {"e", *exponent}}));
        if (!amount) return amount.error();
        return Condition{Measure::balance, {*currency}, *amount};
    }

    Status read_goal(const Resource& resource, GoalRule& goal) {
        const auto id = read(resource, "id", read_id);
        if (!id) return id.error();
        goal.self.id = *id;
        for (const char* label : {"display_name", "title", "name"}) {
            if (const auto name = read(resource, label, read_string); name && goal.name.empty()) goal.name = *name;
        }
        const auto requirements = resources_.property(resource, "requirements");
        if (!requirements) return requirements.error();
        if (!requirements->value.is(Type::list) || requirements->value.items.empty())
            return invalid_input("it has no requirements");
        for (const Variant& reference : requirements->value.items) {
            auto condition = read_requirement(reference, requirements->path);
            if (!condition)
                return invalid_input("requirement " + std::to_string(goal.conditions.size() + 1) + ": " +
                                     condition.error().message);
            goal.conditions.push_back(std::move(*condition));
        }
        return {};
    }

    /// Null if it is left out. Each resource is read, and warned of, once.
    GoalRule* add_goal(const Resource& resource) {
        const auto [known, is_new] = goal_of_.try_emplace(resource.section);
        if (!is_new) return known->second;
        GoalRule goal;
        const Status status = read_goal(resource, goal);
        return known->second = keep_or_warn(resource, std::move(goal), status);
    }

    /// Copies of one goal count as one.
    GoalRule* keep_or_warn(const Resource& resource, GoalRule goal, const Status& status) {
        const std::string id = goal.self.id;
        const auto earlier = goals_.find(id);
        if (status && earlier == goals_.end()) return &(goals_[id] = std::move(goal));
        if (status && same_conditions(earlier->second, goal)) return &earlier->second;
        const std::string cause =
            status ? "another goal has the same id and other requirements" : status.error().message;
        warn(resource, (id.empty() ? "a goal" : "goal " + excerpt(id)) + " is left out: " + cause, id);
        return nullptr;
    }

    Status add_unlock(const Resource& resource) {
        const auto generator = read(resource, "target_generator_id", read_id);
        if (!generator) return generator.error();
        generators_.insert(*generator);
        const auto source = read_resource(resource, "goal");
        if (!source) return source.error();
        GoalRule* goal = add_goal(*source);
        if (goal == nullptr) return invalid_input("its goal is left out, so " + excerpt(*generator) + " stays locked");
        add_once(goal->unlocks.generators, *generator);
        return {};
    }

    void add_thresholds(const Resource& config) {
        for (const std::string& name : config.property_names()) {
            if (!name.ends_with(threshold_suffix) || name == threshold_suffix) continue;
            if (thresholds_.currency.empty()) {
                warn(config, in_quotes(name) + " is left out; name the currency it counts with --currency");
                continue;
            }
            const std::string flag = name.substr(0, name.size() - threshold_suffix.size());
            const auto amount = read(config, name, read_amount);
            GoalRule goal;
            goal.self.id = "unlock_" + flag;
            if (amount) goal.conditions.push_back({thresholds_.measure, {thresholds_.currency}, *amount});
            if (GoalRule* kept = keep_or_warn(config, std::move(goal), amount ? Status() : amount.error())) {
                add_once(kept->unlocks.flags, flag);
                flags_.insert(flag);
            }
        }
    }

    RuleSet finish() {
        RuleSet rules;
        for (auto& [id, goal] : goals_) {
            for (const Condition& condition : goal.conditions) currencies_.insert(condition.subject.id);
            if (!goal.unlocks.generators.empty() || !goal.unlocks.flags.empty()) goal.chapter = true;
            rules.goals.push_back(std::move(goal));
        }
        for (const std::string& id : currencies_) rules.currencies.push_back({{{id}}});
        for (const std::string& id : generators_) rules.generators.push_back({{{id}}, false, false});
        for (const std::string& id : flags_) rules.flags.push_back({{{id}}});
        return rules;
    }

    void warn(const Resource& resource, std::string message, std::string id = {}) {
        warnings_.push_back({std::move(message), files_.shown(resource.path), resource.section->line, std::move(id)});
    }

    const ProjectFiles& files_;
    Resources resources_;
    const Thresholds& thresholds_;
    std::vector<Warning>& warnings_;
    std::map<std::string, GoalRule> goals_;
    std::map<const Section*, GoalRule*> goal_of_;
    std::map<const Section*, std::string> others_;
    std::set<const Section*> consulted_;
    std::set<std::string> currencies_;
    std::set<std::string> generators_;
    std::set<std::string> flags_;
};

void name_game(const ProjectFiles& files, RuleSet& rules, std::vector<Warning>& warnings) {
    const auto text = files.read("project.godot");
    const auto settings = text ? parse_resource_file(*text, files.shown("project.godot")) : text.error();
    if (!settings) warnings.push_back({settings.error().message + "; the game is named after its folder"});
    for (const Section& section : settings ? *settings : std::vector<Section>()) {
        if (section.tag != "application") continue;
        if (section.properties.contains("config/name")) rules.game_id = section.properties.at("config/name").text;
        if (section.properties.contains("config/version")) rules.version = section.properties.at("config/version").text;
    }
    if (!read_id(rules.game_id)) rules.game_id = files.folder_name();
}

}  // namespace

Result<RuleSet> rules_from_project(const std::filesystem::path& project, const Thresholds& thresholds,
                                   std::vector<Warning>& warnings, std::set<std::string>* passed_over) {
    const auto files = ProjectFiles::open(project, warnings);
    if (!files) return files.error();
    Converter converter(*files, thresholds, warnings);
    RuleSet rules = converter.run();
    if (passed_over != nullptr) *passed_over = converter.passed_over();
    if (rules.goals.empty()) {
        return error_at(utf8_of(project), 0,
                        "no usable GoalData, GeneratorUnlockGoalData or ProgressionConfig resource was found");
    }
    name_game(*files, rules, warnings);
    return rules;
}

}  // namespace waymark::detail::godot

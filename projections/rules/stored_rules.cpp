#include "projections/rules/stored_rules.hpp"

#include <charconv>
#include <concepts>
#include <ranges>

#include "events/limits.hpp"
#include "projections/rules/verbs.hpp"
#include "projections/text/parse.hpp"
#include "projections/text/quoted.hpp"

namespace waymark::detail {
namespace {

// Each `fields` lists a struct's stored keys, for reading and writing alike. A missing key keeps its default.
// A key that a later format `added` is written only if it is not at its default, and then the rules have that format.
// A `remark` is written only if it is true, and changes no play, so any release may ignore it.
void fields(auto& f, Condition& c) {
    f("measure", c.measure)("of", c.subject)("threshold", c.threshold)("parts", c.parts);
    f.added("bounds", c.bounds).added("since", c.since).added("in", c.place).added("named", c.named);
}
void fields(auto& f, Bound& b) { f("is", b.comparison)("amount", b.amount)("quantity", b.quantity); }
void fields(auto& f, Trigger& t) { f("do", t.verb)("of", t.subject)("bounds", t.bounds); }
void fields(auto& f, Unlocks& u) { f("generators", u.generators)("flags", u.flags)("knowledge", u.knowledge); }
void fields(auto& f, Stack& s) { f("item", s.item)("count", s.count); }
void fields(auto& f, Sum& s) { f("currency", s.currency)("amount", s.amount); }
void fields(auto& f, Goods& g) { f("items", g.items)("currencies", g.currencies); }
void fields(auto& f, FieldRule& r) { f("kind", r.kind)("id", r.id); }
void fields(auto& f, Naming& n) { f("kind", n.kind)("slot", n.ordinal)("id", n.id); }
auto& entry(auto& f, Entry& e) {
    f("id", e.self)("name", e.name)("was", e.was)("data", e.data).added("survives_rewind", e.survives_rewind);
    return f.added("shared", e.is_shared, 3);
}
void fields(auto& f, CurrencyRule& r) {
    entry(f, r)("start", r.start).added("debt", r.debt).added("max", r.max, 3).added("max_of", r.conditions, 3);
    f.added("finite", r.finite, 3);
}
void fields(auto& f, StatRule& r) { entry(f, r)("combine", r.combine); }
void fields(auto& f, NamedCondition& r) { entry(f, r)("requires", r.conditions); }
void fields(auto& f, GeneratorRule& r) {
    entry(f, r)("starts_unlocked", r.starts_unlocked)("starts_available", r.starts_available);
}
void fields(auto& f, FlagRule& r) { entry(f, r); }
void fields(auto& f, ValueRule& r) { entry(f, r); }
void fields(auto& f, StepRule& s) { f.added("id", s.id, 3)("text", s.text)("duration", s.duration)("each", s.each); }
void fields(auto& f, KnowledgeRule& r) { entry(f, r)("steps", r.steps); }
void fields(auto& f, GoalRule& r) {
    entry(f, r)("requires", r.conditions)("unlocks", r.unlocks)("chapter", r.chapter)("keep", r.keep);
    f.added("on", r.on).added("gives", r.gives).added("derived", r.is_derived, 3);
    f("description", r.description)("icon", r.icon).remark("hidden", r.hidden);
}
void fields(auto& f, ResetRule& r) {
    entry(f, r)("currencies", r.currencies)("generators", r.generators)("goals", r.goals);
    f.added("requires", r.conditions).added("includes", r.includes).added("flags", r.flags);
    f.added("knowledge", r.knowledge).added("stats", r.stats).added("values", r.values);
    f.added("recipes", r.recipes).added("world", r.world);
}
void fields(auto& f, ItemRule& r) {
    entry(f, r)("installable", r.installable)("slot", r.socket)("requires", r.conditions)("skill", r.skill);
}
void fields(auto& f, PlaceRule& r) {
    entry(f, r)("region", r.region)("requires", r.conditions)("items", r.items)("storage", r.storage);
    f("area", r.area);
}
void fields(auto& f, RouteRule& r) {
    entry(f, r)("from", r.from)("to", r.to)("one_way", r.one_way)("requires", r.conditions)("skill", r.skill);
    f.remark("fatal", r.fatal);
}
void fields(auto& f, RecipeRule& r) {
    entry(f, r)("at", r.at)("takes", r.takes)("gives", r.gives)("unlocks", r.unlocks);
    f("requires", r.conditions)("once", r.once)("skill", r.skill).added("locks", r.locks).remark("fatal", r.fatal);
}
void fields(auto& f, WorldRule& w) {
    f("start", w.start)("carrying", w.carrying)("capacity", w.capacity)("skill", w.skill);
}
void fields(auto& f, Adoption& a) {
    f("game", a.game_id)("version", a.version)("win", a.win)("world", a.world);
    f("currencies", a.currencies)("generators", a.generators)("flags", a.flags)("knowledge", a.knowledge);
    f("goals", a.goals)("resets", a.resets)("items", a.items)("places", a.places)("routes", a.routes);
    f("recipes", a.recipes)("chapters", a.chapters)("namings", a.namings);
    f.added("stats", a.stats).added("conditions", a.conditions).added("derive_chapters", a.derives_chapters, 3);
    f.added("values", a.values, 3);
    f.added("summary", a.summary, 3);
}

/// Writes JSON without a tree, since every opening does so to learn whether the rules have changed.
struct Writer {
    std::string json;
    std::uint32_t format = 1;

    /// Leaves out what is empty.
    template <class T>
    Writer& operator()(std::string_view key, T& value) {
        if (is_empty(value)) return *this;
        const std::size_t before = json.size();
        json.append(json.back() == '{' ? "\"" : ",\"").append(key).append("\":");
        write(value);
        if (json.back() == '}' && json.end()[-2] == '{') json.resize(before);
        return *this;
    }

    template <class T>
    Writer& added(std::string_view key, T& value, std::uint32_t since = 2) {
        if constexpr (std::same_as<T, bool>) {
            if (!value) return *this;
        }
        const std::size_t before = json.size();
        (*this)(key, value);
        if (json.size() > before) format = std::max(format, since);
        return *this;
    }

    void remark(std::string_view key, bool& value) {
        if (value) (*this)(key, value);
    }

    static bool is_empty(const Ref& ref) { return ref.id.empty(); }
    template <class T>
    static bool is_empty(const std::optional<T>& value) {
        return !value || is_empty(*value);
    }
    /// A struct shows only when it is written.
    template <class T>
    static bool is_empty(const T& value) {
        if constexpr (std::ranges::range<T>) return value.empty();
        return false;
    }

    void write(Ref& ref) { append_quoted(json, ref.id); }
    void write(std::string& text) { append_quoted(json, text); }
    template <class T>
    void write(std::optional<T>& value) {
        if (value) write(*value);
    }
    template <class T>
    void write(std::vector<T>& values) {
        json += '[';
        for (T& value : values) {
            if (&value != values.data()) json += ',';
            write(value);
        }
        json += ']';
    }
    template <class T>
    void write(T& value) {
        if constexpr (std::is_enum_v<T>) {
            if constexpr (std::same_as<T, Measure> || std::same_as<T, Verb>)
                format = std::max<std::uint32_t>(format, info_of(value).format);
            append_quoted(json, name_of(value));
        } else if constexpr (std::constructible_from<Node, T>) {
            json += to_json(value);
        } else {
            if constexpr (std::same_as<T, StepRule>) {
                if (value.id.empty()) return write(value.text);
            }
            json += '{';
            fields(*this, value);
            if constexpr (std::same_as<T, Adoption>) {
                if (format > 1) (*this)("format", format);
            }
            json += '}';
        }
    }
};

struct Reader {
    const Node& object;
    bool& good;

    template <class T>
    Reader& operator()(std::string_view key, T& value) {
        if (const Node* node = object.find(key)) read(*node, value);
        return *this;
    }

    template <class T>
    Reader& added(std::string_view key, T& value, std::uint32_t /*since*/ = 2) {
        return (*this)(key, value);
    }

    void remark(std::string_view key, bool& value) { (*this)(key, value); }

    void expect(bool condition) { good = good && condition; }
    void read(const Node& node, std::string& text) {
        expect(node.is(Node::Type::string));
        text = node.text;
    }
    void read(const Node& node, Ref& ref) { read(node, ref.id); }
    void read(const Node& node, bool& truth) { truth = node.is_true(); }
    void read(const Node& node, Kind& kind) { read_name(node, kind, kind_count); }
    void read(const Node& node, Measure& measure) {
        read_name(node, measure, measure_table.size());
        expect(!info_of(measure).key.empty());
    }
    void read(const Node& node, Compare& comparison) { read_name(node, comparison, comparison_names.size()); }
    void read(const Node& node, Each& each) { read_name(node, each, each_names.size()); }
    void read(const Node& node, StepRule& step) {
        node.is(Node::Type::string) ? read(node, step.text) : read<StepRule>(node, step);
    }
    void read(const Node& node, Combine& combine) { read_name(node, combine, combine_names.size()); }
    void read(const Node& node, Verb& verb) { read_name(node, verb, verbs.size()); }
    void read(const Node& node, Amount& amount) {
        const auto parsed = Amount::parse(node.text);
        expect(parsed.ok());
        if (parsed) amount = *parsed;
    }
    template <class T>
    void read(const Node& node, std::optional<T>& value) {
        read(node, value.emplace());
    }
    template <class T>
    void read(const Node& node, std::vector<T>& values) {
        expect(node.is(Node::Type::array));
        for (const Node& element : node.children) {
            if (good) read(element, values.emplace_back());
        }
    }
    template <class T>
    void read(const Node& node, T& value) {
        if constexpr (std::integral<T>) {
            expect(std::from_chars(node.text.data(), node.text.data() + node.text.size(), value).ec == std::errc{});
            expect(std::cmp_greater_equal(value, 0) && std::cmp_less_equal(value, limits::count));
        } else {
            expect(node.is(Node::Type::object) && !node.children.empty());
            Reader inner{node, good};
            fields(inner, value);
        }
    }
    template <class Enum>
    void read_name(const Node& node, Enum& value, std::size_t count) {
        value = Enum{};
        for (std::size_t next = 1; next < count && name_of(value) != node.text; ++next) value = static_cast<Enum>(next);
        expect(name_of(value) == node.text);
    }
};

}  // namespace

std::string encode_adoption(const RuleSet& rules, std::vector<Naming> namings) {
    Adoption adoption{rules, std::move(namings)};
    Writer writer;
    writer.write(adoption);
    return std::move(writer.json);
}

std::optional<Adoption> decode_adoption(std::string_view data) {
    const auto root = parse_json(data);
    if (!root) return std::nullopt;
    bool good = true;
    Adoption adoption;
    Reader{*root, good}.read(*root, adoption);
    Reader{*root, good}("format", adoption.format);
    if (!good) return std::nullopt;
    if (!adoption.chapters) adoption.chapters.emplace();
    return adoption;
}

}  // namespace waymark::detail

#include "migrate/importers/save_map.hpp"

#include <algorithm>
#include <array>

#include "projections/text/parse.hpp"
#include "projections/text/spelling.hpp"
#include "projections/text/text_file.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;

bool is_pointer(std::string_view text) {
    for (std::size_t tilde = text.find('~'); tilde != std::string_view::npos; tilde = text.find('~', tilde + 1)) {
        if (text.substr(tilde, 2) != "~0" && text.substr(tilde, 2) != "~1") return false;
    }
    return text.empty() || text.front() == '/';
}

class MapReader {
public:
    MapReader(std::string file, const CurrentIds& ids) : file_(std::move(file)), ids_(ids) {}

    Result<std::vector<Mapping>> read(const Node& document) {
        // In the order of `MapSection`.
        static const std::vector<std::string> sections{"currencies", "generators", "flags", "knowledge",
                                                       "goals",      "values",     "place", "visited",
                                                       "carried",    "installed",  "lying", "used"};
        if (!document.is(Type::object)) return error_at(file_, document.line, wrong_type("a table", document).message);
        for (const Node& member : document.children) {
            const auto section = std::ranges::find(sections, member.key);
            if (section == sections.end()) return unknown_key(member, sections);
            if (const Status status = read_section(static_cast<MapSection>(section - sections.begin()), member);
                !status)
                return status.error();
        }
        return std::move(mappings_);
    }

private:
    Status read_section(MapSection section, const Node& node) {
        if (!node.is(Type::object) || section == MapSection::place) return add({section}, node);
        const Kind kind = kind_of(section);
        for (const Node& thing : node.children) {
            const auto id = ids_.find(kind, thing.key);
            if (!id) {
                return error_at(file_, thing.line,
                                "the rules have no " + std::string(name_of(kind)) + " " + excerpt(thing.key) +
                                    ids_.suggest(kind, thing.key));
            }
            if (Status status = read_thing(section, *id, thing); !status) return status;
        }
        return {};
    }

    Status read_thing(MapSection section, const std::string& id, const Node& thing) {
        const auto& fields = fields_of(section);
        if (!thing.is(Type::object) || fields.empty()) return add({section, id}, thing);
        for (const Node& field : thing.children) {
            if (std::ranges::count(fields, field.key) == 0) return unknown_key(field, fields);
            if (Status status = add({section, id, field.key}, field); !status) return status;
        }
        return {};
    }

    Status add(Mapping mapping, const Node& node) {
        for (const Node& pointer : node.is(Type::array) ? std::span(node.children) : std::span(&node, 1)) {
            if (!pointer.is(Type::string) || !is_pointer(pointer.text)) {
                return error_at(
                    file_, pointer.line,
                    excerpt(node.key) + ": " + wrong_type(R"(a JSON Pointer such as "/player/gold")", pointer).message);
            }
            mapping.pointers.push_back(pointer.text);
        }
        mappings_.push_back(std::move(mapping));
        return {};
    }

    [[nodiscard]] Error unknown_key(const Node& member, const std::vector<std::string>& known) const {
        std::string cause =
            "unknown key " + excerpt(member.key) + did_you_mean(member.key, known) + "; the keys here are";
        for (const std::string& key : known) cause += (key == known.front() ? " " : ", ") + key;
        return error_at(file_, member.line, std::move(cause));
    }

    std::string file_;
    const CurrentIds& ids_;
    std::vector<Mapping> mappings_;
};

}  // namespace

Kind kind_of(MapSection section) {
    static constexpr std::array kinds{Kind::currency, Kind::generator, Kind::flag,  Kind::knowledge,
                                      Kind::goal,     Kind::value,     Kind::place, Kind::place,
                                      Kind::item,     Kind::item,      Kind::place, Kind::recipe};
    return kinds[static_cast<std::size_t>(section)];
}

const std::vector<std::string>& fields_of(MapSection section) {
    static const std::vector<std::string> currency{"balance", "earned", "spent"};
    static const std::vector<std::string> generator{"owned", "purchased_count", "unlocked", "available"};
    static const std::vector<std::string> none;
    return section == MapSection::currencies ? currency : section == MapSection::generators ? generator : none;
}

Result<std::vector<Mapping>> read_save_map(const std::filesystem::path& file, const CurrentIds& ids) {
    const auto text = read_text_file(file);
    if (!text) return text.error();
    const auto document = parse_toml_or_json(*text, file.string());
    if (!document) return document.error();
    return MapReader(file.string(), ids).read(*document);
}

}  // namespace waymark::detail

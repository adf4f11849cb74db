#include "migrate/importers/save_map.hpp"

#include <algorithm>
#include <array>

#include "projections/text/parse.hpp"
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
        static const std::vector<std::string> sections{"currencies", "generators", "flags",
                                                       "knowledge",  "goals",      "values"};
        static constexpr std::array kinds{Kind::currency,  Kind::generator, Kind::flag,
                                          Kind::knowledge, Kind::goal,      Kind::value};
        if (!document.is(Type::object)) return error_at(file_, document.line, wrong_type("a table", document).message);
        for (const Node& member : document.children) {
            const auto section = std::ranges::find(sections, member.key);
            if (section == sections.end()) return unknown_key(member, sections);
            if (const Status status = read_section(kinds[section - sections.begin()], member); !status)
                return status.error();
        }
        return std::move(mappings_);
    }

private:
    Status read_section(Kind kind, const Node& section) {
        if (!section.is(Type::object)) return add({kind}, section);
        for (const Node& thing : section.children) {
            const auto id = ids_.find(kind, thing.key);
            if (!id) {
                return error_at(file_, thing.line,
                                "the rules have no " + std::string(name_of(kind)) + " " + excerpt(thing.key) +
                                    ids_.suggest(kind, thing.key));
            }
            if (Status status = read_thing(kind, *id, thing); !status) return status;
        }
        return {};
    }

    Status read_thing(Kind kind, const std::string& id, const Node& thing) {
        const auto& fields = fields_of(kind);
        if (!thing.is(Type::object) || fields.empty()) return add({kind, id}, thing);
        for (const Node& field : thing.children) {
            if (std::ranges::count(fields, field.key) == 0) return unknown_key(field, fields);
            if (Status status = add({kind, id, field.key}, field); !status) return status;
        }
        return {};
    }

    Status add(Mapping mapping, const Node& place) {
        for (const Node& pointer : place.is(Type::array) ? std::span(place.children) : std::span(&place, 1)) {
            if (!pointer.is(Type::string) || !is_pointer(pointer.text)) {
                return error_at(file_, pointer.line,
                                excerpt(place.key) + ": " +
                                    wrong_type(R"(a JSON Pointer such as "/player/gold")", pointer).message);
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

const std::vector<std::string>& fields_of(Kind kind) {
    static const std::vector<std::string> currency{"balance", "earned", "spent"};
    static const std::vector<std::string> generator{"owned", "purchased_count", "unlocked", "available"};
    static const std::vector<std::string> none;
    return kind == Kind::currency ? currency : kind == Kind::generator ? generator : none;
}

Result<std::vector<Mapping>> read_save_map(const std::filesystem::path& file, const CurrentIds& ids) {
    const auto text = read_text_file(file);
    if (!text) return text.error();
    const auto document = parse_toml_or_json(*text, file.string());
    if (!document) return document.error();
    return MapReader(file.string(), ids).read(*document);
}

}  // namespace waymark::detail

#include "migrate/importers/findings.hpp"

#include "events/limits.hpp"
#include "migrate/importers/collection_check.hpp"
#include "migrate/importers/entry_fields.hpp"
#include "migrate/importers/pointers.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

using Type = Node::Type;

class Finder {
public:
    Finder(std::span<const Mapping> map, const JsonField& save, const CurrentIds& ids, std::vector<Warning>& warnings)
        : pointers_(save, map), ids_(ids), warnings_(warnings) {}

    Findings run(std::span<const Mapping> map) {
        for (const Mapping& mapping : map) {
            found_ = mapping.since.empty() ? &findings_ : &findings_.since[mapping.since];
            bool found_any = false;
            for (const Source& source : mapping.sources) {
                const JsonField* found = found_any && !source.also ? nullptr : first_present(mapping.section, source);
                if (found == nullptr) continue;
                found_any = true;
                take(mapping, with_saved_ids(source.layout, *found), *found);
            }
            if (found_any) continue;
            for (const Source& source : mapping.sources) {
                for (const std::string& pointer : source.pointers) pointers_.check_absent(pointer);
            }
        }
        findings_.left_out = pointers_.left_out();
        return std::move(findings_);
    }

private:
    const JsonField* first_present(MapSection section, const Source& source) {
        for (const std::string& pointer : source.pointers) {
            const JsonField* found = pointers_.find(pointer);
            if (found != nullptr && is_present(section, *found)) return found;
        }
        return nullptr;
    }

    /// Null counts as absent. Where a number belongs it gets a warning, as some encoders write it for NaN or infinity.
    bool is_present(MapSection section, const JsonField& found) {
        if (!found.is(Type::null)) return true;
        pointers_.mark_read(found);
        using enum MapSection;
        if (!fields_of(section).empty() || section == stats || section == resets || section == earned ||
            section == spent || section == purchased)
            warnings_.push_back(
                {found.pointer + " is null, so it counts as absent", std::string(found.file), found.line});
        return false;
    }

    Layout with_saved_ids(Layout layout, const JsonField& found) {
        for (Layout& items : layout.items) items = with_saved_ids(items, found);
        if (!layout.ids_pointer) return layout;
        const JsonField* list = pointers_.find(*layout.ids_pointer);
        if (list == nullptr || !list->is(Type::array))
            found.fail("there is no list of its ids at " + *layout.ids_pointer);
        std::vector<std::string> ids;
        list->for_each(
            [&](const std::string&, const JsonField& id) { ids.push_back(id.is(Type::null) ? "" : read_label(id)); });
        layout.ids = std::move(ids);
        pointers_.mark_read(*list);
        return layout;
    }

    void take(const Mapping& mapping, const Layout& layout, const JsonField& found) {
        const auto& [section, id, field, sources, since] = mapping;
        if (section == MapSection::time) return take_time(layout, found);
        if (section == MapSection::place) return take_player_place(layout, found);
        if (section == MapSection::lying && !id.empty()) return take_collection(MapSection::carried, id, layout, found);
        if (id.empty()) return take_collection(section, "", layout, found);
        if (!field.empty() && layout.fields.empty()) return take_field(section, "", id, field, layout, found);
        CollectionCheck check(section, found, layout, ids_);
        check.note_entry({found}, true);
        take_entry(section, "", id, layout, {found}, check);
        check.finish(warnings_);
    }

    /// `holder` is the place whose inventory this is, if any.
    void take_collection(MapSection section, const std::string& holder, const Layout& layout, const JsonField& found) {
        if (section == MapSection::carried) findings_.inventories[holder].is_complete = true;
        if (found.is_blank() || layout.bits > 0) pointers_.mark_read(found);
        const bool by_position = found.is(Type::array) && layout.numbers_entries() && !layout.key;
        // Long lists of switches are mostly off, which only a goal needs to know.
        const bool drops_off =
            (by_position || layout.bits > 0) && holds_switches(section) && section != MapSection::goals;
        CollectionCheck check(section, found, layout, ids_);
        // A thing under its current id wins over the same under a former one.
        std::vector<std::pair<std::string, SavedEntry>> renamed;
        for_each_entry(section, found, layout, [&](const SavedEntry& entry) {
            if (entry.is_empty_slot) pointers_.mark_read(entry.field);
            if (entry.id.empty()) return;
            const auto id = ids_.find(kind_of(section), entry.id);
            check.note_entry(entry, id.has_value());
            if (!id) return;
            if (by_position && !entry.field.is_container()) pointers_.mark_read(found);
            if (drops_off && (entry.field.text == "false" || entry.field.text == "0")) return;
            check.check_unique(entry);
            if (*id == entry.id) return take_entry(section, holder, *id, layout, entry, check);
            renamed.emplace_back(*id, entry);
        });
        for (const auto& [id, entry] : renamed) take_entry(section, holder, id, layout, entry, check);
        check.finish(warnings_);
    }

    void take_entry(MapSection section, const std::string& holder, const std::string& id, const Layout& layout,
                    const SavedEntry& entry, CollectionCheck& check) {
        if (entry.label) pointers_.mark_read(*entry.label);
        if (!is_present(section, entry.field)) return;
        if (entry.field.is_container() && entry.field.is_blank()) pointers_.mark_read(entry.field);
        const auto fields = fields_in(section, entry, layout);
        if (section == MapSection::carried && fields.empty()) entry.field.fail("this stack lacks the map's \"value\"");
        for (const auto& [name, field] : fields) {
            check.note_field(name);
            take_field(section, holder, id, name, layout, field);
        }
    }

    void take_field(MapSection section, const std::string& holder, const std::string& id, const std::string& name,
                    const Layout& layout, const JsonField& field) {
        if (!is_present(section, field)) return;
        if (section == MapSection::lying)
            return take_collection(MapSection::carried, id, layout.items.empty() ? Layout{} : layout.items.front(),
                                   field);
        if (section == MapSection::carried) return take_stack(holder, id, field);
        if (found_->fields.try_emplace({section, id, name}, field).second) pointers_.mark_read(field);
    }

    void take_stack(const std::string& holder, const std::string& item, const JsonField& size) {
        const Node node = size.node();
        const std::int64_t count = node.is(Type::boolean) ? std::int64_t{node.is_true()} : size.check(read_count(node));
        std::int64_t& total = findings_.inventories[holder].counts[item];
        if (count > limits::count - total) size.fail("a count has at most 18 digits");
        total += count;
        pointers_.mark_read(size);
    }

    void take_player_place(const Layout& layout, const JsonField& found) {
        if (!found.is(Type::string) && !found.is(Type::number))
            found.fail(wrong_type("a place's id", found.node()).message);
        const std::string label = read_label(found);
        const auto written = id_for_label(label, layout);
        if (!written) found.fail("the map's \"ids\" have none for " + excerpt(label));
        if (const auto id = ids_.find(Kind::place, *written)) {
            findings_.fields.try_emplace({MapSection::place, *id, ""}, found.as_switch(true));
            pointers_.mark_read(found);
        } else {
            warnings_.push_back(found.warning("the rules have no place " +
                                              excerpt(written->empty() ? label : *written) +
                                              ids_.suggest(Kind::place, *written) + ", so the player is at the start"));
        }
    }

    void take_time(const Layout& layout, const JsonField& found) {
        const Amount time = (found.check(read_amount(found.node())) * layout.milliseconds / layout.ticks).floor();
        if (time > limits::time) found.fail("game time must stay below 2^53 ms; check the map's \"unit\"");
        found_->time = time.to_integer();
        pointers_.mark_read(found);
    }

    Pointers pointers_;
    const CurrentIds& ids_;
    std::vector<Warning>& warnings_;
    Findings findings_;
    /// For the mapping at hand.
    Found* found_ = nullptr;
};

}  // namespace

Findings apply_map(std::span<const Mapping> map, const JsonField& save, const CurrentIds& ids,
                   std::vector<Warning>& warnings) {
    return Finder(map, save, ids, warnings).run(map);
}

}  // namespace waymark::detail

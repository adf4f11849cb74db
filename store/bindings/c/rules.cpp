#include "projections/journey/adoption.hpp"
#include "projections/rules/write.hpp"
#include "projections/state/handles.hpp"
#include "store/bindings/c/boundary.hpp"
#include "store/bindings/c/reports.hpp"

using namespace waymark;
using namespace waymark::detail::c;

waymark_code waymark_rules_load(const char* file, waymark_rules** rules) {
    return create(rules, [&] { return new waymark_rules{Rules::load(path_of(file, "file"))}; });
}

waymark_code waymark_rules_parse(const void* bytes, size_t size, const char* name, waymark_rules** rules) {
    return create(rules, [&] {
        const char* text = size == 0 ? "" : &required(static_cast<const char*>(bytes), "bytes");
        return new waymark_rules{Rules::parse({text, size}, name != nullptr ? name : "rules")};
    });
}

waymark_code waymark_rules_describe(const waymark_rules* rules, waymark_data** out) {
    return report(out, [&] {
        const Rules& checked = required(rules, "rules").rules;
        if (!checked.status()) throw_error(checked.status().error());
        return describe(checked);
    });
}

waymark_code waymark_rules_text(const waymark_rules* rules, waymark_data** text) {
    return report(text, [&] {
        const detail::LoadedRules& loaded = detail::inside(required(rules, "rules").rules);
        if (const Status whole = detail::check_shippable(loaded); !whole) throw_error(whole.error());
        return detail::Node(rules_to_json(loaded.rules));
    });
}

void waymark_rules_free(waymark_rules* rules) { delete rules; }

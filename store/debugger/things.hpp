#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "store/log/archive.hpp"

namespace waymark::detail {

/// Something in a save. A member of a family that the save has never met has no ordinal.
struct Thing {
    Kind kind = Kind::currency;
    Ordinal ordinal = no_ordinal;
    std::string id{};

    [[nodiscard]] bool is_subject_of(const Event& event) const {
        return event.subject == ordinal && ordinal != no_ordinal && subject_kind(event.type) == kind;
    }
    [[nodiscard]] bool is_object_of(const Event& event) const {
        return event.object == ordinal && ordinal != no_ordinal && object_kind(event.type) == kind;
    }
};

/// All that "gold" or "currency:gold" names in `now`, with present ids. An id that names nothing now is looked for
/// among the earlier ones. If it never named anything that is an `unknown_id`.
[[nodiscard]] Result<std::vector<Thing>> find_things(const EventSource& history, const State& now,
                                                     std::string_view wanted);

/// Whether `wanted` is `id`, with or without the kind in front.
[[nodiscard]] bool is_called(Kind kind, std::string_view id, std::string_view wanted);

/// `goal "leave"`
[[nodiscard]] std::string label(Kind kind, std::string_view id);

}  // namespace waymark::detail

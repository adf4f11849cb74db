#pragma once

#include <map>

#include "projections/text/json_diff.hpp"
#include "store/replay/survey.hpp"

namespace waymark::replay {

/// The game's own values, as a `Status` in page/data.js has them. A long value that is changed in part is written whole
/// only now and then, and otherwise as a change to its last text, so that the page grows as the history does.
class ValueTexts {
public:
    explicit ValueTexts(const Survey& survey);

    /// Call after each event about the value, and with none after a gap.
    void notice(const detail::State& state, const detail::Event* event, detail::Ordinal value);
    /// Adds `text`, and `splice` if that is only a part. The value must not be absent.
    void add_to(detail::Ordinal value, detail::Node& status) const;

    /// The size after which a value was cut, or 0 if none was.
    [[nodiscard]] std::size_t cut_at() const { return has_cut_ ? most_bytes_ : 0; }

private:
    struct Written {
        /// Empty if the page lacks some of it.
        detail::JsonValue json{};
        Seq seq = 0;
        detail::TextChange splice{};
        /// The event whose text the splice changes, or 0 if it is the whole text.
        Seq base = 0;
        /// How long a whole text the splices since the last have paid for.
        std::size_t credit = 0;
    };

    const Survey& survey_;
    std::map<detail::Ordinal, Written> written_;
    /// For a value that the game sets as a whole.
    std::size_t most_bytes_;
    bool has_cut_ = false;
};

}  // namespace waymark::replay

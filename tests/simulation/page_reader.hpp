#pragma once

#include <map>
#include <string>
#include <vector>
#include <waymark/ids.hpp>

#include "projections/text/node.hpp"

namespace waymark::test::simulation {

/// The data in a replay page, as store/replay/page/data.js describes it.
class PageReader {
public:
    explicit PageReader(std::string_view html);

    /// A thing's `Status` before the page's first event. Null if it did not exist yet.
    [[nodiscard]] const detail::Node& status(Kind kind, std::string_view id) const;
    /// A currency's balance then.
    [[nodiscard]] const std::string& balance(std::string_view id) const;
    /// For each event on the page, whether it is shown as undone by a rewind.
    [[nodiscard]] const std::map<Seq, bool>& undone() const { return undone_; }

private:
    [[nodiscard]] detail::Node part(const detail::Node& number) const;
    [[nodiscard]] std::size_t number_of(Kind kind, std::string_view id) const;
    void read_rows(const detail::Node& rows);

    std::vector<std::string> parts_;
    detail::Node index_;
    detail::Node opening_;
    std::map<Seq, bool> undone_;
};

/// A JSON number that is not negative.
[[nodiscard]] inline std::uint64_t number_in(const detail::Node& node) { return std::stoull(node.text); }

}  // namespace waymark::test::simulation

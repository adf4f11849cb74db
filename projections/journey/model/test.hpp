#pragma once

#include <cstdint>
#include <vector>

namespace waymark::detail::journey {

/// All that a search needs of a state, as small numbers.
using Cells = std::vector<std::int32_t>;
/// An index into `Cells`.
using Cell = std::uint32_t;

inline constexpr Cell zero_cell = 0;    ///< Always 0.
inline constexpr Cell place_cell = 1;   ///< A position in the rules' places.
inline constexpr Cell load_cell = 2;    ///< Units carried, where there is a capacity.
inline constexpr Cell target_cell = 3;  ///< What the search is after has come about.
inline constexpr Cell avoid_cell = 4;   ///< What it must avoid has.
inline constexpr Cell tier_cell = 5;    ///< How abstract a state of the atlas is; 0 in a real one.
inline constexpr Cell fixed_cells = 6;

/// No cell exceeds this, so two can be added.
inline constexpr std::int32_t cell_limit = (1 << 30) - 1;
inline constexpr std::int32_t nowhere = -1;

/// A condition over cells. The default always holds.
struct Test {
    enum class Form : std::uint8_t { at_least, at, all, any };

    Form form = Form::all;
    /// `at_least` compares the sum of two cells, since having an item is carrying it or having it installed.
    Cell cell = zero_cell;
    Cell other = zero_cell;
    /// The threshold, or the place.
    std::int32_t number = 0;
    std::vector<Test> parts{};

    static Test at_least(Cell cell, std::int32_t number = 1, Cell other = zero_cell) {
        return {Form::at_least, cell, other, number};
    }
    static Test at(std::int32_t place) { return {Form::at, zero_cell, zero_cell, place}; }
    static Test all(std::vector<Test> parts) { return {Form::all, zero_cell, zero_cell, 0, std::move(parts)}; }
    static Test any(std::vector<Test> parts) { return {Form::any, zero_cell, zero_cell, 0, std::move(parts)}; }
    static Test never() { return any({}); }

    [[nodiscard]] bool holds(const Cells& cells) const {
        if (form == Form::at_least) return cells[cell] + cells[other] >= number;
        if (form == Form::at) return cells[place_cell] == number;
        const bool decisive = form == Form::any;
        for (const Test& part : parts) {
            const bool met =
                part.form == Form::at_least ? cells[part.cell] + cells[part.other] >= part.number : part.holds(cells);
            if (met == decisive) return decisive;
        }
        return !decisive;
    }

    /// Calls `visit` with each `at_least` in it.
    template <class Visitor>
    void each_threshold(const Visitor& visit) const {
        if (form == Form::at_least) visit(*this);
        for (const Test& part : parts) part.each_threshold(visit);
    }

    [[nodiscard]] bool reads_place() const {
        for (const Test& part : parts) {
            if (part.reads_place()) return true;
        }
        return form == Form::at;
    }

    bool operator==(const Test&) const = default;
};

}  // namespace waymark::detail::journey

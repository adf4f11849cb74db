#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "events/event.hpp"
#include "events/quick_hash.hpp"

namespace waymark::detail {

/// The present id of every thing of one kind that a save has ever had.
class NameTable {
public:
    /// `no_slot` if there is none.
    [[nodiscard]] Slot find(std::string_view id) const {
        const Slot guess = guesses_[quick_hash(id) % guesses_.size()];
        return guess < size() && ids_[guess] == id ? guess : look_up(id);
    }
    const std::string& operator[](Slot slot) const { return ids_[slot]; }
    [[nodiscard]] Slot size() const { return static_cast<Slot>(ids_.size()); }
    [[nodiscard]] const std::vector<std::string>& ids() const { return ids_; }

    /// Renames a slot, or adds the next one if `slot` is `size()`.
    void assign(Slot slot, std::string_view id);

private:
    struct Hash {
        using is_transparent = void;
        std::size_t operator()(std::string_view id) const { return std::hash<std::string_view>{}(id); }
    };

    [[nodiscard]] Slot look_up(std::string_view id) const;

    std::vector<std::string> ids_;
    /// Most games have a few currencies, and this finds those without hashing the whole id.
    std::array<std::uint8_t, 64> guesses_{};
    std::unordered_map<std::string, Slot, Hash, std::equal_to<>> slots_;
};

struct Names {
    std::array<NameTable, kind_count> tables;

    NameTable& operator[](Kind kind) { return tables[static_cast<std::size_t>(kind)]; }
    const NameTable& operator[](Kind kind) const { return tables[static_cast<std::size_t>(kind)]; }
};

}  // namespace waymark::detail

#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "events/event.hpp"
#include "events/quick_hash.hpp"

namespace waymark::detail {

/// The present id of every thing of one kind that a save has ever had.
class NameTable {
public:
    /// `no_ordinal` if there is none.
    [[nodiscard]] Ordinal find(std::string_view id) const {
        const Ordinal guess = guesses_[quick_hash(id) % guesses_.size()];
        return guess < size() && ids_[guess] == id ? guess : look_up(id);
    }
    const std::string& operator[](Ordinal ordinal) const { return ids_[ordinal]; }
    [[nodiscard]] Ordinal size() const { return static_cast<Ordinal>(ids_.size()); }
    [[nodiscard]] const std::vector<std::string>& ids() const { return ids_; }

    /// Renames an ordinal, or adds the next one if `ordinal` is `size()`.
    void assign(Ordinal ordinal, std::string_view id);
    void drop_last() { ids_.pop_back(); }
    void reserve(std::size_t ids);

private:
    void index(Ordinal ordinal);
    [[nodiscard]] Ordinal look_up(std::string_view id) const;

    std::vector<std::string> ids_;
    /// Most games have a few currencies, and this finds those without hashing the whole id.
    std::array<std::uint8_t, 64> guesses_{};
    /// A hash table with linear probing, which is copied in one piece. A slot counts only while its ordinal has the id
    /// that is looked for, so a rename or a drop removes nothing.
    std::vector<Ordinal> slots_;
    std::size_t used_slots_ = 0;
};

struct Names {
    std::array<NameTable, kind_count> tables;

    NameTable& operator[](Kind kind) { return tables[static_cast<std::size_t>(kind)]; }
    const NameTable& operator[](Kind kind) const { return tables[static_cast<std::size_t>(kind)]; }
};

}  // namespace waymark::detail

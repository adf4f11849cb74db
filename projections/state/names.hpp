#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "events/event.hpp"
#include "events/quick_hash.hpp"

namespace waymark::detail {

class PackedIds;

/// The present id of every thing of one kind that a save has ever had.
class NameTable {
public:
    NameTable() = default;
    /// Starts with these, which its copies share.
    explicit NameTable(std::shared_ptr<const PackedIds> packed);

    /// `no_ordinal` if there is none.
    [[nodiscard]] Ordinal find(std::string_view id) const {
        const Ordinal guess = guesses_[quick_hash(id) % guesses_.size()];
        return guess < ids_.size() && ids_[guess] == id ? first_ + guess : look_up(id);
    }
    const std::string& operator[](Ordinal ordinal) const {
        return ordinal >= first_ ? ids_[ordinal - first_] : packed_id(ordinal);
    }
    /// The same, and cheaper when going through all of them.
    [[nodiscard]] std::string_view view(Ordinal ordinal) const;
    [[nodiscard]] Ordinal size() const { return first_ + static_cast<Ordinal>(ids_.size()); }
    [[nodiscard]] std::vector<std::string> ids() const;

    /// Renames an ordinal, or adds the next one if `ordinal` is `size()`.
    void assign(Ordinal ordinal, std::string_view id);
    /// Of those that `assign` added.
    void drop_last() { ids_.pop_back(); }

private:
    [[nodiscard]] Ordinal look_up(std::string_view id) const;
    [[nodiscard]] const std::string& packed_id(Ordinal ordinal) const;
    void index(std::size_t position);
    void index_all();

    std::shared_ptr<const PackedIds> packed_;
    /// The ordinal of the first of `ids_`. The two tables hold positions in those.
    Ordinal first_ = 0;
    std::vector<std::string> ids_;
    /// Most games have a few currencies, and this finds those without hashing the whole id.
    std::array<std::uint8_t, 64> guesses_{};
    /// A hash table with linear probing, which is copied in one piece. A slot counts only while its position has the id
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

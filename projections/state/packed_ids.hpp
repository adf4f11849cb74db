#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "events/event.hpp"

namespace waymark::detail {

/// Many ids in one string, as a snapshot holds them, so that loading them costs no allocation for each. It never
/// changes, and any thread may read it.
class PackedIds {
public:
    /// The form that the constructor takes: the id's size in 16 bits, then its bytes.
    static void append(std::string& bytes, std::string_view id);
    /// Throws `Failure` if the bytes are malformed.
    explicit PackedIds(std::string bytes);

    [[nodiscard]] Ordinal size() const { return static_cast<Ordinal>(starts_.size()); }
    [[nodiscard]] std::string_view view(Ordinal ordinal) const;
    [[nodiscard]] const std::string& string(Ordinal ordinal) const;
    /// `no_ordinal` if there is none.
    [[nodiscard]] Ordinal find(std::string_view id) const;

private:
    std::string bytes_;
    std::vector<std::uint32_t> starts_;
    /// A hash table with linear probing.
    std::vector<Ordinal> slots_;
    mutable std::mutex mutex_;
    mutable std::map<Ordinal, std::string> strings_;
};

}  // namespace waymark::detail

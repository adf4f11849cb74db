#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "projections/journey/model/predicate.hpp"

namespace waymark::detail::journey {

/// Interns states in an open-addressing hash table, numbered from 0. Most variables are 0 or 1, and are packed as bits.
class StateTable {
public:
    explicit StateTable(std::size_t width) : width_(width), buckets_(64) {}

    /// The state's number, and whether it is new.
    std::pair<std::uint32_t, bool> insert(const Values& values);
    [[nodiscard]] std::optional<std::uint32_t> find(const Values& values);
    void unpack(std::uint32_t number, Values& values) const;

    [[nodiscard]] std::size_t size() const { return starts_.size(); }
    [[nodiscard]] std::size_t bytes() const {
        return packed_.capacity() + (starts_.capacity() + buckets_.size()) * sizeof(std::size_t);
    }

private:
    struct Entry {
        std::uint32_t hash = 0;
        std::uint32_t number_after = 0;  ///< 0 while it is free.
    };

    std::string_view pack(const Values& values);
    [[nodiscard]] std::string_view stored(std::uint32_t number) const;
    /// The bucket that holds `key`, or the free one where it belongs.
    Entry& bucket_for(std::string_view key);
    void grow();

    std::size_t width_;
    std::string scratch_;
    std::string packed_;
    std::vector<std::size_t> starts_;
    std::vector<Entry> buckets_;
};

}  // namespace waymark::detail::journey

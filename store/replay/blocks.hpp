#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "store/replay/marks.hpp"
#include "store/replay/packing.hpp"
#include "store/replay/tracks.hpp"

namespace waymark::replay {

/// A line of the page's list, and what changed with it.
struct Row {
    Seq seq = 0;
    GameTime time = 0;
    std::string_view type{};
    Phrase details{};
    std::string why{};
    /// The numbers of its subject and object.
    std::vector<std::size_t> things{};
    Mark mark = Mark::none;
    /// It is part of a merged run of income.
    bool merged = false;
    /// It follows the event that opens a group or a rewind.
    bool nested = false;
    detail::Fate fate = detail::Fate::survived;
    /// The event that it goes back to, or that earned it.
    Seq target = 0;
    TrackChanges changes{};
};

/// Packs rows into blocks that stand alone: page/blocks.js. A block opens with every track's value, and goes on until
/// that is a small part of it, so the page grows with the events and not with events times things.
class BlockWriter {
public:
    /// `values` are those of the tracks before the first row.
    BlockWriter(Parts& parts, std::vector<TrackValue> values) : parts_(parts), values_(std::move(values)) {}

    /// Takes the rows of one action.
    void add(std::vector<Row>& action);
    /// Adds `blocks` and `rows` to the page's index.
    void finish(detail::Node& index);

private:
    struct Block {
        std::uint64_t first_row = 0;
        GameTime first_time = 0;
        std::unordered_map<std::string, std::size_t> shape_numbers;
        Column shapes, shape, seq, time, ends;
        Column opening, counts, tracks, values, amounts;
    };

    void open(const Row& first);
    void add_shape(const Row& row);
    void add_numbers(Row& row);
    void close();

    Parts& parts_;
    std::vector<TrackValue> values_;
    std::optional<Block> block_;
    std::uint64_t rows_ = 0;
    Seq last_seq_ = 0;
    detail::Node blocks_ = detail::Node::array();
};

}  // namespace waymark::replay

#include "store/replay/blocks.hpp"

#include <algorithm>

namespace waymark::replay {

using namespace detail;

namespace {

/// The page unpacks this much in a few milliseconds.
constexpr std::size_t block_bytes = 96'000;

std::string json_of(const TrackValue& value) {
    if (value.amount) return '"' + value.amount->to_string() + '"';
    return value.json.empty() ? "null" : value.json;
}

}  // namespace

void BlockWriter::add(std::vector<Row>& action) {
    if (!block_) open(action.front());
    Block& block = *block_;
    for (Row& row : action) {
        add_shape(row);
        add_numbers(row);
        block.seq.add_step(static_cast<std::int64_t>(row.seq));
        block.time.add_step(row.time);
        block.ends.add(&row == &action.back() ? 1 : 0);
    }
    rows_ += action.size();
    last_seq_ = action.back().seq;
    action.clear();
    const std::size_t bytes = block.shapes.bytes() + block.values.bytes() + block.amounts.bytes() +
                              block.tracks.bytes() + 4 * block.ends.bytes();
    if (bytes >= std::max(block_bytes, 2 * block.opening.bytes())) close();
}

void BlockWriter::open(const Row& first) {
    block_ = Block{.first_row = rows_, .first_time = first.time};
    for (const TrackValue& value : values_) block_->opening.add(json_of(value));
}

void BlockWriter::add_shape(const Row& row) {
    std::string key{static_cast<char>(row.mark), static_cast<char>(row.merged), static_cast<char>(row.nested),
                    static_cast<char>(row.fate)};
    for (const std::size_t thing : row.things) key.append(std::to_string(thing)).append(" ");
    key.append(row.type).append(" ").append(row.why).append(1, Phrase::gap).append(row.details.text);
    const auto [entry, is_new] = block_->shape_numbers.try_emplace(std::move(key), block_->shape_numbers.size());
    block_->shape.add(static_cast<std::int64_t>(entry->second));
    if (!is_new) return;

    Node shape = Node::object({{"type", row.type},
                               {"text", pieces_of(row.details.text, row.details.amounts.size())},
                               {"things", Node::array(row.things)}});
    if (!row.why.empty()) shape.add("why", row.why);
    if (row.mark != Mark::none) shape.add("mark", name_of(row.mark));
    if (row.merged) shape.add("merged", true);
    if (row.nested) shape.add("nested", true);
    if (row.fate == Fate::abandoned) shape.add("fate", "abandoned");
    if (row.fate == Fate::kept) shape.add("fate", "kept");
    if (row.target != 0) shape.add("target", row.target);
    block_->shapes.add(to_json(shape));
}

void BlockWriter::add_numbers(Row& row) {
    Block& block = *block_;
    const std::vector<Amount>& amounts = row.details.amounts;
    for (const Amount& amount : amounts) {
        const auto change =
            std::ranges::find_if(row.changes, [&](const auto& one) { return one.second.amount == amount; });
        if (&amount == amounts.data() || change == row.changes.end()) {
            block.amounts.add(json_of({amount}));
        } else {
            block.amounts.add(change - row.changes.begin());
        }
    }
    block.counts.add(std::ssize(row.changes));
    for (auto& [track, value] : row.changes) {
        if (track >= values_.size()) values_.resize(track + 1);
        const std::optional<Amount>& before = values_[track].amount;
        const bool stepped = before && value.amount && !amounts.empty();
        const auto code = stepped ? difference(*before, amounts.front(), *value.amount) : std::nullopt;
        block.tracks.add(static_cast<std::int64_t>(track));
        block.values.add(code ? std::to_string(*code) : json_of(value));
        values_[track] = std::move(value);
    }
}

void BlockWriter::close() {
    const Block& block = *block_;
    const std::size_t rows = parts_.add(Node::object({{"shapes", block.shapes.to_node()},
                                                      {"shape", block.shape.to_node()},
                                                      {"seq", block.seq.to_node()},
                                                      {"time", block.time.to_node()},
                                                      {"ends", block.ends.to_node()}}));
    const std::size_t changes = parts_.add(Node::object({{"opening", block.opening.to_node()},
                                                         {"counts", block.counts.to_node()},
                                                         {"tracks", block.tracks.to_node()},
                                                         {"values", block.values.to_node()},
                                                         {"amounts", block.amounts.to_node()}}));
    blocks_.push(Node::object({{"row", block.first_row},
                               {"time", block.first_time},
                               {"last", last_seq_},
                               {"rows", rows},
                               {"changes", changes}}));
    block_.reset();
}

void BlockWriter::finish(Node& index) {
    if (block_) close();
    index.add("blocks", std::move(blocks_));
    index.add("rows", rows_);
}

}  // namespace waymark::replay

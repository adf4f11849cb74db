#include "projections/text/byte_delta.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "events/codec/bytes.hpp"

namespace waymark::detail {
namespace {

using Word = std::uint64_t;

/// How many bytes at the start of both are the same.
std::size_t same_start(std::string_view one, std::string_view other) {
    const std::size_t most = std::min(one.size(), other.size());
    std::size_t same = 0;
    for (; same + sizeof(Word) <= most; same += sizeof(Word)) {
        if (const Word differing = load<Word>(&one[same]) ^ load<Word>(&other[same]); differing != 0)
            return same + static_cast<std::size_t>(std::countr_zero(differing)) / 8;
    }
    while (same < most && one[same] == other[same]) ++same;
    return same;
}

/// Finds the blocks of the old bytes that occur only once. A list of records is mostly repetition, and a match with
/// the wrong record would end at the next field.
class UniqueBlocks {
public:
    static constexpr std::size_t block = 32;

    explicit UniqueBlocks(std::string_view bytes) : bytes_(bytes), slots_(std::bit_ceil(bytes.size() / block * 4 + 2)) {
        for (std::size_t at = 0; at + block <= bytes.size(); at += block) {
            std::uint32_t& slot = slots_[slot_of(&bytes[at])];
            slot = slot == vacant ? static_cast<std::uint32_t>(at + 1) : shared;
        }
    }

    [[nodiscard]] std::optional<std::size_t> find(std::string_view wanted) const {
        const std::uint32_t slot = slots_[slot_of(&wanted.front())];
        if (slot == vacant || slot == shared || bytes_.substr(slot - 1, block) != wanted) return std::nullopt;
        return slot - 1;
    }

private:
    static constexpr std::uint32_t vacant = 0;
    static constexpr std::uint32_t shared = ~vacant;

    [[nodiscard]] std::size_t slot_of(const char* bytes) const {
        Word hash = 0;
        for (std::size_t at = 0; at < block; at += sizeof(Word))
            hash = (std::rotl(hash, 29) ^ load<Word>(bytes + at)) * 0x9E37'79B9'7F4A'7C15U;
        return static_cast<std::size_t>(hash >> (64 - std::countr_zero(slots_.size())));
    }

    std::string_view bytes_;
    std::vector<std::uint32_t> slots_;
};

class DeltaWriter {
public:
    DeltaWriter(std::string_view before, std::string_view after) : before_(before), after_(after) {}

    std::string write() {
        constexpr std::size_t block = UniqueBlocks::block;
        const UniqueBlocks blocks(before_);
        copy(0, 0, same_start(before_, after_));
        for (std::size_t at = written_; at + block <= after_.size();) {
            auto from = blocks.find(after_.substr(at, block));
            if (!from) {
                // Far into a change, steps of one more than a block still meet every alignment.
                at += at - written_ < 4 * block ? 1 : block + 1;
                continue;
            }
            for (; at > written_ && *from > 0 && after_[at - 1] == before_[*from - 1]; --at) --*from;
            copy_in_place(at);
            copy(at, *from, same_start(before_.substr(*from), after_.substr(at)));
            at = written_;
        }
        const auto same_end = static_cast<std::size_t>(
            std::mismatch(after_.rbegin(), after_.rend() - static_cast<std::ptrdiff_t>(written_), before_.rbegin(),
                          before_.rend())
                .first -
            after_.rbegin());
        copy_in_place(after_.size() - same_end);
        copy(after_.size() - same_end, before_.size() - same_end, same_end);
        return std::move(delta_);
    }

private:
    /// Where in the old bytes this would be, had nothing moved since the last copy.
    [[nodiscard]] std::size_t in_place(std::size_t at) const { return read_ + (at - written_); }

    /// Up to `end`, copies what lies between fields that changed without changing their size.
    void copy_in_place(std::size_t end) {
        for (std::size_t at = written_; at + sizeof(Word) <= end && in_place(at) + sizeof(Word) <= before_.size();) {
            const std::size_t same = same_start(before_.substr(in_place(at)), after_.substr(at, end - at));
            if (same >= sizeof(Word)) copy(at, in_place(at), same);
            at += same >= sizeof(Word) ? same + 1 : same + 1 + std::min<std::size_t>((at - written_) / 16, 63);
        }
    }

    /// Writes the new bytes up to `at`, and then that `size` old ones follow.
    void copy(std::size_t at, std::size_t from, std::size_t size) {
        put_varint(delta_, at - written_);
        delta_ += after_.substr(written_, at - written_);
        put_varint(delta_, zigzag(static_cast<std::int64_t>(from) - static_cast<std::int64_t>(in_place(at))));
        put_varint(delta_, size);
        written_ = at + size;
        read_ = from + size;
    }

    std::string_view before_;
    std::string_view after_;
    std::string delta_;
    /// Where the last copy ended, in the new bytes and in the old.
    std::size_t written_ = 0;
    std::size_t read_ = 0;
};

}  // namespace

std::optional<std::string> find_delta(std::string_view before, std::string_view after, std::size_t most) {
    std::string delta = DeltaWriter(before, after).write();
    return delta.size() <= most ? std::optional(std::move(delta)) : std::nullopt;
}

std::optional<std::string> apply_delta(std::string_view before, std::string_view delta, std::size_t most) try {
    std::string after;
    after.reserve(before.size() + delta.size());
    std::uint64_t from = 0;
    for (ByteReader reader(delta); !reader.done();) {
        const std::string_view added = reader.take(reader.varint());
        from += added.size() + unzigzag(reader.varint());
        const std::uint64_t size = reader.varint();
        if (from > before.size() || size > before.size() - from || after.size() + added.size() + size > most)
            return std::nullopt;
        after.append(added).append(before, static_cast<std::size_t>(from), static_cast<std::size_t>(size));
        from += size;
    }
    return after;
} catch (const Failure&) {
    return std::nullopt;
}

}  // namespace waymark::detail

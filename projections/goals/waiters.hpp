#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>
#include <waymark/progress.hpp>

#include "events/amount_parts.hpp"
#include "projections/rules/measures.hpp"

namespace waymark::detail {

/// A goal's place in a queue. It is stale once the goal has been woken.
struct Ticket {
    std::uint32_t goal = 0;
    std::uint32_t round = 0;
    /// The goal is woken once the tickets that have come up add up to `whole`.
    std::uint32_t share = whole;

    static constexpr std::uint32_t whole = 1U << 30U;
};

/// The goals that wait for one number to come into some range. Finding that none does takes a few comparisons.
class Waiters {
public:
    /// By goal, the round of its tickets.
    using Rounds = std::vector<std::uint32_t>;

    /// Every amount is at least this.
    static constexpr Amount lowest = AmountParts::unchecked(1 - static_cast<std::int64_t>(AmountParts::ceiling),
                                                            AmountParts::max_magnitude - AmountParts::digits + 1);

    void add(Compare comparison, const Amount& limit, Ticket ticket, const Rounds& rounds) {
        if (comparison == Compare::exactly) return push(exact_[limit], ticket, rounds);
        const bool rises = is_lower_bound(comparison);
        std::vector<Waiter>& heap = rises ? rising_ : falling_;
        const bool was_full = heap.size() == heap.capacity();
        push(heap, {ticket, rises ? limit : -limit, comparison == Compare::above || comparison == Compare::below},
             rounds);
        was_full ? std::make_heap(heap.begin(), heap.end()) : std::push_heap(heap.begin(), heap.end());
    }
    /// Waits for the number to have no value.
    void add_for_none(Ticket ticket, const Rounds& rounds) { push(none_, ticket, rounds); }
    /// Waits for any event about the number.
    void add_for_event(Ticket ticket, const Rounds& rounds) { push(restless_, ticket, rounds); }

    template <class Wake>
    void wake_for_event(const Wake& wake) {
        std::ranges::for_each(restless_, wake);
        restless_.clear();
    }
    template <class Wake>
    void wake_all(const Wake& wake) {
        for (const auto* heap : {&rising_, &falling_}) std::ranges::for_each(*heap, wake);
        for (const auto& [limit, tickets] : exact_) std::ranges::for_each(tickets, wake);
        rising_.clear();
        falling_.clear();
        exact_.clear();
    }

    /// Hands `wake` the tickets of all whose range holds `level`, and drops them.
    template <class Wake>
    void wake(const std::optional<Amount>& level, const Wake& wake) {
        if (!level) {
            std::ranges::for_each(none_, wake);
            return none_.clear();
        }
        pop_reached(rising_, *level, wake);
        pop_reached(falling_, -*level, wake);
        const auto equal = exact_.empty() ? exact_.end() : exact_.find(*level);
        if (equal == exact_.end()) return;
        std::ranges::for_each(equal->second, wake);
        equal->second.clear();
    }

    /// No rise to less than this wakes anyone. Invalid if none does.
    [[nodiscard]] Amount next_up() const {
        return !exact_.empty() ? lowest : rising_.empty() ? AmountParts::invalid() : rising_.front().limit;
    }
    /// The same for a fall, leaving out those that wait for one exact number.
    [[nodiscard]] Amount next_down() const {
        return falling_.empty() ? AmountParts::invalid() : -falling_.front().limit;
    }
    /// How far the number can move from `level`, either way, and wake nobody. Invalid if any distance.
    [[nodiscard]] Amount room_around(const Amount& level) const {
        if (!exact_.empty()) return 0;
        return std::min(next_up() - level, falling_.empty() ? AmountParts::invalid() : falling_.front().limit + level);
    }

private:
    /// Those that wait for a fall wait for the negated number to rise.
    struct Waiter : Ticket {
        Amount limit;
        bool is_strict = false;
        bool operator<(const Waiter& other) const {
            return limit != other.limit ? limit > other.limit : is_strict && !other.is_strict;
        }
    };
    struct Hash {
        std::size_t operator()(const Amount& amount) const {
            return static_cast<std::size_t>(AmountParts::coefficient(amount) ^ AmountParts::exponent(amount));
        }
    };

    /// Stale tickets would pile up over a long game, so they go whenever the list would grow.
    template <class T>
    static void push(std::vector<T>& list, const T& one, const Rounds& rounds) {
        if (list.size() == list.capacity()) {
            std::erase_if(list, [&](const Ticket& ticket) { return ticket.round != rounds[ticket.goal]; });
            list.reserve(2 * list.size() + 4);
        }
        list.push_back(one);
    }

    template <class Wake>
    static void pop_reached(std::vector<Waiter>& heap, const Amount& level, const Wake& wake) {
        while (!heap.empty() && (heap.front().is_strict ? level > heap.front().limit : level >= heap.front().limit)) {
            wake(heap.front());
            std::pop_heap(heap.begin(), heap.end());
            heap.pop_back();
        }
    }

    std::vector<Waiter> rising_;
    std::vector<Waiter> falling_;
    std::unordered_map<Amount, std::vector<Ticket>, Hash> exact_;
    std::vector<Ticket> none_;
    std::vector<Ticket> restless_;
};

}  // namespace waymark::detail

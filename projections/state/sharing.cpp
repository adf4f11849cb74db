#include "projections/state/sharing.hpp"

#include <xxhash.h>

#include <algorithm>
#include <charconv>

#include "events/codec/history_hash.hpp"
#include "projections/state/state.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t writer_digits = 16;

bool read_writer(std::string_view text, WriterId& writer) {
    const auto read = std::from_chars(text.data(), text.data() + text.size(), writer, 16);
    return text.size() == writer_digits && read.ptr == text.data() + text.size();
}

std::optional<std::vector<Contribution>> read_contributions(std::string_view text) {
    std::vector<Contribution> parts;
    while (!text.empty()) {
        const std::string_view one = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(text.size(), one.size() + 1));
        WriterId writer = 0;
        const auto amount = Amount::parse(one.substr(std::min(one.size(), writer_digits + 1)));
        if (!amount || !read_writer(one.substr(0, writer_digits), writer)) return std::nullopt;
        if (!parts.empty() && writer <= parts.back().writer) return std::nullopt;
        parts.push_back({writer, *amount});
    }
    return parts;
}

/// Adds `more`, which is sorted too, to what the same writers have, or with `replaces` puts it in place of that.
void add_parts(std::vector<Contribution>& parts, std::span<const Contribution> more, bool replaces) {
    const auto known = static_cast<std::ptrdiff_t>(parts.size());
    for (const Contribution& part : more) {
        const auto end = parts.begin() + known;
        const auto same = std::ranges::lower_bound(parts.begin(), end, part.writer, {}, &Contribution::writer);
        if (same == end || same->writer != part.writer) {
            parts.push_back(part);
        } else {
            same->amount = replaces ? part.amount : same->amount + part.amount;
        }
    }
    std::ranges::inplace_merge(parts, parts.begin() + known, {}, &Contribution::writer);
}

void credit_one(State& state, Ordinal stat, GameTime time) {
    if (!state.stat_infos[stat].is_shared_sum() || !state.stats[stat]) return;
    SharedSum& sum = state.sharing.sums[stat];
    const Amount now = *state.stat(stat, time);
    if (now <= sum.credited) return;
    const Contribution own{state.sharing.writer, now - std::exchange(sum.credited, now)};
    add_parts(sum.parts, {&own, 1}, false);
}

bool apply_to_sum(State& state, const Event& event, const TextTable& texts) {
    auto parts = read_contributions(texts[event.data]);
    if (!parts) return false;
    const bool is_taken = event.type == EventType::stat_taken;
    if (is_taken) {
        credit_one(state, event.subject, state.time);
        state.stats[event.subject] = event.total;
        const SourceRef source = state.sharing.add_source(texts[event.why]);
        for (Contribution& part : *parts) part.source = source;
    }
    SharedSum& sum = state.sharing.sums[event.subject];
    sum.credited = is_taken ? event.total : sum.credited + event.amount;
    add_parts(sum.parts, *parts, is_taken);
    return true;
}

void take_goal(State& state, const Event& event, std::string_view origin) {
    if (std::exchange(state.goals[event.subject], 1) == 0) state.sharing.set_origin(Kind::goal, event.subject, origin);
    state.prepaid[event.subject] = 0;
    if (event.amount.is_zero()) {
        state.sharing.unpaid[event.subject] = event.total.is_zero() ? Unpaid::earned_elsewhere : Unpaid::owed;
    } else {
        state.sharing.unpaid.erase(event.subject);
    }
}

}  // namespace

WriterId writer_named(std::string_view text) { return XXH64(text.data(), text.size(), 0); }

std::string contributions_text(std::span<const Contribution> parts) {
    std::string text;
    for (const Contribution& part : parts)
        text.append(text.empty() ? "" : " ").append(hash_text(part.writer)).append("=").append(part.amount.to_string());
    return text;
}

bool Sharing::has_redeemed(std::string_view receipt) const {
    const auto found = receipts.find(receipt);
    return found != receipts.end() && !found->second.is_owed;
}

bool Sharing::has_contribution(Ordinal stat, WriterId from) const {
    const auto sum = sums.find(stat);
    return sum != sums.end() && std::ranges::binary_search(sum->second.parts, from, {}, &Contribution::writer);
}

std::string_view Sharing::source(SourceRef ref) const { return ref == 0 ? std::string_view() : sources[ref - 1]; }

std::string_view Sharing::origin(Kind kind, Ordinal ordinal) const {
    const std::vector<SourceRef>& list = origins[static_cast<std::size_t>(kind)];
    return source(ordinal < list.size() ? list[ordinal] : 0);
}

void Sharing::set_origin(Kind kind, Ordinal ordinal, std::string_view phrase) {
    std::vector<SourceRef>& list = origins[static_cast<std::size_t>(kind)];
    if (ordinal >= list.size() && phrase.empty()) return;
    if (ordinal >= list.size()) list.resize(std::size_t{ordinal} + 1);
    list[ordinal] = add_source(phrase);
}

SourceRef Sharing::add_source(std::string_view phrase) {
    if (phrase.empty()) return 0;
    const auto position = static_cast<SourceRef>(std::ranges::find(sources, phrase) - sources.begin());
    if (position == sources.size()) sources.emplace_back(phrase);
    return position + 1;
}

Amount uncredited(const State& state, Ordinal stat) {
    const auto sum = state.sharing.sums.find(stat);
    return state.stat(stat).value_or(0) - (sum != state.sharing.sums.end() ? sum->second.credited : Amount());
}

std::vector<Contribution> contributions_to(const State& state, Ordinal stat) {
    std::vector<Contribution> parts;
    if (stat >= state.stats.size()) return parts;
    if (const auto sum = state.sharing.sums.find(stat); sum != state.sharing.sums.end()) parts = sum->second.parts;
    const Contribution own{state.sharing.writer, uncredited(state, stat)};
    if (state.stat_infos[stat].is_shared_sum() && own.amount > 0) add_parts(parts, {&own, 1}, false);
    return parts;
}

void credit_writer(State& state, GameTime time) {
    for (Ordinal stat = 0; stat < state.stat_infos.size(); ++stat) credit_one(state, stat, time);
}

bool apply_to_sharing(State& state, const Event& event, const TextTable& texts) {
    Sharing& sharing = state.sharing;
    using enum EventType;
    switch (event.type) {
        case profile_started: sharing.is_profile = true; break;
        case joined:
            if (event.name != 0) sharing.profile = texts[event.name];
            break;
        case writer_changed:
            credit_writer(state, std::clamp<GameTime>(event.amount.to_integer().value_or(0), 0, state.time));
            return read_writer(texts[event.name], sharing.writer);
        case goal_taken: take_goal(state, event, texts[event.why]); break;
        case stat_taken:
            if (event.data != 0) return apply_to_sum(state, event, texts);
            state.stats[event.subject] = event.total;
            sharing.set_origin(Kind::stat, event.subject, texts[event.why]);
            break;
        case stat_credited: return apply_to_sum(state, event, texts);
        case receipt_kept: {
            const Receipt fresh{sharing.receipts.size(), std::string(texts[event.data])};
            sharing.receipts.try_emplace(std::string(texts[event.name]), fresh).first->second.is_owed =
                !event.amount.is_zero();
            break;
        }
        default: return false;
    }
    return true;
}

}  // namespace waymark::detail

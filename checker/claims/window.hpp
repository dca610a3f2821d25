// The periodicity window: finitely many nimbers of an octal or subtraction game settle its period for all heaps, by
// the theorem of Guy and Smith. docs/periods.md has the argument and the format.
#pragma once

#include <boost/container/vector.hpp>
#include <span>

#include "checker/claims/json.hpp"

namespace referee {

// How many counters a move may take so as to leave no heap, one heap, or two. Each list ascends.
struct HeapRules {
  std::vector<std::size_t> clears, shortens, splits;
  bool operator==(const HeapRules&) const = default;
};
HeapRules octalRules(const std::string& code);
HeapRules subtractionRules(const std::vector<Integer>& moves);

// Whether the nimbers have this least period from this least heap. Throws Rejection if the window settles neither.
bool hasPeriod(const HeapRules& rules, const Integer& period, const Integer& start, const Json& window);

// A period that holds among this many nimbers holds for ever.
std::size_t windowLength(const HeapRules& rules, std::size_t period, std::size_t start);

// A nimber is written as any number of leading digits, in base 8, and then a last digit, in base 62.
using Nimber = std::uint16_t;
inline constexpr std::string_view kLeadingDigits = "()*+,-./";
inline constexpr std::string_view kLastDigits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
using Nimbers = boost::container::vector<Nimber>;  // which can grow without a pass to clear it
Nimbers readValues(const Json& lines, std::size_t room = 0);

struct HeapSequence {
  const HeapRules& rules;
  std::span<const Nimber> values;
  std::span<const std::size_t> rare;  // ascending, from 1; if a heap is worth a split of it, one of the three is here
  std::size_t bound;                  // a power of two above every value
};
// The first heap from `from` on whose value is not the mex of its options; `to` if there is none before that.
std::size_t firstWrongHeap(const HeapSequence& heaps, std::size_t from, std::size_t to);

}  // namespace referee

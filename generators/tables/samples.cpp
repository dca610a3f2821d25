#include "generators/tables/samples.hpp"

#include <algorithm>
#include <bit>

namespace referee::gen::tables {
namespace {

std::string samplerFor(Type type) { return "#sample " + toString(type); }

struct Bounds {
  Term low, high;

  void raise(const Term& bound) { low = low.exists() ? ifThen(atMost(low, bound), bound, low) : bound; }
  void lower(const Term& bound) { high = high.exists() ? ifThen(atMost(high, bound), high, bound) : bound; }
};

// Only terms that are safe to evaluate whatever the rest of the guard says, and that need no binder still to come.
bool canBound(const Term& term, std::span<const Binder> toCome) {
  return std::ranges::none_of(subterms({term}), [&](const Term& part) {
    return part->op == Op::Call || std::ranges::count(toCome, part, &Binder::variable) > 0;
  });
}

Bounds boundsOf(std::span<const Binder> toCome, const Terms& guard) {
  const Binder& binder = toCome.front();
  Bounds bounds{binder.low, binder.high};
  for (const Term& conjunct : guard) {
    const bool isDenied = conjunct->op == Op::Not;
    const Term& atom = isDenied ? conjunct->args[0] : conjunct;
    if (atom->op != Op::AtMost && (atom->op != Op::Equal || isDenied)) continue;
    for (const std::size_t side : {0, 1}) {
      const Term& other = atom->args[1 - side];
      if (atom->args[side] != binder.variable || !canBound(other, toCome)) continue;
      const bool isUpper = (side == 0) != isDenied;
      if (isUpper || atom->op == Op::Equal) bounds.lower(isDenied ? other - number(1) : other);
      if (!isUpper || atom->op == Op::Equal) bounds.raise(isDenied ? other + number(1) : other);
    }
  }
  return bounds;
}

Binder clipped(const Term& variable, Bounds bounds, std::int64_t reach) {
  const Term width = number(reach);
  if (!bounds.low.exists()) {
    const Term top = bounds.high.exists() ? ifThen(atMost(bounds.high, width), bounds.high, width) : width;
    return {variable, top - width - width, top};
  }
  bounds.lower(bounds.low + width);
  return {variable, bounds.low, bounds.high};
}

std::int64_t bulkOf(const Value& value, Type type) {
  constexpr std::int64_t kHuge = std::int64_t{1} << 40;
  if (type == Type::Tree) return value.length();
  if (type != Type::List) return value.isSmall() ? std::min(std::abs(value.small()), kHuge) : kHuge;
  constexpr int kMostLookedAt = 64;
  std::int64_t bulk = value.length();
  value.walk(kMostLookedAt, [&](const Value& element) { bulk += bulkOf(element, Type::Int); });
  return bulk;
}

}  // namespace

bool isBounded(const Binder& binder) { return binder.high.exists() || binder.variable->type == Type::Bool; }

Binders tightened(Binders binders, const Term& guard) {
  for (std::size_t i = 0; i < binders.size(); ++i) {
    if (isBounded(binders[i]) || binders[i].variable->type != Type::Int) continue;
    const Bounds bounds = boundsOf(std::span(binders).subspan(i), conjuncts(guard));
    if (bounds.low.exists()) binders[i] = {binders[i].variable, bounds.low, bounds.high};
  }
  return binders;
}

Sampled sampled(const Binders& binders, const Term& guard, std::int64_t reach, Clip clip) {
  Sampled result;
  const Terms hints = conjuncts(guard);
  for (std::size_t i = 0; i < binders.size(); ++i) {
    const Term& old = binders[i].variable;
    if (isSequence(old->type)) {
      const Term index = variable("#" + old->name, Type::Int);
      result.binders.push_back({index, number(0), number(2 * reach)});
      result.substitution[old] = call(samplerFor(old->type), old->type, {index});
    } else if (old->type == Type::Bool || (isBounded(binders[i]) && clip == Clip::Unbounded)) {
      result.binders.push_back(binders[i]);
    } else {
      result.binders.push_back(clipped(old, boundsOf(std::span(binders).subspan(i), hints), reach));
    }
  }
  result.binders = substitute(result.binders, result.substitution);
  return result;
}

bool hasOpenBinder(const Game& game) {
  return std::ranges::any_of(game.moves,
                             [](const Move& move) { return !std::ranges::all_of(move.binders, isBounded); });
}

Statement withBoundedMoves(Statement statement, std::int64_t reach) {
  for (auto& [name, game] : statement.games) {
    for (Move& move : game.moves) {
      const auto open = std::ranges::count_if(move.binders, std::not_fn(isBounded));
      const Sampled some = sampled(move.binders, move.guard, open <= 1 ? reach : open == 2 ? 4 : 1, Clip::Unbounded);
      move.binders = some.binders;
      move.guard = substitute(move.guard, some.substitution);
      for (Part& part : move.parts)
        part = {part.game, substitute(part.copies, some.substitution), substitute(part.fields, some.substitution)};
    }
  }
  return statement;
}

const Natives& samplingNatives() {
  static const Natives kNatives = [] {
    Natives natives = preludeNatives();
    for (const Type type : {Type::List, Type::Tree}) {
      natives[samplerFor(type)] = [type](Arguments index) { return sequenceNumbered(index[0]->small(), type); };
    }
    return natives;
  }();
  return kNatives;
}

// Each run of zero bits is an element. Numbers in lists come as 0, 1, 2, -1, 3, 4, -2 and so on.
Value sequenceNumbered(std::uint64_t number, Type type) {
  if (number == 0) return {};
  const std::int64_t run = std::countr_zero(number);
  const Value head = type == Type::Tree ? sequenceNumbered(run, type) : Value(run % 3 == 0 ? -run / 3 : run - run / 3);
  return Value::cons(head, sequenceNumbered(number >> run >> 1, type));
}

std::int64_t bulkOf(std::span<const Value> values, const Terms& variables) {
  std::int64_t bulk = 0;
  for (std::size_t i = 0; i < variables.size(); ++i) bulk += bulkOf(values[i], variables[i]->type);
  return bulk;
}

}  // namespace referee::gen::tables

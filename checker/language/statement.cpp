#include "checker/language/statement.hpp"

#include <algorithm>
#include <stdexcept>

#include "checker/language/limits.hpp"

namespace referee {

Terms Def::ownCalls() const {
  Terms calls = body.exists() ? callsIn({body}) : Terms{};
  std::erase_if(calls, [&](const Term& call) { return call->name != name; });
  return calls;
}

Terms variablesOf(const Binders& binders) {
  Terms variables;
  for (const Binder& binder : binders) variables.push_back(binder.variable);
  return variables;
}

Term inRanges(const Binders& binders) {
  Terms bounds;
  for (const Binder& binder : binders) {
    if (binder.low.exists()) bounds.push_back(atMost(binder.low, binder.variable));
    if (binder.high.exists()) bounds.push_back(atMost(binder.variable, binder.high));
  }
  return allOf(bounds);
}

Binders substitute(const Binders& binders, const Substitution& substitution) {
  const auto replaced = [&](const Term& term) { return term.exists() ? substitute(term, substitution) : term; };
  Binders results;
  spend(40 * binders.size() * substitution.size());
  for (const Binder& old : binders) results.push_back({replaced(old.variable), replaced(old.low), replaced(old.high)});
  return results;
}

const Move* Game::findMove(std::string_view moveName) const {
  const auto found = std::find_if(moves.begin(), moves.end(), [&](const Move& move) { return move.name == moveName; });
  spend(2 * (found - moves.begin()));
  return found == moves.end() ? nullptr : &*found;
}

const Def& Statement::defOf(const Term& call) const {
  const auto sameType = [](const Term& a, const Term& b) { return a->type == b->type; };
  for (auto [entry, end] = defs.equal_range(call->name); entry != end; ++entry) {
    if (std::ranges::equal(entry->second.parameters, call->args, sameType)) return entry->second;
  }
  throw std::logic_error("no def matches a call of " + call->name);
}

Term Statement::unfolded(const Term& call) const {
  const Def& def = defOf(call);
  return substitute(def.body, pairUp(def.parameters, call->args));
}

}  // namespace referee

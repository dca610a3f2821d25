#include "checker/logic/theory.hpp"

#include <algorithm>

#include "checker/language/errors.hpp"
#include "checker/language/limits.hpp"
#include "checker/logic/order.hpp"

namespace referee {
namespace {

// The condition under which every recursive call that evaluating a term makes has a smaller measure.
struct Descent {
  const Def& def;
  const Terms& measure;
  Terms indices;  // one fresh variable for each quantifier
  Substitution done;

  Term operator()(const Term& term) {
    if (!done.contains(term)) done[term] = condition(term);
    return done[term];
  }

  Term onlyIf(const Term& reached, const Term& term) {
    const Term inner = (*this)(term);
    return inner == truth(true) ? inner : implies(reached, inner);
  }

  Term condition(const Term& term) {
    const Terms& args = term->args;
    Terms parts;
    if (term->op == Op::If) {
      parts = {(*this)(args[0]), onlyIf(args[0], args[1]), onlyIf(!args[0], args[2])};
    } else if (term->op == Op::And || term->op == Op::Or) {
      parts = {(*this)(args[0]), onlyIf(term->op == Op::And ? args[0] : !args[0], args[1])};
    } else if (isQuantifier(term)) {
      const Term index = indices.emplace_back(variable("range." + std::to_string(indices.size() + 1), Type::Int));
      parts = {(*this)(args[0]), (*this)(args[1]), onlyIf(inRanges({{index, args[0], args[1]}}), bodyAt(term, index))};
    } else {
      for (const Term& arg : args) parts.push_back((*this)(arg));
    }
    if (term->op == Op::Call && term->name == def.name) {
      parts.push_back(falls(substitute(measure, pairUp(def.parameters, args)), measure));
    }
    return allOf(parts);
  }
};

}  // namespace

Theory::Theory(Statement source) : statement(std::move(source)) {
  for (const Claim& axiom : prelude().claims) addLemma(axiom, {});
  for (const Claim& claim : statement.claims) {
    if (claim.stance == Stance::Assume) addLemma(claim, {claim.name});
  }
}

void Theory::addLemma(const Claim& claim, const Assumptions& assumptions) {
  if (claim.body.form != Form::Holds) return;
  const Term formula = implies(inRanges(claim.binders) && claim.where, claim.body.condition);
  lemmas.insert({claim.name, {variablesOf(claim.binders), formula, assumptions}});
}

bool Theory::needsMeasure(const Def& def) const {
  return !def.builtIn && !admitted_.contains(def.name) && !def.ownCalls().empty();
}

const Assumptions& Theory::admission(const Def& def, std::uint64_t depth) {
  if (const auto known = admitted_.find(def.name); known != admitted_.end()) return known->second;
  REFEREE_REQUIRE(!needsMeasure(def), "not-admitted", "'" + def.name + "' is not yet shown to terminate");
  limitNesting(depth);
  Assumptions assumptions;
  for (const Term& call : def.builtIn || !def.body.exists() ? Terms{} : callsIn({def.body})) {
    assumptions.merge(Assumptions(admission(statement.defOf(call), depth + 1)));
  }
  return admitted_[def.name] = assumptions;
}

void Theory::requireAdmitted(const Terms& terms, Assumptions& assumptions, const std::string& excepted) {
  for (const Term& call : callsIn(terms)) {
    REFEREE_REQUIRE(!call->name.starts_with('#'), "table-in-proof", "what rests on a table must be evaluated");
    if (call->name != excepted) assumptions.merge(Assumptions(admission(statement.defOf(call), 0)));
  }
}

Premise Theory::termination(const Def& def, const Terms& measure) {
  Descent descent{def, measure};
  Premise premise{"termination", def.line, def.parameters, {}, truth(true), descent(def.body)};
  premise.variables.insert(premise.variables.end(), descent.indices.begin(), descent.indices.end());
  return premise;
}

}  // namespace referee

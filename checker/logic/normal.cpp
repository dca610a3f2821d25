#include "checker/logic/normal.hpp"

#include <algorithm>

#include "checker/language/limits.hpp"

namespace referee {
namespace {

bool isRingOperation(const Term& term) {
  return term->op == Op::Add || term->op == Op::Subtract || term->op == Op::Multiply;
}

void addMonomial(Polynomial& sum, const Integer& coefficient, const Terms& monomial) {
  spend(60 + 20 * monomial.size());
  if ((sum[monomial] += coefficient) == 0) sum.erase(monomial);
}

Polynomial productOf(const Polynomial& p, const Polynomial& q) {
  Polynomial product;
  for (const auto& [x, a] : p) {
    for (const auto& [y, b] : q) {
      Terms monomial;
      std::merge(x.begin(), x.end(), y.begin(), y.end(), std::back_inserter(monomial));
      addMonomial(product, a * b, monomial);
    }
  }
  return product;
}

// With p = g * q + c and g > 0: p <= 0 exactly when q <= floor(-c / g); and exactly when not 1 - p <= 0.
Term atMostZero(Polynomial p) {
  const Integer constant = p[{}];
  p.erase(Terms{});
  if (p.empty()) return truth(constant <= 0);
  Integer divisor;
  for (const auto& entry : p) divisor = gcd(divisor, entry.second);
  const bool isFlipped = p.rbegin()->second < 0;
  for (auto& entry : p) entry.second = (isFlipped ? -entry.second : entry.second) / divisor;
  const Term atom = atMost(termOf(p), number((isFlipped ? constant - 1 : -constant) / divisor));
  return isFlipped ? !atom : atom;
}

// The head or the tail of a cons or a literal.
Term partOf(Op op, const Term& sequence) {
  if (sequence->op == Op::Cons) return sequence->args[op == Op::Head ? 0 : 1];
  if (op == Op::Head) return literal(sequence->value.head(), elementOf(sequence->type));
  return literal(sequence->value.tail(), sequence->type);
}
bool isConstructed(const Term& sequence) { return sequence->op == Op::Cons || isLiteral(sequence); }
bool isEmpty(const Term& sequence) { return isLiteral(sequence) && sequence->value.isEmpty(); }

}  // namespace

void addMultiple(Polynomial& sum, const Integer& factor, const Polynomial& addend) {
  for (const auto& [monomial, coefficient] : addend) addMonomial(sum, factor * coefficient, monomial);
}

Term termOf(const Polynomial& polynomial) {
  Term sum;
  for (auto entry = polynomial.rbegin(); entry != polynomial.rend(); ++entry) {
    Term product = number(sum.exists() ? abs(entry->second) : entry->second);
    for (const Term& factor : entry->first) product = product == number(1) ? factor : product * factor;
    sum = !sum.exists() ? product : entry->second > 0 ? sum + product : sum - product;
  }
  return sum.exists() ? sum : number(0);
}

const Polynomial& Normaliser::polynomial(const Term& integer) {
  if (const auto known = polynomials_.find(integer); known != polynomials_.end()) return known->second;
  Polynomial result;
  if (isLiteral(integer)) {
    addMonomial(result, integer->value.integer(), {});
  } else if (integer->op == Op::Multiply) {
    result = productOf(polynomial(integer->args[0]), polynomial(integer->args[1]));
  } else if (isRingOperation(integer)) {
    addMultiple(result, 1, polynomial(integer->args[0]));
    addMultiple(result, integer->op == Op::Add ? 1 : -1, polynomial(integer->args[1]));
  } else if (const Term normal = (*this)(integer); isLiteral(normal) || isRingOperation(normal)) {
    addMultiple(result, 1, polynomial(normal));
  } else {
    addMonomial(result, 1, {normal});
  }
  return polynomials_[integer] = std::move(result);
}

Polynomial Normaliser::difference(const Term& a, const Term& b) {
  Polynomial result;
  addMultiple(result, 1, polynomial(a));
  addMultiple(result, -1, polynomial(b));
  return result;
}

Term Normaliser::operator()(const Term& term) {
  if (term->args.empty()) return term;
  if (const auto known = terms_.find(term); known != terms_.end()) return known->second;
  Term normal = normalise(term);
  return terms_[term] = std::move(normal);
}

Term Normaliser::normalise(const Term& term) {
  // What depends on a bound variable keeps its shape, so that congruence can look inside a quantifier.
  const bool keepsShape = term->loose > 0;
  if (!keepsShape && isRingOperation(term)) return termOf(polynomial(term));
  if (!keepsShape && term->op == Op::AtMost) return atMostZero(difference(term->args[0], term->args[1]));
  Terms args;
  for (const Term& arg : term->args) args.push_back((*this)(arg));
  if (!keepsShape && term->op == Op::Equal) return equation(args[0], args[1]);
  if ((term->op == Op::Head || term->op == Op::Tail) && isConstructed(args[0])) return partOf(term->op, args[0]);
  return withArgs(term, std::move(args));
}

Term Normaliser::equation(const Term& a, const Term& b) {
  if (a == b || (isLiteral(a) && isLiteral(b))) return truth(a == b);
  if (a->type == Type::Int) {
    const Term up = (*this)(atMost(a, b));
    const Term down = (*this)(atMost(b, a));
    return up < down ? up && down : down && up;
  }
  if (isSequence(a->type) && isConstructed(a) && isConstructed(b)) {
    if (isEmpty(a) || isEmpty(b)) return truth(false);
    return (*this)(equal(partOf(Op::Head, a), partOf(Op::Head, b)) && equal(partOf(Op::Tail, a), partOf(Op::Tail, b)));
  }
  return a < b ? equal(b, a) : equal(a, b);
}

}  // namespace referee

// Formulas as clauses. Each normal formula gets a variable, and each connective the clauses that define it; so does
// each `if` inside an atom. All of these clauses are true whatever the terms mean.
#pragma once

#include <unordered_set>

#include "checker/logic/normal.hpp"

namespace referee {

using Literal = std::int64_t;  // a variable from 1, or its negative
using Clause = std::vector<Literal>;

class Clauses {
 public:
  Literal literalFor(const Term& formula);
  [[nodiscard]] const Term& formulaOf(Literal literal) const { return formulas_[std::abs(literal) - 1]; }
  [[nodiscard]] std::size_t variables() const { return formulas_.size(); }

  Normaliser normal;
  std::vector<Clause> all;

 private:
  Literal encode(const Term& f);
  void findConditionals(const Term& term);

  Terms formulas_;
  TermTable<Literal> variables_;
  std::unordered_set<Term, BySerial> searched_;
  Terms conditionals_;  // still to be defined
};

// Unit propagation over the clauses, which may grow between calls.
class Propagator {
 public:
  explicit Propagator(const Clauses& clauses) : clauses_(clauses) {}

  // Draws what follows from a true clause now. The clause itself is not kept.
  void learn(const Clause& clause);
  // Whether denying the clause gives a conflict, by the standing clauses and then by each hint in turn.
  bool implies(const Clause& clause, const std::vector<const Clause*>& hints);
  [[nodiscard]] bool inConflict() const { return conflict_; }

 private:
  void catchUp();
  void examine(const Clause& clause);
  void propagate();
  static std::size_t indexOf(Literal literal) { return 2 * std::abs(literal) + (literal < 0 ? 1 : 0); }

  const Clauses& clauses_;
  std::size_t known_ = 0;
  std::vector<std::vector<std::size_t>> occurrences_;  // by literal
  std::vector<bool> holds_;                            // by literal
  Clause trail_;
  std::size_t propagated_ = 0;
  bool conflict_ = false;
};

}  // namespace referee

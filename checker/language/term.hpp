// Terms: the one form of every expression, from the statement to the proof. They are immutable, typed and shared, so
// that equal terms are one object. `let` is gone by now, and a bound variable has no name: it counts the binders
// between itself and its own. So substitution cannot capture.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "checker/language/value.hpp"

namespace referee {

// First and Sum take a low end, a high end and a body. First is the least i in the range for which the body holds, or
// high + 1; `any`, `all` and `count` are written with these two.
enum class Op : std::uint8_t {
  Literal,
  Variable,
  Bound,
  Call,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Equal,
  AtMost,
  Not,
  And,
  Or,
  If,
  Cons,
  Head,
  Tail,
  First,
  Sum
};

struct Node;

class Term {
 public:
  Term() = default;  // no term at all
  explicit Term(Node node);
  const Node* operator->() const { return node_.get(); }
  [[nodiscard]] bool exists() const { return node_ != nullptr; }
  bool operator==(const Term& other) const = default;
  // An order that is the same in every run, barring a collision of hashes.
  bool operator<(const Term& other) const;

 private:
  std::shared_ptr<const Node> node_;
};
using Terms = std::vector<Term>;

struct Node {
  Op op;
  Type type;
  Terms args;
  std::string name;  // of a variable, or of the def that is called
  Value value;       // of a literal; the index of a bound variable
  std::uint64_t hash = 0;
  std::uint64_t height = 0;
  std::int64_t loose = 0;  // how many binders must stand around this term
  bool hasVariables = false;
  std::uint64_t serial = 0;  // counts the terms that were made before it
};

// For the tables of a long proof: terms that were made together lie together, and so stay in the cache. The order
// differs from run to run.
struct BySerial {
  std::size_t operator()(const Term& term) const { return term->serial; }
};
template <class Entry>
using TermTable = std::unordered_map<Term, Entry, BySerial>;

}  // namespace referee

template <>
struct std::hash<referee::Term> {
  std::size_t operator()(const referee::Term& term) const { return term->hash; }
};

namespace referee {

// The callers of these have checked the types. Operations on literals are carried out at once.
Term literal(Value value, Type type);
inline Term number(Integer integer) { return literal(std::move(integer), Type::Int); }
inline Term truth(bool holds) { return literal(Value::of(holds), Type::Bool); }
Term variable(std::string name, Type type);
Term call(std::string name, Type type, Terms args);
Term make(Op op, Terms args);
Term withArgs(const Term& term, Terms args);

inline Term operator+(const Term& a, const Term& b) { return make(Op::Add, {a, b}); }
inline Term operator-(const Term& a, const Term& b) { return make(Op::Subtract, {a, b}); }
inline Term operator*(const Term& a, const Term& b) { return make(Op::Multiply, {a, b}); }
inline Term operator/(const Term& a, const Term& b) { return make(Op::Divide, {a, b}); }
inline Term operator%(const Term& a, const Term& b) { return make(Op::Remainder, {a, b}); }
inline Term operator!(const Term& a) { return make(Op::Not, {a}); }
inline Term operator&&(const Term& a, const Term& b) { return make(Op::And, {a, b}); }
inline Term operator||(const Term& a, const Term& b) { return make(Op::Or, {a, b}); }
inline Term implies(const Term& a, const Term& b) { return !a || b; }
inline Term equal(const Term& a, const Term& b) { return make(Op::Equal, {a, b}); }
inline Term atMost(const Term& a, const Term& b) { return make(Op::AtMost, {a, b}); }
inline Term below(const Term& a, const Term& b) { return !atMost(b, a); }
inline Term ifThen(const Term& condition, const Term& a, const Term& b) { return make(Op::If, {condition, a, b}); }
Term allOf(std::span<const Term> terms);
Term anyOf(std::span<const Term> terms);
Term allEqual(const Terms& as, const Terms& bs);
Terms conjuncts(const Term& term);

inline bool isLiteral(const Term& term) { return term->op == Op::Literal; }
inline bool isQuantifier(const Term& term) { return term->op == Op::First || term->op == Op::Sum; }
Term quantify(Op op, const Term& bound, const Term& low, const Term& high, const Term& body);
Term bodyAt(const Term& quantifier, const Term& index);

// From variables to what replaces them, all at once.
using Substitution = std::unordered_map<Term, Term>;
Substitution pairUp(const Terms& variables, const Terms& values);
Term substitute(const Term& term, Substitution substitution);
Terms substitute(const Terms& terms, Substitution substitution);

// Every distinct subterm, each after its own.
Terms subterms(const Terms& terms);
Terms callsIn(const Terms& terms);

}  // namespace referee

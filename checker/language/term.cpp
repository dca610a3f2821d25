#include "checker/language/term.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_set>

#include "checker/language/limits.hpp"

namespace referee {
namespace {

struct StoredNode : Node {
  StoredNode(Node node, std::uint64_t place) : Node(std::move(node)), key(place) {}
  ~StoredNode();
  std::uint64_t key;
  StoredNode* next = nullptr;
  // Not weak_from_this, which may own the node for a moment, and so free it while the store is locked.
  std::weak_ptr<const Node> self;
};

// Every term that is alive, in chains by key. It is never destroyed, since terms in other static objects may outlive
// it.
struct Store {
  std::mutex mutex;
  std::vector<StoredNode*> chains = {nullptr};
  std::uint64_t alive = 0, made = 0;

  StoredNode*& chainOf(std::uint64_t key) { return chains[key & (chains.size() - 1)]; }
  void link(StoredNode* node) { node->next = std::exchange(chainOf(node->key), node); }
  void grow() {
    for (StoredNode* node : std::exchange(chains, std::vector<StoredNode*>(4 * chains.size()))) {
      while (node != nullptr) link(std::exchange(node, node->next));
    }
  }
};
Store& store() {
  static auto* const theStore = new Store;
  return *theStore;
}

StoredNode::~StoredNode() {
  const std::lock_guard lock(store().mutex);
  StoredNode** link = &store().chainOf(key);
  while (*link != this) link = &(*link)->next;
  *link = next;
  --store().alive;
}

Term onLiterals(Op op, const Terms& args) {
  const Value& a = args.front()->value;
  const Value& b = args.back()->value;
  switch (op) {
    case Op::Add: return number(a.integer() + b.integer());
    case Op::Subtract: return number(a.integer() - b.integer());
    case Op::Multiply: return number(a.integer() * b.integer());
    case Op::Divide: return number(a.integer() / b.integer());
    case Op::Remainder: return number(a.integer() % b.integer());
    case Op::Equal: return truth(a == b);
    case Op::AtMost: return truth(a.integer() <= b.integer());
    case Op::Not: return truth(!a.isTrue());
    case Op::Cons: return literal(Value::cons(a, b), args[1]->type);
    default: return {};
  }
}

// Which argument a connective comes to once its first is known: it does not look at the others.
std::size_t chosenArgument(Op op, const Term& first) {
  const bool holds = first->value.isTrue();
  return op == Op::If ? (holds ? 1 : 2) : holds == (op == Op::And) ? 1 : 0;
}
bool isLazy(Op op) { return op == Op::And || op == Op::Or || op == Op::If; }

Type typeOf(Op op, const Terms& args) {
  if (op == Op::Equal || op == Op::AtMost) return Type::Bool;
  if (op == Op::Head) return elementOf(args[0]->type);
  return op == Op::First || op == Op::Sum ? Type::Int : args.back()->type;
}

// Balanced, so that a long list does not nest deeply.
Term joined(Op op, std::span<const Term> terms) {
  if (terms.size() <= 1) return terms.empty() ? truth(op == Op::And) : terms[0];
  return make(op, {joined(op, terms.first(terms.size() / 2)), joined(op, terms.subspan(terms.size() / 2))});
}

// Replaces `from` by `to`, where a term that does not exist stands for the variable of the binder just outside.
struct Rebinder {
  Term from;
  Term to;
  std::map<std::pair<Term, std::int64_t>, Term> done;

  Term operator()(const Term& term, std::int64_t depth) {
    if (from.exists() ? !term->hasVariables : term->loose <= depth) return term;
    if (term == from) return Term({Op::Bound, Type::Int, {}, {}, depth});
    if (term->op == Op::Bound) return to;
    Term& result = done[{term, depth}];
    if (result.exists()) return result;
    Terms args;
    for (const Term& arg : term->args) args.push_back((*this)(arg, depth + (isQuantifier(term) && args.size() == 2)));
    return result = withArgs(term, std::move(args));
  }
};

Term replaced(const Term& term, Substitution& done) {
  if (!term->hasVariables) return term;
  if (const auto known = done.find(term); known != done.end()) return known->second;
  spend(50);
  Terms args;
  for (const Term& arg : term->args) {
    args.push_back(replaced(arg, done));
    if (isLazy(term->op) && isLiteral(args[0])) {
      return done[term] = replaced(term->args[chosenArgument(term->op, args[0])], done);
    }
  }
  return done[term] = withArgs(term, std::move(args));
}

void collect(const Term& term, bool onlyAnd, std::unordered_set<Term, BySerial>& seen, Terms& found) {
  if (!seen.insert(term).second) return;
  spend(30);
  const bool descends = !onlyAnd || term->op == Op::And;
  for (std::size_t i = 0; descends && i < term->args.size(); ++i) collect(term->args[i], onlyAnd, seen, found);
  if (!onlyAnd || !descends) found.push_back(term);
}

}  // namespace

Term::Term(Node node) {
  spend(200 + 10 * node.args.size());
  node.hash = mixHash(static_cast<int>(node.op) * 4 + static_cast<int>(node.type), node.value.hash());
  for (const char letter : node.name) node.hash = mixHash(node.hash, letter);
  node.hasVariables = node.op == Op::Variable;
  node.loose = node.op == Op::Bound ? node.value.small() + 1 : 0;
  std::uint64_t newest = 0;
  for (const Term& arg : node.args) {
    newest = std::max(newest, arg->serial);
    const bool isBody = (node.op == Op::First || node.op == Op::Sum) && &arg == &node.args[2];
    node.hash = mixHash(node.hash, arg->hash);
    node.height = std::max(node.height, arg->height + 1);
    node.loose = std::max(node.loose, arg->loose - (isBody ? 1 : 0));
    node.hasVariables |= arg->hasVariables;
  }
  limitNesting(node.height);
  // A key near the newest argument keeps the part of the store that is in use small, however long a proof is.
  const std::uint64_t key = node.args.empty() ? node.hash : newest + node.hash % 4096;
  const std::lock_guard lock(store().mutex);
  for (const StoredNode* old = store().chainOf(key); old != nullptr; old = old->next) {
    const bool same = old->hash == node.hash && old->op == node.op && old->type == node.type &&
                      old->args == node.args && old->name == node.name;
    if (same && old->value == node.value && (node_ = old->self.lock())) return;
  }
  if (2 * store().alive >= store().chains.size()) store().grow();
  node.serial = store().made++;
  const auto stored = std::make_shared<StoredNode>(std::move(node), key);
  store().link(stored.get());
  ++store().alive;
  stored->self = node_ = stored;
}

bool Term::operator<(const Term& other) const {
  return std::tie(node_->height, node_->hash, node_) < std::tie(other->height, other->hash, other.node_);
}

Term literal(Value value, Type type) { return Term({Op::Literal, type, {}, {}, std::move(value)}); }
Term variable(std::string name, Type type) { return Term({Op::Variable, type, {}, std::move(name)}); }
Term call(std::string name, Type type, Terms args) { return Term({Op::Call, type, std::move(args), std::move(name)}); }

Term make(Op op, Terms args) {
  if (isLazy(op) && isLiteral(args[0])) return args[chosenArgument(op, args[0])];
  if ((op == Op::And || op == Op::Or) && isLiteral(args[1]) && args[1]->value.isTrue() == (op == Op::And))
    return args[0];
  if (op == Op::Not && args[0]->op == Op::Not) return args[0]->args[0];
  if (std::all_of(args.begin(), args.end(), isLiteral)) {
    if (Term result = onLiterals(op, args); result.exists()) return result;
  }
  const Type type = typeOf(op, args);
  return Term({op, type, std::move(args)});
}

Term withArgs(const Term& term, Terms args) {
  if (args == term->args) return term;
  return term->op == Op::Call ? call(term->name, term->type, std::move(args)) : make(term->op, std::move(args));
}

Term allOf(std::span<const Term> terms) { return joined(Op::And, terms); }
Term anyOf(std::span<const Term> terms) { return joined(Op::Or, terms); }

Term allEqual(const Terms& as, const Terms& bs) {
  Terms equations;
  for (std::size_t i = 0; i < as.size(); ++i) equations.push_back(equal(as[i], bs.at(i)));
  return allOf(equations);
}

Term quantify(Op op, const Term& bound, const Term& low, const Term& high, const Term& body) {
  return make(op, {low, high, Rebinder{bound, {}}(body, 0)});
}

Term bodyAt(const Term& quantifier, const Term& index) { return Rebinder{{}, index}(quantifier->args[2], 0); }

Substitution pairUp(const Terms& variables, const Terms& values) {
  Substitution pairs;
  for (std::size_t i = 0; i < variables.size(); ++i) pairs[variables[i]] = values.at(i);
  return pairs;
}

Term substitute(const Term& term, Substitution substitution) { return replaced(term, substitution); }

Terms substitute(const Terms& terms, Substitution substitution) {
  Terms results;
  for (const Term& term : terms) results.push_back(replaced(term, substitution));
  return results;
}

Terms conjuncts(const Term& term) {
  std::unordered_set<Term, BySerial> seen;
  Terms found;
  collect(term, true, seen, found);
  return found;
}

Terms subterms(const Terms& terms) {
  std::unordered_set<Term, BySerial> seen;
  Terms found;
  for (const Term& term : terms) collect(term, false, seen, found);
  return found;
}

Terms callsIn(const Terms& terms) {
  Terms calls = subterms(terms);
  std::erase_if(calls, [](const Term& term) { return term->op != Op::Call; });
  return calls;
}

}  // namespace referee

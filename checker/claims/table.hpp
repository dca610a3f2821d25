// A witness that is listed state by state. Its terms look states up in the table, so the usual premises serve; they
// are evaluated at every row. Reading a table, or filling one from a trace, therefore needs no trust.
#pragma once

#include "checker/claims/json.hpp"
#include "checker/claims/witness.hpp"
#include "checker/language/evaluator.hpp"

namespace referee {

class Table {
 public:
  Table(const Statement& statement, Contest contest, const Json& evidence);

  // The names of a row's entries: the state, then game.rank, game.value and game.move where the contest needs them.
  static std::vector<std::string> columnsFor(const Contest& contest);

  [[nodiscard]] Witness witness() const;
  // What the witness's terms call. The table must outlive them.
  void addNatives(Natives& natives) const;
  // Evaluates the premises of the witness at every row, on all threads.
  void check(const std::vector<Premise>& premises) const;
  [[nodiscard]] std::size_t rows() const { return cells_.size() / width_; }

 private:
  class RowChecker;
  // After the state, each row has these cells; then the values of the move's binders. If the table names no moves,
  // its rows end before kMove.
  enum Extra : std::size_t { kRank, kValue, kMove, kExtras };
  struct Entry {
    std::int64_t row : 48;
    std::uint64_t tag : 16;  // of the state's hash, to spare most comparisons
  };

  void readRows(const Json& evidence);
  void readTrace(const Json& trace, Evaluator& evaluator);
  std::size_t readMove(const Json& move, Values& row) const;
  bool add(const Values& row);
  template <class State>
  std::pair<std::size_t, std::uint64_t> placeFor(const State& state) const;
  [[nodiscard]] Term cell(const Term& row, std::size_t column, Type type) const;

  const Statement& statement_;
  const Game& game_;
  Contest contest_;
  std::vector<std::size_t> key_;  // the columns by which a state is found
  std::vector<char> isSequence_;  // by column
  std::size_t width_;
  Values cells_;
  std::vector<Entry> index_;  // rows by hash, -1 for none; at most half full
};

}  // namespace referee

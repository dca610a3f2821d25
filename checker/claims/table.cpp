#include "checker/claims/table.hpp"

#include <algorithm>
#include <bit>

#include "checker/claims/enumeration.hpp"
#include "checker/language/limits.hpp"

namespace referee {
namespace {

// Each block of rows has the step limit to itself, and is one job for a thread.
constexpr std::size_t kRowsInJob = 512;

bool isValued(const Contest& contest) { return contest.valuation != Contest::Valuation::None; }
bool namesMoves(const Contest& contest) { return contest.needsMove() != truth(false); }

}  // namespace

std::vector<std::string> Table::columnsFor(const Contest& contest) {
  std::vector<std::string> names;
  for (const Term& variable : contest.state) names.push_back(variable->name);
  if (contest.needsRank()) names.emplace_back("game.rank");
  if (isValued(contest)) names.emplace_back("game.value");
  if (namesMoves(contest)) names.emplace_back("game.move");
  return names;
}

Table::Table(const Statement& statement, Contest contest, const Json& evidence)
    : statement_(statement),
      game_(statement.games.at(contest.game)),
      contest_(std::move(contest)),
      width_(contest_.state.size() + kMove) {
  if (!evidence.find("rows") || namesMoves(contest_)) {
    std::size_t mostBinders = 0;
    for (const Move& move : game_.moves) mostBinders = std::max(mostBinders, move.binders.size());
    width_ = contest_.state.size() + kExtras + mostBinders;
  }
  for (std::size_t i = 0; i < contest_.state.size(); ++i) {
    if (contest_.state[i] != counter() || !contest_.hasSlack()) key_.push_back(i);
    isSequence_.push_back(isSequence(contest_.state[i]->type));
  }
  std::size_t mostRows = evidence.find("rows") ? evidence.at("rows").size() : 0;
  for (const Json& trace : evidence.itemsIfAny("traces")) mostRows += trace.at("moves").size() + 1;
  index_.assign(std::bit_ceil(2 * mostRows + 1), {-1, 0});
  cells_.reserve(mostRows * width_);
  if (evidence.find("rows")) {
    readRows(evidence);
  } else {
    evidence.only({"traces"});
    Evaluator evaluator(statement);
    for (const Json& trace : evidence.at("traces").items()) readTrace(trace, evaluator);
  }
}

// The first places tried are linear in the state, so that neighbours lie together and stay in the cache.
template <class State>
std::pair<std::size_t, std::uint64_t> Table::placeFor(const State& state) const {
  std::uint64_t place = 0;
  const auto advance = [&](const Value& value) { place = place * 0x9E3779B9000F4243 + value.hash() / 2; };
  for (const std::size_t column : key_) {
    const Value& value = state(column);
    if (isSequence_[column] == 0 || !value.isSmall()) {
      advance(value);
    } else {
      advance(-1);  // no packed list holds it, so it marks where one begins
      value.walk(INT64_MAX, advance);
    }
  }
  const std::uint64_t hash = mixHash(place, 0);
  for (int tries = 0;; place += ++tries < 6 ? 0x9E3779B1 : hash | 1, spend(5)) {
    const Entry entry = index_[place &= index_.size() - 1];
    const auto agrees = [&](std::size_t column) { return cells_[entry.row * width_ + column] == state(column); };
    if (entry.row < 0 || (entry.tag == hash >> 48 && std::ranges::all_of(key_, agrees))) return {place, hash >> 48};
  }
}

bool Table::add(const Values& row) {
  if (rows() % kRowsInJob == kRowsInJob - 1) renewSteps();
  const auto [place, tag] = placeFor([&](std::size_t column) -> const Value& { return row[column]; });
  if (index_[place].row >= 0) return false;
  index_[place] = {static_cast<std::int64_t>(rows()), tag};
  cells_.insert(cells_.end(), row.begin(), row.end());
  return true;
}

// "name", ["name", value...], or [] for none. The number of the move counts from 1.
std::size_t Table::readMove(const Json& move, Values& row) const {
  const std::vector<Json> words = move.isText() ? std::vector{move} : move.items();
  const Move* named = words.empty() ? nullptr : &Choice{words[0].string()}.moveIn(game_);
  if (named != nullptr && words.size() != named->binders.size() + 1)
    move.fail("expected a value for each of the move's binders");
  const std::size_t extras = contest_.state.size();
  for (std::size_t i = 1; i < words.size(); ++i)
    row[extras + kExtras + i - 1] = words[i].value(named->binders[i - 1].variable->type);
  row[extras + kMove] = named == nullptr ? 0 : named - game_.moves.data() + 1;
  return row[extras + kMove].small();
}

void Table::readRows(const Json& evidence) {
  evidence.only({"columns", "rows"});
  const std::vector<std::string> columns = columnsFor(contest_);
  REFEREE_REQUIRE(std::ranges::equal(evidence.at("columns").items(), columns, {}, &Json::string), "wrong-columns",
                  "the columns are not those of this claim");
  const std::size_t extras = contest_.state.size();
  Values row(width_);
  for (const Json& listed : evidence.at("rows").items()) {
    const std::vector<Json> entries = listed.items(columns.size());
    std::size_t next = 0;
    for (; next < extras; ++next) row[next] = entries[next].value(contest_.state[next]->type);
    if (contest_.needsRank()) row[extras + kRank] = entries[next++].integer();
    if (isValued(contest_)) row[extras + kValue] = entries[next++].integer();
    if (next < entries.size()) readMove(entries[next], row);
    if (!add(row)) listed.fail("this state is listed twice");
  }
}

// A row for each state on the way, whose rank is the number of moves still to come.
void Table::readTrace(const Json& trace, Evaluator& evaluator) {
  trace.only({"from", "moves"});
  const std::size_t extras = contest_.state.size();
  Values row(width_);
  const std::vector<Json> from = trace.at("from").items(extras);
  for (std::size_t i = 0; i < extras; ++i) row[i] = from[i].value(contest_.state[i]->type);
  std::map<std::size_t, Cases> successors;
  std::int64_t remaining = static_cast<std::int64_t>(trace.at("moves").size());
  for (const Json& step : trace.at("moves").items()) {
    const std::size_t number = readMove(step, row);
    if (number == 0) step.fail("expected a move");
    row[extras + kRank] = remaining--;
    add(row);
    const Move& move = game_.moves[number - 1];
    if (!successors.contains(number)) {
      Terms inputs = contest_.state;
      inputs.resize(extras + kExtras, variable("#unused", Type::Int));
      for (const Binder& binder : move.binders) inputs.push_back(binder.variable);
      successors.emplace(number, Cases(evaluator, inputs, {}, truth(true), contest_.after(move, move.parts[0])));
    }
    row = *successors.at(number).first(row);
    row.resize(width_);
  }
  add(row);
}

Term Table::cell(const Term& row, std::size_t column, Type type) const {
  return call("#cell " + game_.name, type, {row, number(static_cast<std::int64_t>(column))});
}

void Table::addNatives(Natives& natives) const {
  natives["#row " + game_.name] = [this](Arguments a) {
    return index_[placeFor([&](std::size_t column) -> const Value& { return *a[column]; }).first].row;
  };
  natives["#cell " + game_.name] = [this](Arguments a) {
    return a[0]->small() < 0 ? Value() : cells_[a[0]->small() * width_ + a[1]->small()];
  };
}

Witness Table::witness() const {
  const std::size_t extras = contest_.state.size();
  const auto standing = [this, extras](const Term& row, const Term& region) {
    return Standing{region, {cell(row, extras + kRank, Type::Int)}, cell(row, extras + kValue, Type::Int)};
  };
  const Term ownRow = variable("#row", Type::Int);
  Witness witness{contest_, contest_.state, standing(ownRow, truth(true))};
  witness.variables.push_back(ownRow);
  witness.at = [this, standing](const Terms& state) {
    const Term row = call("#row " + game_.name, Type::Int, state);
    Term region = atMost(number(0), row);
    for (std::size_t i = 0; i < state.size(); ++i) {
      if (std::ranges::count(key_, i) == 0) region = region && atMost(cell(row, i, Type::Int), state[i]);
    }
    return standing(row, region);
  };
  for (const Move& move : namesMoves(contest_) ? game_.moves : std::span<const Move>()) {
    Choice choice{move.name, equal(cell(ownRow, extras + kMove, Type::Int), number(&move - game_.moves.data() + 1))};
    for (const Binder& binder : move.binders)
      choice.at.push_back(cell(ownRow, extras + kExtras + choice.at.size(), binder.variable->type));
    witness.strategy.push_back(choice);
  }
  return witness;
}

// A valuation's table names no moves. The values of all options are at hand from the other premises, so its premise
// `strategy` holds for a wanted value that is among them.
class Table::RowChecker {
 public:
  RowChecker(const Table& table, const std::vector<Premise>& premises, const Natives& natives)
      : table_(table), premises_(premises), evaluator_(table.statement_, natives) {
    for (const Premise& premise : premises) {
      const Terms outputs = {premise.conclusion, premise.option.exists() ? premise.option : truth(true)};
      cases_.emplace_back(evaluator_, premise.variables, premise.binders, premise.guard, outputs);
    }
  }

  void check(std::size_t row) {
    const Value* cells = &table_.cells_[row * table_.width_];
    inputs_.assign(cells, cells + table_.contest_.state.size());
    inputs_.emplace_back(static_cast<std::int64_t>(row));
    options_.clear();
    for (std::size_t i = 0; i < premises_.size(); ++i) {
      try {
        REFEREE_REQUIRE(holds(premises_[i], cases_[i]), "false-case", "the premise is false here");
      } catch (Rejection& rejection) {
        rejection.premise = premises_[i].name;
        rejection.line = premises_[i].line;
        Values values = inputs_;
        values.insert(values.end(), cases_[i].binders().begin(), cases_[i].binders().end());
        rejection.place =
            placeOf(evaluator_, premises_[i],
                    rejection.code == "false-case" ? premises_[i].allVariables() : premises_[i].variables, values);
        throw;
      }
    }
  }

 private:
  bool holds(const Premise& premise, Cases& cases) {
    if (isValued(table_.contest_) && &premise == &premises_.back()) {
      seen_.clear();
      return cases.forEach(inputs_, [&] { return isOption(cases.binders()[0]); });
    }
    if (!premise.option.exists()) return cases.forEach(inputs_, [&] { return cases.output(0).isTrue(); });
    return cases.forEach(inputs_, [&] {
      options_.push_back(cases.output(1));
      return cases.output(0).isTrue();
    });
  }

  // Values from 0 to the number of options are marked, so that a mex takes linear time.
  bool isOption(const Value& wanted) {
    const auto isMarkable = [&](const Value& value) {
      return value.isSmall() && 0 <= value.small() && value.small() < std::ssize(options_);
    };
    if (!isMarkable(wanted)) return std::ranges::count(options_, wanted) > 0;
    if (seen_.empty()) {
      seen_.resize(options_.size());
      for (const Value& option : options_) {
        if (isMarkable(option)) seen_[option.small()] = 1;
      }
    }
    return seen_[wanted.small()] != 0;
  }

  const Table& table_;
  const std::vector<Premise>& premises_;
  Evaluator evaluator_;
  std::vector<Cases> cases_;
  Values inputs_, options_;
  std::vector<char> seen_;
};

void Table::check(const std::vector<Premise>& premises) const {
  Natives natives = preludeNatives();
  addNatives(natives);
  inParallel((rows() + kRowsInJob - 1) / kRowsInJob, [&] {
    return [this, checker = std::make_shared<RowChecker>(*this, premises, natives)](std::size_t block) {
      for (std::size_t row = block * kRowsInJob; row < std::min(rows(), (block + 1) * kRowsInJob); ++row)
        checker->check(row);
    };
  });
}

}  // namespace referee

"""The baseline for Number Mind: OR-tools' CP-SAT on one worker.

Reads lines `GUESS MATCHING`, finds every solution, and prints how many there
are and the seconds that solving took.
"""

import sys

from ortools.sat.python import cp_model  # type: ignore[import-not-found, unused-ignore]


def main() -> None:
    moves = [line.split() for line in sys.stdin]
    model = cp_model.CpModel()
    holds = [[model.new_bool_var("") for _ in range(10)] for _ in moves[0][0]]
    for digits in holds:
        model.add_exactly_one(digits)
    for guess, matching in moves:
        matches = [digits[int(digit)] for digits, digit in zip(holds, guess)]
        model.add(sum(matches) == int(matching))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    counter = cp_model.ObjectiveSolutionPrinter()
    solver.solve(model, counter)
    print("solutions", counter.solution_count(), solver.wall_time)


if __name__ == "__main__":
    main()

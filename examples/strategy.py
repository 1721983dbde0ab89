#!/usr/bin/env python3
"""A starter for Viele Bits. Only `next_guess` needs your work.

    spiel pruefung bits -- python3 strategy.py

Standard output is for guesses alone; print your own notes with file=sys.stderr.
"""

import sys


def next_guess(history: list[tuple[int, int]]) -> int:
    """Chooses a number from 0 to 255, given this game's (guess, hint) pairs."""
    return len(history)  # 0, 1, 2, ...: far too slow


def main() -> None:
    history: list[tuple[int, int]] = []
    for line in sys.stdin:
        if line.startswith("Spiel "):
            history = []
        elif line.startswith("Hinweis fuer "):
            guess, hint = line.removeprefix("Hinweis fuer ").split(":")
            history.append((int(guess), int(hint)))
        elif line.startswith("Bitte eine Zahl"):
            print(next_guess(history))


if __name__ == "__main__":
    main()
